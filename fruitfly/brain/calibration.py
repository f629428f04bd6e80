"""Sets each cell's operating point for glances, from pictures alone: no score enters here."""

from dataclasses import dataclass, replace

import numpy as np

from fruitfly.brain.glancer import Glancer, Rest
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
_DECISIVE = 4.0  # the voltage of one synapse onto a clocked DN: half of it outweighs all that the DN remembers
_SHUT = -1e7  # a current that no input overcomes
_QUIET_SHARE = 0.6  # of the pictures, for which a clocked DN stays silent
_EARLY_SHARE = 0.3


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


def clock_descending(model: Model, rest: Rest, currents: np.ndarray, threads: int) -> tuple[Model, Rest]:
    """Makes each DN spike in a tick just if its input is above a level, which is set for that tick from pictures.

    A reset sends a volley through the brain, so no one tonic current would suit a DN in more than one tick.
    """
    graph, dns = model.graph, model.graph.descending
    gain, tonic = np.array(model.gain), np.array(model.tonic)
    gain[dns], tonic[dns] = _DECISIVE * graph.normalisers[dns], 0
    model, clocked = replace(model, gain=gain, tonic=tonic), np.full((rest.ticks, len(gain[dns])), _SHUT, np.float32)
    for tick in range(_SETTLING_TICKS, rest.ticks):  # in order, since the DNs hear each other
        so_far = replace(rest, ticks=tick + 1, dn_currents=clocked[: tick + 1])
        received = Glancer(model, so_far, threads).answer(currents).received[:, tick]
        level, spread = np.floor(np.quantile(received, _QUIET_SHARE, axis=0)), received.std(axis=0)
        level -= (received > level).mean(axis=0) < 0.02  # most pictures give it its greatest input
        # Until the last tick only the most visual DNs may fire, or their spikes would drown each other's input.
        least_spread = 0 if tick == rest.ticks - 1 else np.quantile(spread, 1 - _EARLY_SHARE)
        clocked[tick] = np.where(spread > least_spread, -_DECISIVE * (level + 0.5), _SHUT)
    return model, replace(rest, dn_currents=clocked)
