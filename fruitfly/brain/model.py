"""Descriptions of dynamics, and of interventions on them. A `Simulator` brings one to life."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from fruitfly.connectome.graph import Graph

TICK_SECONDS = 0.02
DECAY = math.exp(-TICK_SECONDS / 0.1)


def _indices(cells: np.ndarray) -> np.ndarray:
    if cells.ndim != 1 or (cells.size and cells.dtype.kind not in "biu"):
        raise ValueError("Give cells as a list of indices, or as a boolean mask. For names, use `select`.")
    return np.flatnonzero(cells) if cells.dtype == bool else cells.astype(np.int64)


class Intervention:
    """Cells to silence, to inject current into, and (of the sensory ones) to keep in the dark.

    Each is given as indices, or as a boolean mask over all cells. `current` is one number, or one a stimulated cell.
    """

    def __init__(
        self, silenced: ArrayLike = (), stimulated: ArrayLike = (), current: ArrayLike = 1.0, covered: ArrayLike = ()
    ) -> None:
        given = [np.atleast_1d(cells) for cells in (silenced, stimulated, covered)]
        self._mask_sizes = {len(cells) for cells in given if cells.dtype == bool}
        self.silenced, self.stimulated, self.covered = map(_indices, given)
        currents = np.asarray(current, np.float32)
        if currents.shape not in ((), self.stimulated.shape) or not np.isfinite(currents).all():
            raise ValueError(f"`current` must be one finite number, or one for each of {len(self.stimulated)} cells.")
        self.current = np.broadcast_to(currents, self.stimulated.shape)

    def check(self, graph: Graph) -> None:
        if wrong := self._mask_sizes - {graph.size}:
            raise ValueError(f"A mask has {wrong.pop():,} entries, and {graph.name} has {graph.size:,} cells.")
        cells = np.concatenate([self.silenced, self.stimulated, self.covered])
        if len(outside := cells[(cells < 0) | (cells >= graph.size)]):
            raise ValueError(f"{outside[0]} is not an index of {graph.name}'s cells. For body ids, use `select`.")
        if not np.isin(self.covered, graph.sensory).all():
            raise ValueError("Only sensory cells can be covered.")

    @classmethod
    def all_of(cls, parts: Sequence["Intervention"]) -> "Intervention":
        fields = ((part.silenced, part.stimulated, part.current, part.covered) for part in (cls(), *parts))
        whole = cls(*map(np.concatenate, zip(*fields, strict=True)))
        whole._mask_sizes = {size for part in parts for size in part._mask_sizes}
        return whole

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

    def __post_init__(self) -> None:
        self.intervention.check(self.graph)

    def under(self, intervention: Intervention) -> "Model":
        return replace(self, intervention=intervention)

    def alive(self) -> np.ndarray:
        alive = np.ones(self.graph.size, bool)
        alive[self.intervention.silenced] = False
        return alive

    def scale(self) -> np.ndarray:
        """The voltage that one synapse gives each cell."""
        return np.asarray(self.alive() * self.gain / self.graph.normalisers, np.float32)

    def drive(self) -> np.ndarray:
        """The constant current into each cell. A silenced cell's is too low for noise to lift."""
        injected = np.bincount(self.intervention.stimulated, self.intervention.current, self.graph.size)
        return np.where(self.alive(), self.tonic + injected, -self.noise_amplitude).astype(np.float32)

    def sight(self) -> np.ndarray:
        """1 for each photoreceptor that light reaches, else 0."""
        lit = self.alive()
        lit[self.intervention.covered] = False
        return lit[self.graph.photoreceptors].astype(np.float32)

    def constants(self) -> np.ndarray:
        return np.array([DECAY, self.floor, self.noise_amplitude], np.float32)
