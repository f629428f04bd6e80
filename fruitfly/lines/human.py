"""The `human` line: a person at the keyboard, beside a fly that gets the same pieces."""

from collections.abc import Sequence
from typing import Any

from fruitfly.brain.model import Intervention
from fruitfly.lines.base import Activity, Line
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key

GRAVITY_TICKS = 30
_RIVAL_SPEED = 4


class HumanLine(Line):
    """The rival never gets more than one piece ahead. Gravity starts with the first key."""

    def __init__(self, rival: Line) -> None:
        super().__init__()
        self._rival = rival
        self._ticks, self.waiting = 0, True

    @property
    def fly(self) -> Line:
        return self._rival

    def start(self, game: Game) -> None:
        super().start(game)
        self._rival.start(Game(game.seed))
        self._ticks, self.waiting = 0, True

    def advance(self, limit: int) -> int:
        self._ticks += not self.waiting
        if self._ticks % GRAVITY_TICKS == GRAVITY_TICKS - 1:
            self.game.fall()
        if not self._rival.game.over and self._rival.game.pieces <= self.game.pieces:
            self._rival.advance(_RIVAL_SPEED * (1 + self.game.pieces - self._rival.game.pieces))
            self._rival.pressed.clear()
        return 1

    def press(self, key: Key) -> None:
        self.waiting = False
        super().press(key)

    def intervene(self, intervention: Intervention) -> None:
        self._rival.intervene(intervention)

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        return self._rival.activity(watched, sampled)

    def plan(self, hurried: bool = False) -> dict[str, Any]:
        return self._rival.plan(hurried)
