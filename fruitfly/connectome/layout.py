"""Where each cell is drawn: at its own position if it has one, and else where its column or its partners suggest.

Axes are MaleCNS's: +x is the fly's left, +y is ventral and +z is towards the tail. Units are the data's own.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from fruitfly.connectome.anatomy import on_dome
from fruitfly.connectome.cells import LEFT, OUTER_RECEPTORS, RIGHT, SIDES, Layer
from fruitfly.connectome.graph import STRONGEST, TARGET_BITS, TARGET_MASK, Graph
from fruitfly.eye.lattice import CENTRE, RADII
from fruitfly.eye.placement import TIERS

_OPTIC_LAYERS = (Layer.lamina, Layer.medulla, Layer.lobula)
# A layer as a copy of the photoreceptors' sheet: its size, and how far it lies from there to the brain's centre.
_BEHIND_THE_EYE = {Layer.lamina: (0.97, 0.04), Layer.medulla: (0.85, 0.2), Layer.lobula: (0.55, 0.38)}
_FEWEST_ANCHORS = 50  # cells with both a column and a position, to fit a sheet to
_ROUNDS = 6  # of placing cells by their partners
_SCATTER = 0.008  # of the brain's width, so that cells with the same estimate do not hide each other


class Layout(NamedTuple):
    positions: np.ndarray  # NaN for the photoreceptors that were added to fill the eye, which are not drawn
    estimated: int  # cells that are not at a position of their own
    by_layer: bool  # whether no cell has one, so that all is a schematic


def lay_out(graph: Graph) -> Layout:
    rng, added = np.random.default_rng(0), graph.cells.added
    lacking = np.isnan(graph.cells.position[:, 0])
    if lacking.all():
        positions = _by_layer(graph, rng)
    else:
        positions = _facing_us(graph)
        for side in (LEFT, RIGHT):
            _place_by_column(graph, positions, side)
            _place_on_dome(graph, positions, side)
        _place_by_partners(graph, positions)
        _place_with_their_like(graph, positions)
        scattered = lacking & (graph.cells.layer != Layer.photoreceptors)
        width = np.ptp(positions, axis=0).max() or 1
        positions[scattered] += rng.normal(0, _SCATTER * width, (scattered.sum(), 3))
    positions[added] = np.nan
    return Layout(positions, int((lacking & ~added).sum()), bool(lacking.all()))


def _is_placed(positions: np.ndarray) -> np.ndarray:
    return ~np.isnan(positions[:, 0])


def _facing_us(graph: Graph) -> np.ndarray:
    """FlyWire's images are mirrored, so its x grows to the fly's right. The cells' sides tell."""
    positions = graph.cells.position.astype(float)
    left, right = (positions[_is_placed(positions) & (graph.cells.side == side), 0] for side in (LEFT, RIGHT))
    if len(left) and len(right) and np.median(left) < np.median(right):
        positions[:, 0] *= -1
    return positions


def _columns(graph: Graph) -> np.ndarray:
    """Each cell's (x, y) on the eye, from -1 to 1; NaN where it is not known."""
    columns = np.full((graph.size, 2), np.nan) if graph.cells.column is None else graph.cells.column.astype(float)
    is_guessed = graph.eye_tier == TIERS.index("proxy")
    columns[graph.photoreceptors] = np.where(is_guessed[:, None], np.nan, graph.eye_xy)
    return (columns - CENTRE) / RADII


