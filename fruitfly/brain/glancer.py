"""Glances: short, noiseless runs from one stored state, so that a picture always gets the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fruitfly.arrays import aligned
from fruitfly.brain.glance_plan import BLOCKS, plan_glance
from fruitfly.brain.kernels import Glances
from fruitfly.brain.model import Model
from fruitfly.brain.simd import ALL_LANES, WIDTH
from fruitfly.brain.simulator import Simulator
from fruitfly.brain.team import Team
from fruitfly.parallel import usable_threads

_PLAIN_COST = 0.1  # of an edge or a cell in a tick of a plain run, as a share of that of an edge of the plan


@dataclass(frozen=True, eq=False)
class Rest:
    """Where every glance starts, and how long it lasts."""

    v: np.ndarray
    fired: np.ndarray
    ticks: int
    clock: np.ndarray | None = None  # (ticks, k): a current into the last k cells, the same for every picture

    def clocked_cells(self) -> slice:
        return slice(len(self.v) - (0 if self.clock is None else self.clock.shape[1]), len(self.v))


class Answer(NamedTuple):
    """What the DNs received (in signed synapses) and did, each shaped (pictures, ticks, DNs)."""

    received: np.ndarray
    spikes: np.ndarray


class Glancer:
    """Answers 32 pictures at once, and exactly as `Simulator` would one by one.

    An answer covers the first `depth` ticks, or all. Each tick fewer leaves out most of the work.
    With `point_of`, light is given by point, and each photoreceptor gets that of its own.
    """

    def __init__(
        self,
        model: Model,
        rest: Rest,
        threads: int | None = None,
        depth: int | None = None,
        point_of: np.ndarray | None = None,
    ) -> None:
        self.graph = graph = model.graph
        self.rest = rest
        self.depth = depth or rest.ticks
        threads = usable_threads(threads)
        self.brain = Simulator(model, threads=threads, record_all=True)
        self._team = Team(graph, threads, np.arange(BLOCKS + 1), rounds=1, sums=0)
        self._plan = plan = plan_glance(graph, self.depth)
        visits, cells = len(plan.cell), len(plan.cells)
        answers = self.depth, graph.size - graph.descending.start
        self._glances = Glances(
            blocks=plan.blocks,
            cell=plan.cell,
            first_edge=plan.first_edge,
            last_edge=plan.last_edge,
            keeps_voltage=plan.keeps_voltage,
            edges=plan.edges,
            first_voltage=np.zeros(visits, np.float32),
            fixed_input=np.zeros(visits, np.int32),
            drive=np.zeros(visits, np.float32),
            scale=np.zeros(cells, np.float32),
            is_hub=np.diff(graph.slots)[plan.cells] > 1,
            sight=np.zeros(cells, bool),
            point=np.zeros(cells, np.int32),
            dn=(plan.cells - graph.descending.start).clip(min=-1).astype(np.int32),
            v=aligned((cells, WIDTH), np.float32),
            fired=np.zeros((2, cells), np.uint32),
            light=aligned((len(graph.eye_xy), WIDTH), np.float32),
            constants=model.constants(),
            received=aligned((*answers, WIDTH), np.int32),
            dn_spikes=np.zeros(answers, np.uint32),
            tick=np.zeros(1, np.int64),
        )
        self._receptors = plan.cells[plan.first_tick == 0]  # they come first in the plan
        self._point_of = np.arange(len(graph.eye_xy)) if point_of is None else point_of
        self._glances.point[: len(self._receptors)] = self._point_of[self._receptors]
        # A deep glance visits most edges in most ticks, where a plain run visits only those of the cells that fire.
        plain_run = _PLAIN_COST * self.depth * (len(graph.edges) + graph.size)
        self._quicker_singly = int((plan.last_edge - plan.first_edge).sum() / plain_run)
        self._reference_of: tuple[np.ndarray, ...] | None = None
        self.use(model)

    def use(self, model: Model) -> None:
        if model.noise_hz:
            raise ValueError("A glance needs a model without noise.")
        self.brain.use(model)
        self.sight = self.brain.sight
        self._silenced_dns = np.flatnonzero(~model.alive()[self.graph.descending])
        self._glances.sight[: len(self._receptors)] = self.sight[self._receptors]
        # Any light makes a valid reference, so covering an eye is free.
        if self._reference_of and not all(map(np.array_equal, self._reference_of, self.brain.parameters)):
            self._reference_of = None

    def _take_reference(self) -> None:
        """One glance through the whole brain gives all that light does not change."""
        plan, glances, brain, dns = self._plan, self._glances, self.brain, self.graph.descending
        shape = self.depth, len(plan.cells)
        voltage, drive = np.zeros((2, *shape), np.float32)
        received = np.zeros(shape, np.int32)
        fired_before = np.zeros(shape, np.int8)
        voltage[0] = (self.rest.v * brain.model.alive())[plan.cells]
        dark = np.zeros(len(self.graph.eye_xy), np.float32)
        for tick, fired in zip(range(self.depth), self.ticks(dark), strict=False):
            spiked = np.zeros(self.graph.size, bool)
            spiked[fired] = True
            drive[tick] = brain.drive[plan.cells]
            received[tick] = brain.received[plan.cells]
            glances.received[tick] = brain.received[dns, None]
            glances.dn_spikes[tick] = spiked[dns] * ALL_LANES
            if tick + 1 < self.depth:
                voltage[tick + 1] = brain.v[plan.cells]
                fired_before[tick + 1] = spiked[plan.cells]
        visits = plan.tick, plan.cell
        glances.first_voltage[:] = np.where(plan.tick == plan.first_tick[plan.cell], voltage[visits], np.nan)
        glances.fixed_input[:] = received[visits] - plan.synapses_from(fired_before)
        glances.drive[:] = drive[visits]
        scale, _, glances.constants[:] = self._reference_of = brain.parameters
        glances.scale[:] = scale[plan.cells]

    def ticks(self, current: np.ndarray) -> Iterator[np.ndarray]:
        """One glance through the whole of `brain`, which can be read after each tick. Yields the cells that fired."""
        self.brain.restore(self.rest.v, self.rest.fired)
        self.brain.show(current)
        for tick in range(self.rest.ticks):
            if self.rest.clock is not None:
                self.brain.inject(self.rest.clocked_cells(), self.rest.clock[tick])
            yield self.brain.step()

    def answer(self, currents: np.ndarray) -> Answer:
        """`currents` is pictures × photoreceptors, or points. Silenced DNs answer zero."""
        shape = (len(currents), *self._glances.dn_spikes.shape)
        answer = Answer(np.empty(shape, np.int32), np.empty(shape, bool))
        for first in range(0, len(currents), WIDTH):
            batch = currents[first : first + WIDTH]
            self.look(batch)
            answer.received[first : first + WIDTH] = self.received()[..., : len(batch)].transpose(2, 0, 1)
            answer.spikes[first : first + WIDTH] = self.spikes()[..., : len(batch)].transpose(2, 0, 1)
        return answer

    def look(self, currents: np.ndarray) -> None:
        """As `answer`, for up to 32 pictures. It copies nothing out: see `received` and `spikes`."""
        if not self._reference_of:
            self._take_reference()
        glances = self._glances
        if len(currents) <= self._quicker_singly:
            self._look_singly(currents)
        else:
            glances.light[: currents.shape[1], : len(currents)] = currents.T
            for glances.tick[0] in range(self.depth):
                self._team.tick(glances)
        glances.received[:, self._silenced_dns] = 0

    def _look_singly(self, currents: np.ndarray) -> None:
        glances, dns = self._glances, np.arange(self.graph.descending.start, self.graph.size)
        glances.dn_spikes[:] &= np.uint32(ALL_LANES << len(currents) & ALL_LANES)
        for lane, current in enumerate(currents):
            for tick, _ in zip(range(self.depth), self.ticks(current[self._point_of]), strict=False):
                glances.received[tick, :, lane] = self.brain.received[dns]
                glances.dn_spikes[tick] |= self.brain.spiked(dns).astype(np.uint32) << lane

    def received(self) -> np.ndarray:
        """By the DNs in the last `look`, as ticks × DNs × 32 pictures. The next look overwrites it."""
        return self._glances.received

    def spikes(self) -> np.ndarray:
        """As `received`, with 1 for a spike."""
        return np.unpackbits(self._glances.dn_spikes[..., None].view(np.uint8), axis=2, bitorder="little")
