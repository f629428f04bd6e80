"""The game as `pilot` plays it: its keys, how time passes, and what its thresholds go by."""

import numpy as np

from fruitfly.tetris.board import HEADROOM, HEIGHT
from fruitfly.tetris.moves import Key

MOVE_KEYS = (Key.left, Key.right, Key.rotate)
KEYS = (*MOVE_KEYS, Key.hard_drop)
LOOK_TICKS = 6
LOOKS_A_ROW = 8
CLOCK_ROWS = HEIGHT + HEADROOM
ROWS_A_BAND = 2
BANDS = HEIGHT // ROWS_A_BAND + 1


def rows_fallen(bottom: np.ndarray | int, rows: int = HEIGHT) -> np.ndarray:
    """From the row of a piece's lowest cell."""
    return np.asarray(rows - 1 - bottom).clip(0)


def room_band(stack_height: int, rows: int = HEIGHT) -> int:
    """How much room there is over the stack, and so how much time a piece has: from 0 for next to none."""
    return max(rows - stack_height, 0) // ROWS_A_BAND
