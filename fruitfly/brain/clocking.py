"""Holds every cell near its threshold in every tick of a glance, from pictures alone: no score enters here.

A picture crosses the brain as a wave, so a cell's mean input differs from tick to tick by more than pictures move it.
No one tonic current suits it twice. The clock is a current for each cell and tick, the same for every picture.
"""

import numpy as np

from fruitfly.brain.calibration import FLOOR, GlanceDynamics, glance_model
from fruitfly.brain.glancer import Rest
from fruitfly.brain.model import DECAY, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
from fruitfly.progress import Progress

_RECEPTOR_TONIC = 0.2
_PICTURES = 128
_MARGIN = 0.4  # standard deviations above its mean voltage at which a cell fires: for about a third of the pictures
_UNMOVED = 1e-3  # a voltage that varies by less is taken to be constant


def clock_glance(
    graph: Graph, dynamics: GlanceDynamics, currents: np.ndarray, seed: int, threads: int, progress: Progress
) -> tuple[Model, Rest]:
    """`currents` is a sample of pictures × photoreceptors. Ticks are set in order, since each depends on the last."""
    rng, eye = np.random.default_rng(seed), graph.photoreceptors
    behind_eye = slice(eye.stop, graph.size)
    tonic = np.zeros(graph.size, np.float32)
    tonic[eye] = _RECEPTOR_TONIC
    model = glance_model(graph, np.array(dynamics.gains)[graph.cells.layer], tonic)
    start = np.zeros(graph.size, np.float32)
    start[eye] = rng.random(eye.stop, np.float32)  # so that the brighter a place is, the more of its receptors fire
    lights = rng.permutation(currents)[:_PICTURES]

    brain, scale = Simulator(model, threads=threads, record_all=True), model.scale()
    voltages = np.tile(start, (len(lights), 1))
    fired = [np.empty(0, np.int32)] * len(lights)
    clock = np.zeros((dynamics.ticks, graph.size - eye.stop), np.float32)
    for tick, current in enumerate(clock):
        progress.report("calibrating", tick / dynamics.ticks)
        for voltage, sources in zip(voltages, fired, strict=True):
            brain.restore(voltage, sources)
            brain.step()  # for its input alone: the current that decides who fires is not known yet
            voltage *= np.float32(DECAY)
            voltage += brain.received.astype(np.float32) * scale
        current[:] = _holding_current(voltages[:, behind_eye])
        voltages[:, behind_eye] += current
        voltages[:, eye] += tonic[eye] + lights
        fired = [_fire(voltage) for voltage in voltages]
    return model, Rest(start, np.empty(0, np.int32), dynamics.ticks, clock)


def _holding_current(voltages: np.ndarray) -> np.ndarray:
    """From pictures × cells. A cell that pictures do not move is held at rest."""
    mean = voltages.mean(axis=0, dtype=float)
    spread = np.sqrt(sum(np.square(row - mean) for row in voltages) / len(voltages))
    # Most pictures may give a cell its highest voltage. It must fire for those, or it would tell nothing.
    level = np.minimum(mean + _MARGIN * spread, (mean + voltages.max(axis=0)) / 2)
    return np.where(spread > _UNMOVED, 1 - level, -mean)


def _fire(voltage: np.ndarray) -> np.ndarray:
    """The cells at their threshold, which it resets."""
    np.maximum(voltage, FLOOR, out=voltage)
    fired = np.flatnonzero(voltage >= 1).astype(np.int32)
    voltage[fired] = 0
    return fired
