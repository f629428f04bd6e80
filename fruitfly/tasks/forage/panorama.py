"""What the fly is shown: all round it, straight ahead in the middle, with row 0 at the bottom.

As in a fly's own eye, columns are narrowest straight ahead.
"""

import numpy as np

from fruitfly.compiled import brief_kernel
from fruitfly.tasks.forage.arena import RAY_ANGLES
from fruitfly.tasks.forage.environment import ForageObservation

ROWS, COLUMNS = PANORAMA_SHAPE = (8, 12)
_GROUND_ROWS = 5  # obstacles rise in these, and the food shines above them
_RIGHT_BORDERS = np.radians([15, 30, 45, 60, 90, 180])
_BORDERS = np.concatenate([-_RIGHT_BORDERS[::-1], [0], _RIGHT_BORDERS])  # of the columns
_RAY_COLUMNS = np.searchsorted(_BORDERS, RAY_ANGLES) - 1
_FOOD_WIDTH = 2.0  # columns from the middle of the glow to its edge


@brief_kernel
def _draw(bearing: float, rays: np.ndarray) -> np.ndarray:
    """An obstacle is a bar, as high as it is near."""
    picture = np.zeros((ROWS, COLUMNS), np.float32)
    for ray, column in enumerate(_RAY_COLUMNS):
        for row in range(_GROUND_ROWS):
            picture[row, column] = max(picture[row, column], min(rays[ray] * _GROUND_ROWS - row, 1))
    right = min(max(int(np.searchsorted(_BORDERS, bearing)), 1), COLUMNS)
    food = right - (_BORDERS[right] - bearing) / (_BORDERS[right] - _BORDERS[right - 1])
    for column in range(COLUMNS):
        picture[_GROUND_ROWS:, column] = max(1 - abs(column + 0.5 - food) / _FOOD_WIDTH, 0)
    return picture


def panorama(observation: ForageObservation) -> np.ndarray:
    return _draw(float(observation["bearing"]), observation["rays"])
