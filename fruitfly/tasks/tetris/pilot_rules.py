"""The game as `pilot` plays it: its keys, and how time passes."""

import numpy as np

from fruitfly.tetris.board import HEIGHT
from fruitfly.tetris.moves import Key

MOVE_KEYS = (Key.left, Key.right, Key.rotate)
KEYS = (*MOVE_KEYS, Key.hard_drop)
LOOK_TICKS, LOOKS_A_ROW = 6, 8


def rows_fallen(bottom: np.ndarray | int, rows: int = HEIGHT) -> np.ndarray:
    """From the row of a piece's lowest cell."""
    return np.asarray(rows - 1 - bottom).clip(0)
