"""Classic players. Each gives a value to locking the piece on a placement; the highest wins."""

import random
from collections.abc import Sequence

from fruitfly.tetris import features
from fruitfly.tetris.board import full_rows, without_rows


def indifferent(board: int, placement: int) -> float:
    return 0.0


def greedy(board: int, placement: int) -> float:
    """Few holes first, then a low piece."""
    after = without_rows(board | placement, full_rows(board | placement))
    return -4 * features.holes(after) - features.landing_height(placement)


def dellacherie(board: int, placement: int) -> float:
    """Pierre Dellacherie's six hand-weighted features."""
    rows = full_rows(board | placement)
    after = without_rows(board | placement, rows)
    eroded = len(rows) * (4 - without_rows(placement, rows).bit_count())
    roughness = features.row_transitions(after) + features.column_transitions(after) + features.wells(after)
    return eroded - features.landing_height(placement) - roughness - 4 * features.holes(after)


PLAYERS = {"random": indifferent, "greedy": greedy, "dellacherie": dellacherie}


def best(values: Sequence[float], seed: int, move: int) -> int:
    """The index of the highest value. A tie goes by a draw that knows only the game's seed and the move."""
    top = max(values)
    tied = [index for index, value in enumerate(values) if value == top]
    return tied[int(random.Random(f"{seed}/{move}").random() * len(tied))] if len(tied) > 1 else tied[0]
