"""The lines in which a formula plays, and no brain is run."""

from collections.abc import Callable

import numpy as np

from fruitfly.lines.spec import LineSpec
from fruitfly.tasks.tetris.placing import PlacingLine
from fruitfly.tetris.players import PLAYERS


class ClassicLine(PlacingLine):
    def __init__(self, value: Callable[[int, int], float]) -> None:
        self._value = value

    def evaluate(self) -> np.ndarray:
        return np.array([self._value(self.board, place) for place in self.places], float)


def _classic(name: str) -> LineSpec:
    return LineSpec(
        name=name,
        title="no brain",
        about="This line is ordinary code, for comparison. No brain takes part.",
        build=lambda setup, learned: ClassicLine(PLAYERS[name]),
        real_time=False,
    )


CLASSICS = tuple(map(_classic, PLAYERS))
