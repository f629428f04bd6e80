"""What each side of the fly senses: food to that side, and an obstacle in its way. Each is from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from fruitfly.compiled import brief_kernel
from fruitfly.connectome.cells import SIDES
from fruitfly.connectome.graph import Graph
from fruitfly.lines.activity import Sense
from fruitfly.tasks.forage.arena import FLY_RADIUS, RAY_ANGLES, RAY_LENGTH, RAYS

NAMES = ("food_left", "food_right", "obstacle_left", "obstacle_right")
FOOD_LEFT, FOOD_RIGHT, OBSTACLE_LEFT, OBSTACLE_RIGHT = range(len(NAMES))
FULL_BEARING = 0.4  # radians off the heading at which the food sense is 1
_TOUCHING = 1 - FLY_RADIUS / RAY_LENGTH  # the nearness of whatever the fly touches
_IN_THE_WAY = np.exp(-0.5 * (RAY_ANGLES / 0.8) ** 2)  # by ray


@brief_kernel
def sense(bearing: float, rays: np.ndarray) -> np.ndarray:
    """An obstacle looms: its sense grows with the cube of its nearness."""
    senses = np.zeros(len(NAMES))
    senses[FOOD_LEFT if bearing < 0 else FOOD_RIGHT] = min(abs(bearing) / FULL_BEARING, 1)
    for ray in range(RAYS):
        side = OBSTACLE_LEFT if ray < RAYS // 2 else OBSTACLE_RIGHT
        senses[side] = max(senses[side], min(rays[ray] / _TOUCHING, 1) ** 3 * _IN_THE_WAY[ray])
    return senses


def joined(groups: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """From a group of cells for each sense: all those cells, and the sense of each."""
    return np.concatenate(groups), np.repeat(np.arange(len(groups)), [len(group) for group in groups])


def mean_by_sense(values: np.ndarray, sense_of: np.ndarray) -> np.ndarray:
    return np.bincount(sense_of, values, len(NAMES)) / np.bincount(sense_of, minlength=len(NAMES)).clip(min=1)


def group_names(graph: Graph, groups: Sequence[np.ndarray]) -> list[str]:
    """Such as "LC4, LPLC2 L", for groups that each lie on one side."""

    def name(group: np.ndarray) -> str:
        types = sorted({graph.cells.type[cell] for cell in group.tolist()})
        return f"{', '.join(types)} {SIDES[graph.cells.side[group[0]]]}" if len(group) else ""

    return [name(group) for group in groups]


def described(values: np.ndarray, cell_names: Sequence[str]) -> list[Sense]:
    rows = zip(NAMES, cell_names, values.round(2).tolist(), strict=True)
    return [Sense(name=name, cells=cells, value=value) for name, cells, value in rows]
