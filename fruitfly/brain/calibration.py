"""Sets each cell's operating point for glances, from pictures alone: no score enters here."""

from dataclasses import dataclass

import numpy as np

from fruitfly.brain.glancer import Rest
from fruitfly.brain.model import Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
from fruitfly.parallel import in_order
from fruitfly.progress import Progress

FLOOR = -1.0
_RECEPTOR_TONIC, _FIRST_TONIC = 0.11, 0.16
_STEPS = (0.5,) * 6 + (0.2,) * 4
_GLANCES_A_STEP = 16
_SETTLING_TICKS = 2


@dataclass(frozen=True)
class GlanceDynamics:
    """`gains` is by layer, in the order of `LAYERS`. Calibration steers each cell towards `rate` spikes a tick."""

    ticks: int = 7
    gains: tuple[float, ...] = (0.3, 4.0, 12.0, 12.0, 30.0, 5.0, 2.0, 2.0)
    rate: float = 0.05


def glance_model(graph: Graph, gain: np.ndarray, tonic: np.ndarray) -> Model:
    return Model(graph, gain.astype(np.float32), tonic.astype(np.float32), noise_hz=0, floor=FLOOR)


def calibrate(
    graph: Graph, dynamics: GlanceDynamics, currents: np.ndarray, seed: int, threads: int, progress: Progress
) -> tuple[Model, Rest]:
    """`currents` is a sample of pictures × photoreceptors."""
    rng, eye = np.random.default_rng(seed), graph.photoreceptors
    gain, wanted = np.array(dynamics.gains)[graph.cells.layer], np.full(graph.size, dynamics.rate)
    wanted[eye] = currents.mean(axis=0)
    fired = np.flatnonzero(rng.random(graph.size) < wanted).astype(np.int32)
    rest = Rest(rng.random(graph.size, np.float32), fired, dynamics.ticks)
    tonic = _FIRST_TONIC - gain * _expected_input(graph, wanted, threads) / graph.normalisers
    tonic[eye] = _RECEPTOR_TONIC
    brain = Simulator(glance_model(graph, gain, tonic), threads=threads)
    for done, step in enumerate(_STEPS):
        progress.report("calibrating", done / len(_STEPS))
        spikes = np.zeros(graph.size)
        for current in rng.choice(currents, _GLANCES_A_STEP):
            brain.restore(rest.v, rest.fired)
            brain.show(current)
            for tick in range(rest.ticks):
                spikes[brain.step()] += tick >= _SETTLING_TICKS
        tonic += step * (wanted - spikes / (_GLANCES_A_STEP * (rest.ticks - _SETTLING_TICKS)))
        tonic[eye] = _RECEPTOR_TONIC
        brain.use(glance_model(graph, gain, tonic))
    return brain.model, rest


def _expected_input(graph: Graph, rates: np.ndarray, threads: int) -> np.ndarray:
    parts = in_order(lambda _, sources: rates[sources] @ graph.matrix(sources), [None] * threads, graph.slices())
    return np.sum(list(parts), axis=0)
