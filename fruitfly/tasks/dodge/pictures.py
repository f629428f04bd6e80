"""What the fly is shown: the few dozen pixels around it, with row 0 at the bottom of the screen."""

import numpy as np

from fruitfly.compiled import kernel
from fruitfly.tasks.dodge.sky import ARENA_HEIGHT, ARENA_WIDTH, X, Y

CELLS, CELL_PIXELS = 7, 8.0
VIEW_SHAPE = (CELLS, CELLS)
_BLUR = 5.0  # pixels
_STREAK_FRAMES, _STREAK_FADE = 8.0, 0.7
_WALL = 0.6  # the brightness of a wall that the fly touches
WALL_SIGHT = 150.0
_IN_SIGHT = CELLS * CELL_PIXELS / 2 + 25


@kernel
def draw(fly: np.ndarray, bullets: np.ndarray, picture: np.ndarray) -> None:
    """Each bullet is a blob where it is, with a fading streak where it has been. Nothing looks ahead.

    Each edge of the picture brightens as the wall on that side comes near.
    """
    middle, last = (CELLS - 1) / 2, CELLS - 1
    for row in range(CELLS):
        for column in range(CELLS):
            to_side = fly[X] if column == 0 else ARENA_WIDTH - fly[X] if column == last else np.inf
            to_end = fly[Y] if row == last else ARENA_HEIGHT - fly[Y] if row == 0 else np.inf
            picture[row, column] = _WALL * max(1 - min(to_side, to_end) / WALL_SIGHT, 0)
    for x, y, vx, vy in bullets:
        if abs(x - fly[X]) > _IN_SIGHT or abs(y - fly[Y]) > _IN_SIGHT:
            continue
        for row in range(CELLS):
            for column in range(CELLS):
                dx, dy = fly[X] + (column - middle) * CELL_PIXELS - x, fly[Y] + (middle - row) * CELL_PIXELS - y
                age = min(max(-(dx * vx + dy * vy) / (vx * vx + vy * vy), 0), _STREAK_FRAMES)
                off_streak = (dx + age * vx) ** 2 + (dy + age * vy) ** 2
                brightness = np.exp(-off_streak / (2 * _BLUR**2)) * (1 - _STREAK_FADE * age / _STREAK_FRAMES)
                picture[row, column] = max(picture[row, column], brightness)


def view(fly: np.ndarray, bullets: np.ndarray) -> np.ndarray:
    picture = np.empty(VIEW_SHAPE, np.float32)
    draw(np.ascontiguousarray(fly), np.ascontiguousarray(bullets), picture)
    return picture
