"""What a simulation asks of a neuron model."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import TICK_SECONDS, Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError

_TICKS_A_SECOND = round(1 / TICK_SECONDS)


class Inputs(NamedTuple):
    """By cell, but for `light`, which is by photoreceptor."""

    silenced: np.ndarray
    current: np.ndarray
    hz: np.ndarray  # NaN where no rate is imposed
    light: np.ndarray

    @classmethod
    def none(cls, graph: Graph) -> "Inputs":
        size = graph.size
        return cls(np.zeros(size, bool), np.zeros(size), np.full(size, np.nan), np.zeros(len(graph.eye_xy), np.float32))

    @property
    def intervention(self) -> Intervention:
        stimulated = np.flatnonzero(self.current)
        return Intervention(self.silenced, stimulated, self.current[stimulated])


class Trace(NamedTuple):
    steps: np.ndarray  # of each spike, since the reset
    cells: np.ndarray
    probes: dict[str, np.ndarray]  # each is steps × probed cells


class Dynamics(ABC):
    steps_a_second = _TICKS_A_SECOND
    max_hz: float = _TICKS_A_SECOND
    takes_current = True

    @abstractmethod
    def reset(self, seed: int) -> None: ...

    @abstractmethod
    def use(self, inputs: Inputs) -> None: ...

    @abstractmethod
    def run(self, steps: int, probed: np.ndarray) -> Trace: ...

    def show(self, inputs: Inputs) -> None:
        """As `use`, when only the light has changed."""
        self.use(inputs)

    def glance(self, light: np.ndarray) -> np.ndarray:
        raise FruitFlyError("Only the dynamics glance and glance-spikes take glances.")
