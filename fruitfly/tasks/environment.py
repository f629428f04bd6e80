"""A game is a Gymnasium environment, plus a typed scene for the page. It draws nothing."""

from abc import ABC, abstractmethod

import gymnasium

from fruitfly.limits import MAX_SEED
from fruitfly.lines.line import Action, Observation
from fruitfly.records import Record


class Scene(Record):
    """A game subclasses this, and its view draws it."""

    seed: int


class Environment(gymnasium.Env[Observation, Action], ABC):
    """It is made with the keywords `max_steps` (None for no cap) and its task's rules.

    Reaching `max_steps` truncates a game, and any other ending terminates it.
    """

    def seeded(self, seed: int | None) -> int:
        """For `reset`: seeds `np_random` as Gymnasium asks, and returns the seed of the new game."""
        gymnasium.Env.reset(self, seed=seed)
        return int(self.np_random.integers(MAX_SEED)) if seed is None else seed

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def measures(self) -> dict[str, int | float]:
        """This game's figures so far. Each is a column of `episodes.csv`, and keeps its type all game."""

    def won(self) -> bool:
        """For a game that a win can end. Any other that terminates is lost."""
        return False

    def allows(self, change: Record) -> bool:
        """Whether `edit` can make this change now. One that it cannot is passed over, as in the middle of a drag."""
        return True

    def edit(self, change: Record) -> Observation:
        """For a game whose task declares an `edit`: makes a visitor's change, and returns what is observed now."""
        raise NotImplementedError

    def keys(self, action: Action) -> list[str]:
        """The keys that light up on the page for this action."""
        return []
