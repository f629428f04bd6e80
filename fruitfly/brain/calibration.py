"""Sets each cell's operating point for glances, from pictures alone: no score enters here."""

from dataclasses import dataclass, replace

import numpy as np

from fruitfly.brain.glancer import Glancer, Rest
from fruitfly.brain.model import DECAY, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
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
    wanted[eye] = typical = currents.mean(axis=0)
    fired = np.flatnonzero(rng.random(graph.size) < wanted).astype(np.int32)
    rest = Rest(rng.random(graph.size, np.float32), fired, dynamics.ticks, typical)
    tonic = _FIRST_TONIC - gain * _expected_input(graph, wanted) / np.maximum(graph.inputs, 1)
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


def _expected_input(graph: Graph, rates: np.ndarray) -> np.ndarray:
    return np.sum([rates[sources] @ block for sources, block in graph.blocks()], axis=0)


def sensitise_descending(model: Model, rest: Rest, currents: np.ndarray, threads: int) -> Model:
    """Gives each DN the gain and tonic current, out of a small grid, at which pictures change its spikes most."""
    graph, dns = model.graph, model.graph.descending
    received = Glancer(model, rest, threads).answer(currents).received.astype(np.float32)
    gain, tonic = np.array(model.gain), np.array(model.tonic)
    spread, best = received.std(axis=0).max(axis=0) + 0.1, np.zeros(received.shape[2])
    for scale in (1 / spread, 2 / spread, 4 / spread):
        for centred_on in received.mean(axis=0)[-4:]:
            for offset in (0.3, 1.0, 1.8):
                current = offset - scale * centred_on
                variety = _variety(rest.v[dns], received * scale + current)
                better = variety > best
                best[better] = variety[better]
                gain[dns][better], tonic[dns][better] = (scale * graph.inputs[dns])[better], current[better]
    return replace(model, gain=gain, tonic=tonic)


def _variety(v: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """The variance of each cell's spikes across pictures, given its input. Early ticks, being cleaner, count more."""
    total = np.zeros(len(v))
    for left, current in zip(range(inputs.shape[1], 0, -1), inputs.swapaxes(0, 1), strict=True):
        v = np.maximum(v * DECAY + current, FLOOR)
        total += (v >= 1).var(axis=0) * (1 + 0.3 * left)
        v *= v < 1
    return total
