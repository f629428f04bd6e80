"""What each side of the fly senses: food to that side, and an obstacle in its way. Each is from 0 to 1."""

import numpy as np

from fruitfly.compiled import kernel
from fruitfly.tasks.forage.arena import FLY_RADIUS, RAY_ANGLES, RAY_LENGTH, RAYS

NAMES = ("food_left", "food_right", "obstacle_left", "obstacle_right")
FOOD_LEFT, FOOD_RIGHT, OBSTACLE_LEFT, OBSTACLE_RIGHT = range(len(NAMES))
FULL_BEARING = 0.4  # radians off the heading at which the food sense is 1
_TOUCHING = 1 - FLY_RADIUS / RAY_LENGTH  # the nearness of whatever the fly touches
_IN_THE_WAY = np.exp(-0.5 * (RAY_ANGLES / 0.8) ** 2)  # by ray


@kernel
def sense(bearing: float, rays: np.ndarray) -> np.ndarray:
    """An obstacle looms: its sense grows with the cube of its nearness."""
    senses = np.zeros(len(NAMES))
    senses[FOOD_LEFT if bearing < 0 else FOOD_RIGHT] = min(abs(bearing) / FULL_BEARING, 1)
    for ray in range(RAYS):
        side = OBSTACLE_LEFT if ray < RAYS // 2 else OBSTACLE_RIGHT
        senses[side] = max(senses[side], min(rays[ray] / _TOUCHING, 1) ** 3 * _IN_THE_WAY[ray])
    return senses
