"""Glances: short, noiseless runs from one stored state, so that a picture always gets the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fruitfly.arrays import aligned
from fruitfly.brain.kernels import NOW, Variants, cut_rows
from fruitfly.brain.model import Model
from fruitfly.brain.simd import WIDTH
from fruitfly.brain.simulator import Simulator
from fruitfly.brain.team import Team
from fruitfly.connectome.graph import Graph
from fruitfly.parallel import usable_threads

_BLOCK = 8192  # cells whose 32 lanes of input fill half a megabyte of cache


@dataclass(frozen=True, eq=False)
class Rest:
    """Where every glance starts, how long it lasts, and a typical current into each photoreceptor."""

    v: np.ndarray
    fired: np.ndarray
    ticks: int
    typical: np.ndarray
    dn_currents: np.ndarray | None = None  # (ticks, DNs): added in each tick, and the same for every picture


class Answer(NamedTuple):
    """What the DNs received (in signed synapses) and did, each shaped (pictures, ticks, DNs)."""

    received: np.ndarray
    spikes: np.ndarray


class Glancer:
    """Answers 32 pictures at once, and exactly as `Simulator` would one by one.

    It sends only spikes that differ from those of a reference glance, and only while they can still reach a DN.
    """

    def __init__(self, model: Model, rest: Rest, threads: int | None = None) -> None:
        graph, threads = model.graph, usable_threads(threads)
        self.graph, self.rest = graph, rest
        self.brain = Simulator(model, threads=threads, record_all=True)
        bounds, cuts = _blocks(graph)
        self._team = Team(graph, threads, bounds, rounds=1, sums=np.diff(graph.slots[bounds]).max() * WIDTH)
        cells, history = graph.size, (rest.ticks + 1, graph.size)
        dns = (rest.ticks + 1, cells - graph.descending.start)
        self._variants = Variants(
            v=aligned((cells, WIDTH), np.float32),
            diverged=np.zeros(cells, bool),
            cuts=cuts,
            flips=np.zeros((2, cells), np.uint32),
            scale=np.zeros(cells, np.float32),
            drive=np.zeros(cells, np.float32),
            eye_drive=aligned((len(graph.eye_xy), WIDTH), np.float32),
            constants=model.constants(),
            reference_v=np.zeros(history, np.float32),
            reference_sums=np.zeros(history, np.int32),
            reference_fired=np.zeros(history, np.uint8),
            hops=graph.hops,
            block_hops=np.minimum.reduceat(graph.hops, bounds[:-1]),
            received=aligned((*dns, WIDTH), np.int32),
            dn_spikes=np.zeros(dns, np.uint32),
            clock=np.array([0, rest.ticks]),
        )
        self._stale = True
        self.use(model)

    def use(self, model: Model) -> None:
        if model.noise_hz:
            raise ValueError("A glance needs a model without noise.")
        self.brain.use(model)
        self.sight, self._alive_dns = self.brain.sight, model.alive()[self.graph.descending]
        variants = self._variants
        held = variants.scale, variants.drive, variants.constants
        for array, wanted in zip(held, self.brain.parameters, strict=True):
            self._stale |= not np.array_equal(array, wanted)  # any light makes a valid reference, so covering is free
            array[:] = wanted

    def _take_reference(self) -> None:
        variants, self._stale = self._variants, False
        variants.reference_fired[:] = 0
        variants.reference_v[0] = self.rest.v * self.brain.model.alive()
        for tick, fired in enumerate(self.ticks(self.rest.typical), start=1):
            variants.reference_fired[tick, fired] = 1
            variants.reference_v[tick], variants.reference_sums[tick] = self.brain.v, self.brain.received

    def ticks(self, current: np.ndarray) -> Iterator[np.ndarray]:
        """One glance through the whole of `brain`, which can be read after each tick. Yields the cells that fired."""
        self.brain.restore(self.rest.v, self.rest.fired)
        self.brain.show(current)
        for tick in range(self.rest.ticks):
            if self.rest.dn_currents is not None:
                self.brain.inject(self.graph.descending, self.rest.dn_currents[tick])
            yield self.brain.step()

    def answer(self, currents: np.ndarray) -> Answer:
        """`currents` is pictures × photoreceptors. Silenced DNs answer zero."""
        if self._stale:
            self._take_reference()
        variants, ticks = self._variants, self.rest.ticks
        shape = (len(currents), ticks, len(self._alive_dns))
        answer = Answer(np.empty(shape, np.int32), np.empty(shape, bool))
        dark = variants.drive[self.graph.photoreceptors]
        dns, (_, constant, _) = self.graph.descending, self.brain.parameters
        scheduled = np.zeros(shape[1:], np.float32) if self.rest.dn_currents is None else self.rest.dn_currents
        dn_drive = constant[dns] + scheduled * self._alive_dns
        for first in range(0, len(currents), WIDTH):
            batch = (dark + currents[first : first + WIDTH].astype(np.float32) * self.sight).T
            used = batch.shape[1]
            variants.eye_drive[:, :used], variants.eye_drive[:, used:] = batch, batch[:, :1]
            variants.diverged[:] = False
            self._team.sources = np.empty(0, np.int32)
            for variants.clock[NOW] in range(1, ticks + 1):
                variants.drive[dns] = dn_drive[variants.clock[NOW] - 1]
                self._team.tick(variants)
            batch_rows, lane_bits = slice(first, first + used), 1 << np.arange(used, dtype=np.uint32)
            received = variants.received[1:, :, :used].transpose(2, 0, 1)
            np.multiply(received, self._alive_dns, out=answer.received[batch_rows])
            answer.spikes[batch_rows] = variants.dn_spikes[1:] & lane_bits[:, None, None]
        variants.drive[dns] = constant[dns]
        return answer


@lru_cache(1)
def _blocks(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """Bounds where cells start to touch DNs, where the DNs start, and wherever the cache needs; and the rows' cuts."""
    receptors = graph.photoreceptors.stop
    near = receptors + int(np.argmax(graph.hops[receptors:] <= 1))
    marks = np.unique([0, receptors, near, graph.descending.start, graph.size])
    pieces = [np.linspace(a, b, -((a - b) // _BLOCK) + 1) for a, b in pairwise(marks)]
    bounds = np.unique(np.concatenate(pieces).round().astype(np.int64))
    cuts = np.empty((len(bounds), graph.size), np.int32)
    cut_rows(graph.starts, graph.edges, graph.slots[bounds], cuts)
    return bounds, cuts