def _place_by_column(graph: Graph, positions: np.ndarray, side: int) -> None:
    """On a curved sheet, fitted to the placed cells of that layer. If those are few, behind the photoreceptors."""
    cells, (u, v) = graph.cells, _columns(graph).T
    terms = np.column_stack([np.ones_like(u), u, v, u * u, u * v, v * v])
    has_column, placed = (cells.side == side) & ~np.isnan(u), _is_placed(positions)
    centre = (positions[placed].min(axis=0) + positions[placed].max(axis=0)) / 2

    def sheet_of(anchors: np.ndarray) -> np.ndarray | None:
        anchors = anchors & has_column & placed
        return np.linalg.lstsq(terms[anchors], positions[anchors])[0] if anchors.sum() >= _FEWEST_ANCHORS else None

    eye = sheet_of(cells.type.among(*OUTER_RECEPTORS))
    for layer in (Layer.photoreceptors, *_OPTIC_LAYERS):
        wanted = (cells.layer == layer) & has_column & ~placed
        if (sheet := eye if layer is Layer.photoreceptors else sheet_of(cells.layer == layer)) is not None:
            positions[wanted] = terms[wanted] @ sheet
        elif eye is not None:
            size, depth = _BEHIND_THE_EYE[layer]
            middle = terms[has_column].mean(axis=0) @ eye
            positions[wanted] = middle + size * (terms[wanted] @ eye - middle) + depth * (centre - middle)


def _place_on_dome(graph: Graph, positions: np.ndarray, side: int) -> None:
    """Where the data places no photoreceptor, they are drawn as an eye outside the optic lobe."""
    cells, outward = graph.cells, np.array([1 if side == LEFT else -1, 1, 1])
    eye = np.flatnonzero((cells.side[graph.photoreceptors] == LEFT) == (side == LEFT))
    lobe = positions[(cells.side == side) & np.isin(cells.layer, _OPTIC_LAYERS) & _is_placed(positions)]
    if len(lobe) and not _is_placed(positions[eye]).any():
        low, high = np.percentile(lobe * outward, [1, 99], axis=0)
        radius = 0.68 * (high[1] - low[1])
        dome = on_dome(graph.eye_xy[eye], high[0] + 0.08 * radius, 0.45 * radius, radius)
        positions[eye] = (dome + [0, *(low + high)[1:] / 2]) * outward


def _place_by_partners(graph: Graph, positions: np.ndarray) -> None:
    """Among its placed partners, nearest to the strongest. Each round places the partners of the last."""
    wanted = np.flatnonzero(~_is_placed(positions))
    if not len(wanted):
        return
    upstream = graph.upstream[wanted].ravel()
    rows = np.arange(len(wanted) + 1) * STRONGEST
    inputs = sparse.csr_array((upstream >> TARGET_BITS, upstream & TARGET_MASK, rows), (len(wanted), graph.size))
    pull = (abs(inputs) + abs(graph.rows(wanted))).astype(float).power(3)
    for _ in range(_ROUNDS):
        total = pull @ _is_placed(positions)
        ready = (total > 0) & ~_is_placed(positions[wanted])
        positions[wanted[ready]] = (pull @ np.nan_to_num(positions))[ready] / total[ready, None]


def _place_with_their_like(graph: Graph, positions: np.ndarray) -> None:
    """What is left has no placed partner. Each goes to a placed cell of its layer and side, or else to any."""
    rng, placed = np.random.default_rng(0), _is_placed(positions)
    group = graph.cells.layer * len(SIDES) + graph.cells.side
    for each in np.unique(group[~placed]):
        wanted, alike = (group == each) & ~placed, (group == each) & placed
        positions[wanted] = rng.choice(positions[alike if alike.any() else placed], wanted.sum())


def _by_layer(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """A disc for each layer and side, from the eye at the top to the cord. A cell with a column keeps its place."""
    cells = graph.cells
    angle, radius = rng.uniform(0, 2 * np.pi, graph.size), np.sqrt(rng.random(graph.size))
    anywhere = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    columns = _columns(graph)
    across, depth = np.where(np.isnan(columns), anywhere, columns).T
    middle = np.select([cells.side == LEFT, cells.side == RIGHT], [1.1, -1.1])
    _, row = np.unique(cells.layer, return_inverse=True)
    height = 0.45 * row - 0.12 * depth + rng.uniform(-0.04, 0.04, graph.size)  # tilted, to be seen from in front
    return np.column_stack([middle + across, height, 0.5 * depth])
