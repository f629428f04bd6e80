"""Lines that score every place the piece can reach, then press the keys that lead to the best."""

from abc import abstractmethod
from collections import deque

import numpy as np

from fruitfly.lines.activity import Plan
from fruitfly.lines.line import Line
from fruitfly.tasks.tetris.environment import ACTION_OF, PIECE_PLANE, STACK_PLANE, TetrisObservation
from fruitfly.tasks.tetris.pictures import mask_of, window_corner
from fruitfly.tetris.board import HEADROOM, WIDTH, coordinates
from fruitfly.tetris.moves import Key, Moves
from fruitfly.tetris.pieces import KINDS
from fruitfly.tetris.players import best


class PlacingPlan(Plan):
    places: list[list[int]]  # each one's cells, as 10·y + x
    scores: list[float]  # of those looked at so far
    looking_at: int
    window: tuple[int, int]
    chosen: int | None


class PlacingLine(Line[TetrisObservation, int]):
    """A move takes `look_ticks` for each place, then a tick for each key. The piece hangs meanwhile."""

    look_ticks = 1
    _scores: np.ndarray | None = None
    _chosen: int | None = None

    @abstractmethod
    def evaluate(self) -> np.ndarray:
        """A score for each of `places` on `board`."""

    def choose(self) -> int:
        return best(self.scores.tolist(), self._seed, self._pieces)

    def start(self, seed: int, observation: TetrisObservation) -> None:
        self._seed, self._pieces = seed, 0
        self._begin_move(observation)

    def _begin_move(self, observation: TetrisObservation) -> None:
        cells = observation["cells"]
        self.board = mask_of(cells[STACK_PLANE])
        self._moves = Moves(self.board, KINDS[observation["piece"]], cells.shape[1] - HEADROOM)
        self.places = self._moves.placements(self._moves.spawn) if cells[PIECE_PLANE].any() else []
        self.looked = 0  # ticks
        self._scores = self._chosen = None
        self._keys: deque[Key] = deque()

    @property
    def scores(self) -> np.ndarray:
        if self._scores is None:
            self._scores = self.evaluate()
        return self._scores

    def reconsider(self) -> None:
        """Has the places scored again, unless one is already chosen."""
        if self._chosen is None:
            self._scores = None

    @property
    def looking_at(self) -> int:
        return max(self.looked - 1, 0) // self.look_ticks if self._chosen is None else self._chosen

    def think(self, limit: int) -> int:
        ticks = min(len(self.scores) * self.look_ticks - self.looked, limit)
        self.looked += ticks
        return ticks

    def act(self, observation: TetrisObservation) -> int:
        if self._chosen is None:
            self._chosen = self.choose()
            self._keys = deque(self._moves.path(self._moves.spawn, self.places[self._chosen]))
        return ACTION_OF[self._keys.popleft()]

    def feedback(self, observation: TetrisObservation, reward: float, terminated: bool) -> None:
        if not self._keys:
            self._pieces += 1
            self._begin_move(observation)

    def plan(self, hurried: bool) -> Plan:
        if not self.places:
            return Plan()
        looks = 0 if hurried and self._scores is None else self.looked // self.look_ticks
        return PlacingPlan(
            places=[[WIDTH * y + x for x, y in coordinates(place)] for place in self.places],
            scores=self.scores[:looks].round(3).tolist() if looks else [],
            looking_at=self.looking_at,
            window=window_corner(self.places[self.looking_at]),
            chosen=self._chosen,
        )
