"""The hexagonal lattice of eye columns, in units of one column spacing, y dorsal."""

import numpy as np

CENTRE = np.array([1.5, 19.5])
RADII = np.array([15.0, 16.3])


def hex_to_xy(hexes: np.ndarray) -> np.ndarray:
    """MaleCNS's two hex axes are 120° apart."""
    first, second = hexes[..., 0], hexes[..., 1]
    return np.stack([(second - first) * np.sqrt(3) / 2, (first + second) / 2], axis=-1)


def oval_eye() -> np.ndarray:
    """The (x, y) of each column of an idealised eye, as large as a real one."""
    xy = hex_to_xy(np.indices((45, 45)).reshape(2, -1).T)
    return xy[(((xy - CENTRE) / RADII) ** 2).sum(axis=1) <= 1]
