"""One trial of an activation, watched for runaway activity. Any worker with the brain can run it."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from fruitfly.brain.shiu.model import STEPS_A_SECOND, ShiuModel
from fruitfly.brain.shiu.runaway import lingering_spikes, run_within_limit
from fruitfly.brain.shiu.simulator import ShiuSimulator
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.store import load_rewired, load_same_brain
from fruitfly.lab.activation.records import Protocol
from fruitfly.lab.pool import Pool
from fruitfly.progress import Progress


class Targets(NamedTuple):
    """By body id, since a rewired graph has its cells in another order."""

    activated: np.ndarray
    silenced: np.ndarray


class Trial(NamedTuple):
    number: int
    steps: np.ndarray  # of each spike
    cells: np.ndarray
    length: int  # in steps
    over_limit: bool
    lingering: np.ndarray  # the cell of each spike that came well after the input; of the first trial, or a stopped one


class StoredBrain(NamedTuple):
    """How a worker finds a graph in its own data folder."""

    name: str
    fingerprint: str
    rewiring: int | None

    def load(self) -> Graph:
        return _kept_between_trials(self)


@lru_cache(1)
def _kept_between_trials(stored: StoredBrain) -> Graph:
    graph = load_same_brain(stored.name, stored.fingerprint, Progress())
    return graph if stored.rewiring is None else load_rewired(graph, stored.rewiring, Progress())


def trials(load: Callable[[], Graph], protocol: Protocol, targets: Targets, pool: Pool) -> Iterator[Trial]:
    """In order, up to the first that passes the spike limit."""
    early: dict[int, Trial] = {}
    due, work = 0, partial(_run_trial, load, protocol, targets)
    for finished in pool.finishing(work, range(protocol.trials)):
        early[finished.number] = finished
        while trial := early.pop(due, None):
            yield trial
            if trial.over_limit:
                return
            due += 1


def _run_trial(
    load: Callable[[], Graph], protocol: Protocol, targets: Targets, number: int, progress: Progress
) -> Trial:
    graph, length = load(), round(protocol.seconds * STEPS_A_SECOND)
    is_activated, is_silenced = (np.isin(graph.cells.body, bodies) for bodies in targets)
    model = ShiuModel(
        graph, protocol.synapse_mv, np.flatnonzero(is_activated), protocol.hz, np.flatnonzero(is_silenced)
    )
    brain = ShiuSimulator(model, (protocol.seed, number))
    (steps, cells, _), over_limit = run_within_limit(brain, length, protocol.spike_limit, progress)
    trial = Trial(number, steps.astype(np.int32), cells, brain.step, over_limit, cells[:0])
    return trial._replace(lingering=lingering_spikes(brain)) if over_limit or number == 0 else trial
