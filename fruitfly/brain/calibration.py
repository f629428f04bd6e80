"""Holds every cell near its threshold in every tick of a glance, from pictures alone: no score enters here.

A picture crosses the brain as a wave, so a cell's mean input differs from tick to tick by more than pictures move it.
No one tonic current suits it twice. The clock is a current for each cell and tick, the same for every picture.
"""

from dataclasses import dataclass

import numpy as np

from fruitfly.brain.glancer import Rest
from fruitfly.brain.model import DECAY, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
from fruitfly.progress import Progress

FLOOR = -1.0
_RECEPTOR_TONIC = 0.2
_PICTURES = 128
_MARGIN = 0.4  # standard deviations above its mean voltage at which a cell fires: for about a third of the pictures
_UNMOVED = 1e-3  # a voltage that varies by less is taken to be constant


@dataclass(frozen=True)
class GlanceDynamics:
    """`gains` is by layer, in the order of `LAYERS`."""

    ticks: int = 7
    gains: tuple[float, ...] = (0.3, 4.0, 12.0, 12.0, 30.0, 5.0, 2.0, 2.0)


def glance_model(graph: Graph, gain: np.ndarray, tonic: np.ndarray) -> Model:
    return Model(graph, gain.astype(np.float32), tonic.astype(np.float32), noise_hz=0, floor=FLOOR)


def calibrate(
    graph: Graph, dynamics: GlanceDynamics, currents: np.ndarray, seed: int, threads: int, progress: Progress
) -> tuple[Model, Rest]:
    """`currents` is a sample of pictures × photoreceptors. Ticks are set in order, since each depends on the last."""
    rng, eye = np.random.default_rng(seed), graph.photoreceptors
    behind_eye = slice(eye.stop, graph.size)
    tonic = np.zeros(graph.size, np.float32)
    tonic[eye] = _RECEPTOR_TONIC
    model = glance_model(graph, np.array(dynamics.gains)[graph.cells.layer], tonic)
    start = np.zeros(graph.size, np.float32)
    start[eye] = (1 - _RECEPTOR_TONIC - _firing_brightness(graph, rng)) / DECAY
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


def _firing_brightness(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """How much light makes each photoreceptor fire in the first tick. Those of a column share out the range.

    R7 and R8 skip the lamina, so much of a short glance rests on them. Levels drawn at random would be a lottery.
    """
    types = graph.cells.type.take(np.arange(len(graph.eye_xy)))
    is_r7, is_r8 = (types.among(*(name for name in types.names if name[:2].upper() == r)) for r in ("R7", "R8"))
    is_heard = graph.degrees[graph.photoreceptors] > 0
    alike = np.column_stack([graph.eye_xy, graph.cells.side[graph.photoreceptors], is_r7 | is_r8, is_heard])
    _, group, sizes = np.unique(alike, axis=0, return_inverse=True, return_counts=True)
    order = np.lexsort((rng.random(len(group)), group))
    turn = np.empty(len(group))
    turn[order] = np.arange(len(group)) - (np.cumsum(sizes) - sizes)[group[order]]
    jitter = rng.random(len(group))
    return np.select(
        [is_r7, is_r8], [0.2 + 0.1 * jitter, 0.7 + 0.1 * jitter], 0.05 + 0.9 * (turn + jitter) / sizes[group]
    )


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
