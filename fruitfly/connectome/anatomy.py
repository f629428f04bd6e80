"""Invented positions: the stand-in's silhouette, and the shape of an eye.

Axes are MaleCNS's, in 8 nm voxels: +x is the fly's left, +y is ventral and +z is towards the tail.
"""

import numpy as np

from fruitfly.connectome.cells import LEFT, Layer
from fruitfly.eye.lattice import CENTRE, RADII

MIDLINE = 48_000

# Ellipsoids on the left side: centre and radii, in thousands of voxels from the midline.
_BRAIN = (
    ((10, 20, 28), (11, 10, 9)),
    ((17, 29, 28), (8, 11, 9)),
    ((8, 35, 22), (6, 6, 6)),
    ((10, 15, 35), (5, 4, 4)),
    ((4, 43, 30), (10, 7, 8)),
)
_CORD = (
    ((0, 51, 48), (2, 2.5, 16)),
    ((7, 58, 70), (8, 7, 11)),
    ((8, 59, 91), (9, 8, 12)),
    ((6, 59, 111), (7, 7, 11)),
    ((0, 57, 126), (5, 4, 10)),
)
# The optic lobe's shells: distance from the midline at the rim, bulge, and radius.
_SHELLS = {
    Layer.lamina: (37, 8, 19),
    Layer.medulla: (31, 8, 17),
    Layer.lobula: (27, 5, 11),
    Layer.projection: (23, 3, 9),
}


def on_dome(xy: np.ndarray, rim: float | np.ndarray, bulge: float, radius: float) -> np.ndarray:
    """Eye coordinates bent over a dome that faces +x and a little forward."""
    u, v = ((xy - CENTRE) / RADII).T
    out = bulge * np.cos(np.minimum(np.hypot(u, v), 1.2) * np.pi / 2)
    along = 0.7 * radius * u
    return np.column_stack([rim + 0.8 * out + 0.55 * along, -radius * v, 0.84 * along - 0.6 * out])


def in_optic_lobe(xy: np.ndarray, layer: Layer, rng: np.random.Generator) -> np.ndarray:
    rim, bulge, radius = _SHELLS[layer]
    depth = rng.uniform(-1, 1, len(xy)) * (2.2 if layer is Layer.medulla else 0.8)
    return on_dome(xy + rng.normal(0, 0.3, xy.shape), rim + depth, bulge, radius) + np.array([0, 31, 31])


def in_midline_body(count: int, is_cord: bool, rng: np.random.Generator) -> np.ndarray:
    """Cell bodies form a rind around each lobe."""
    centres, radii = np.array(_CORD if is_cord else _BRAIN, float).transpose(1, 0, 2)
    area = radii.prod(axis=1) ** (2 / 3)
    lobe = rng.choice(len(area), count, p=area / area.sum())
    direction = rng.normal(size=(count, 3))
    direction *= (rng.uniform(0.72, 1, count) / np.linalg.norm(direction, axis=1))[:, None]
    return np.abs(centres[lobe] + direction * radii[lobe])


def to_voxels(points: np.ndarray, side: np.ndarray) -> np.ndarray:
    voxels = (points * 1000).astype(np.float32)
    voxels[:, 0] = MIDLINE + np.where(side == LEFT, 1, -1) * voxels[:, 0]
    return voxels
