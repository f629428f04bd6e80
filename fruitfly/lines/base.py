"""What the page, the command line and the tests can ask of any line."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key


@dataclass(frozen=True)
class Activity:
    """The brain as last seen. `samples` and `traces` hold only what is new since the previous observation."""

    light: np.ndarray  # on each photoreceptor
    fired: np.ndarray
    rates: np.ndarray  # by layer
    pools: dict[str, dict[str, float | None]]
    samples: list[np.ndarray] = field(default_factory=list)  # roughly independent measurements of `rates`
    traces: dict[int, list[float]] = field(default_factory=dict)  # by cell, a voltage a tick; 1 is a spike
    glance_tick: int | None = None


class Line(ABC):
    """A way of playing. Observing it never changes what it does."""

    def __init__(self) -> None:
        self.game = Game()
        self.pressed: list[Key] = []  # since the caller last cleared it

    @property
    def fly(self) -> "Line":
        """The line that is not played by a person: this one, or its rival."""
        return self

    def start(self, game: Game) -> None:
        self.game, self.pressed = game, []

    @abstractmethod
    def advance(self, limit: int) -> int:
        """Runs at least one tick and at most `limit`, returning soon. Returns how many it ran."""

    def play_on(self) -> None:
        """Advances a little by the quickest route, with the same outcome as tick by tick."""
        self.advance(1)

    def intervene(self, intervention: Intervention) -> None:  # noqa: B027
        """Replaces the intervention in force. A line without a brain has nothing to do."""

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        """With `sampled`, a line may show some recent activity in place of the present, if that costs less."""
        return None

    def plan(self, hurried: bool = False) -> dict[str, Any]:
        """What to draw over the board. When `hurried`, without whatever has yet to be computed."""
        return {}

    def press(self, key: Key) -> None:
        self.pressed.append(key)
        self.game.press(key)
