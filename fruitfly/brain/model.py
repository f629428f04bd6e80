"""Descriptions of dynamics, and of interventions on them. A `Simulator` brings one to life."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from fruitfly.connectome.graph import Graph

TICK_SECONDS = 0.02
DECAY = math.exp(-TICK_SECONDS / 0.1)


def _no_cells() -> np.ndarray:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Intervention:
    """Cell indices to silence, to inject current into, and (sensory cells) to keep in the dark."""

    silenced: np.ndarray = field(default_factory=_no_cells)
    stimulated: np.ndarray = field(default_factory=_no_cells)
    current: np.ndarray = field(default_factory=lambda: np.empty(0, np.float32))  # by stimulated cell
    covered: np.ndarray = field(default_factory=_no_cells)

    @classmethod
    def all_of(cls, parts: Sequence["Intervention"]) -> "Intervention":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in (cls(), *parts)), strict=True)))

    @classmethod
    def blindness(cls, graph: Graph) -> "Intervention":
        return cls(covered=graph.sensory)

    @classmethod
    def silence(cls, graph: Graph) -> "Intervention":
        return cls(silenced=np.arange(graph.size))


@dataclass(frozen=True, eq=False)
class Model:
    """Each tick, v ← max(DECAY·v + gain·W·spikes + tonic + noise + eye, floor); at 1, spike and reset to 0.

    W is the signed synapse count over the target's total. `gain` and `tonic` are one number, or one a cell.
    """

    graph: Graph
    gain: float | np.ndarray = 1.5
    tonic: float | np.ndarray = 0.18
    noise_hz: float = 1.2
    noise_amplitude: float = 0.22
    floor: float = -math.inf
    intervention: Intervention = field(default_factory=Intervention)

    def under(self, intervention: Intervention) -> "Model":
        return replace(self, intervention=intervention)

    def alive(self) -> np.ndarray:
        alive = np.ones(self.graph.size, bool)
        alive[self.intervention.silenced] = False
        return alive

    def scale(self) -> np.ndarray:
        """The voltage that one synapse gives each cell."""
        return np.asarray(self.alive() * self.gain / np.maximum(self.graph.inputs, 1), np.float32)

    def drive(self) -> np.ndarray:
        """The constant current into each cell. A silenced cell's is too low for noise to lift."""
        injected = np.bincount(self.intervention.stimulated, self.intervention.current, self.graph.size)
        return np.where(self.alive(), self.tonic + injected, -self.noise_amplitude).astype(np.float32)

    def sight(self) -> np.ndarray:
        """1 for each photoreceptor that light reaches, else 0."""
        sight = self.alive()[self.graph.photoreceptors].astype(np.float32)
        sight[self.intervention.covered] = 0
        return sight

    def constants(self) -> np.ndarray:
        return np.array([DECAY, self.floor, self.noise_amplitude], np.float32)
