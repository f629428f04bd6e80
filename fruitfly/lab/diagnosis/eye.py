"""Where a brain lacks photoreceptors, and how much of the board each way of mapping it onto the eye covers."""

import math

import numpy as np

from fruitfly.connectome.cells import LEFT
from fruitfly.connectome.graph import Graph
from fruitfly.eye.lattice import oval_eye
from fruitfly.eye.placement import TIERS
from fruitfly.eye.retina import Retina, stretched
from fruitfly.lab.diagnosis.records import Column, Coverage, Eyes
from fruitfly.tasks.tetris.pictures import BOARD_SHAPE

_COVERED = 0.5  # photoreceptors' worth of light from a cell of the board


def survey_eyes(graph: Graph) -> Eyes:
    is_left = graph.cells.side[graph.photoreceptors] == LEFT
    is_placed = graph.eye_tier != TIERS.index("proxy")
    return Eyes(
        left=_columns(graph.eye_xy[is_left & is_placed]),
        right=_columns(graph.eye_xy[~is_left & is_placed]),
        unplaced=int((~is_placed).sum()),
        coverage={
            name: Coverage(covered=int((light >= _COVERED).sum()), receptors=light[::-1].round(2).tolist())
            for name, light in _receptors_by_cell(graph.eye_xy, is_left).items()
        },
    )


def _columns(xy: np.ndarray) -> list[Column]:
    """Those that have a photoreceptor, and the rest of an idealised eye's."""
    rounded = np.concatenate([xy, oval_eye()]).round(2)
    places, place_of = np.unique(rounded, axis=0, return_inverse=True)
    receptors = np.bincount(place_of[: len(xy)], minlength=len(places))
    return [Column(x, y, count) for (x, y), count in zip(places.tolist(), receptors.tolist(), strict=True)]


def _receptors_by_cell(xy: np.ndarray, eye: np.ndarray) -> dict[str, np.ndarray]:
    def nearest(by_row: bool) -> np.ndarray:
        counts = np.zeros(BOARD_SHAPE)
        np.add.at(counts, tuple(np.rint(stretched(xy, eye, BOARD_SHAPE, by_row)).astype(int)), 1)
        return counts

    each_cell = np.eye(math.prod(BOARD_SHAPE)).reshape(-1, *BOARD_SHAPE)
    blurred = Retina.panorama(xy, eye, BOARD_SHAPE).see(each_cell).sum(axis=1, dtype=float).reshape(BOARD_SHAPE)
    return {"bounding_box": nearest(by_row=False), "row_by_row": nearest(by_row=True), "with_acceptance": blurred}
