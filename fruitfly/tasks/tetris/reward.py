"""What the learning lines are paid. Shaping guides learning only: the reported score is for cleared lines."""

from itertools import pairwise

from fruitfly.tetris.board import heights
from fruitfly.tetris.features import holes

PRACTICE_PIECES = 120
LOSS = -2.0


def _disorder(board: int) -> float:
    columns = heights(board)
    return holes(board) + 0.2 * sum(abs(a - b) for a, b in pairwise(columns)) + 0.01 * sum(h * h for h in columns)


def shaped_reward(before: int, after: int, lines: float, lost: bool) -> float:
    return 0.25 * lines + _disorder(before) - _disorder(after) + LOSS * lost
