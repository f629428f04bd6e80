"""Lines that score every place the piece can reach, then press the keys that lead to the best."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from fruitfly.lines.base import Line
from fruitfly.lines.view import window_corner
from fruitfly.tetris.board import coordinates
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key
from fruitfly.tetris.players import best


class PlacingLine(Line):
    """A move takes `look_ticks` for each place, then a tick for each key. The piece hangs meanwhile."""

    look_ticks = 1

    def __init__(self) -> None:
        super().__init__()
        self._begin_move()

    @abstractmethod
    def evaluate(self) -> np.ndarray:
        """A score for each of `places`."""

    def choose(self) -> int:
        return best(self.scores.tolist(), self.game.seed, self.game.pieces)

    def start(self, game: Game) -> None:
        super().start(game)
        self._begin_move()

    def _begin_move(self) -> None:
        self.places = [] if self.game.over else self.game.placements()
        self.looked = 0  # ticks
        self._scores: np.ndarray | None = None
        self._chosen: int | None = None
        self._keys: list[Key] = []

    @property
    def scores(self) -> np.ndarray:
        if self._scores is None:
            self._scores = self.evaluate()
        return self._scores

    def reconsider(self) -> None:
        """Scores the places again, unless one is already chosen."""
        if self._chosen is None:
            self._scores = None

    @property
    def looking_at(self) -> int:
        return max(self.looked - 1, 0) // self.look_ticks if self._chosen is None else self._chosen

    def advance(self, limit: int) -> int:
        if left := len(self.scores) * self.look_ticks - self.looked:
            self.looked += min(left, limit)
            return min(left, limit)
        if self._chosen is None:
            self._chosen = self.choose()
            self._keys = self.game.path(self.places[self._chosen])
        keys, self._keys = self._keys[:limit], self._keys[limit:]
        for key in keys:
            self.press(key)
        if self._keys:
            return len(keys)
        self._begin_move()
        return len(keys) + (self.advance(limit - len(keys)) if self.places and limit > len(keys) else 0)

    def play_on(self) -> None:
        self.game.place(self.places[self.choose() if self._chosen is None else self._chosen])
        self._begin_move()

    def plan(self, hurried: bool = False) -> dict[str, Any]:
        if not self.places:
            return {}
        looks = 0 if hurried and self._scores is None else self.looked // self.look_ticks
        seen = self.scores[:looks] if looks else np.empty(0)
        return {
            "places": [[10 * y + x for x, y in coordinates(place)] for place in self.places],
            "scores": seen.round(3).tolist(),
            "looking_at": self.looking_at,
            "window": window_corner(self.places[self.looking_at]),
            "chosen": self._chosen,
        }


class ClassicLine(PlacingLine):
    """A formula plays, and the brain is not run."""

    def __init__(self, value: Callable[[int, int], float]) -> None:
        super().__init__()
        self._value = value

    def evaluate(self) -> np.ndarray:
        return np.array([self._value(self.game.board, place) for place in self.places], float)
