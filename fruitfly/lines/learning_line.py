"""The contract for a line that learns from reward, game by game, in a run that is saved and resumed."""

import json
from abc import abstractmethod
from typing import ClassVar, Protocol

import numpy as np

from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Action, Line, Observation
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress


class Learner(Protocol):
    """All that it has learned is in `state` and `rng`."""

    state: dict[str, np.ndarray]
    rng: np.random.Generator


class LearningLine(Line[Observation, Action]):
    """It plays frozen, unless it is given an `explorer` after `start`.

    Its `learner` changes, or is replaced, only in `learn`.
    """

    practice_steps: ClassVar[int]  # the cap of a practice game
    default_games: ClassVar[int]

    learner: Learner
    explorer: np.random.Generator | None = None

    @abstractmethod
    def __init__(self, setup: Setup, learned: Learned) -> None: ...

    @staticmethod
    @abstractmethod
    def blank(setup: Setup, progress: Progress) -> Learned:
        """What a new run fixes before its first game."""

    @abstractmethod
    def learn(self) -> dict[str, float]:
        """From the game just explored. Returns figures for the run's curves."""


def restore(learner: Learner, learned: Learned) -> None:
    learner.state |= {key: learned.arrays[key].copy() for key in learner.state if key in learned.arrays}
    if "random" in learned.header:
        learner.rng.bit_generator.state = json.loads(learned.header["random"])


def snapshot(learner: Learner) -> Learned:
    """What `restore` needs. Learning that goes on does not change it."""
    random = json.dumps(learner.rng.bit_generator.state)  # as text: it holds 128-bit integers
    return Learned({"random": random}, {key: array.copy() for key, array in learner.state.items()})
