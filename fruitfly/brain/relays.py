"""Sets the operating points of a brain that runs without a break, from random stimuli alone: no score enters here.

Under the published dynamics every cell sits at its threshold, and the network's own chatter drowns a stimulus within
two synapses. Here cells rest well under it. Then, layer by layer, those that a channel reaches best become relays:
their gain is raised until that input alone sets their rate.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.cells import Layer
from fruitfly.connectome.graph import Graph
from fruitfly.progress import Progress

QUIET_TONIC = 0.1
_STIMULI, _SILENT_SHARE = 128, 0.3  # in each stimulus, that share of the channels is off
_TICKS_TO_SETTLE, _TICKS_RECORDED = 4, 2  # and one more to settle for each layer on the way
_LEAST_SPREAD = 2.0  # synapses: an input that varies by less tells little, however clean it looks
_LEAST_FIDELITY = 0.15
_RELAY_CURRENT, _RELAY_SWING = 0.5, 0.6  # a relay's mean input, and its standard deviation


class Electrodes(NamedTuple):
    """Each channel of a stimulus drives some cells."""

    cells: np.ndarray
    channel: np.ndarray  # by cell
    strength: np.ndarray  # by cell: its current for a stimulus of 1

    def currents(self, stimulus: np.ndarray) -> np.ndarray:
        return self.strength * stimulus[self.channel]


def relay_model(graph: Graph, gain: np.ndarray, tonic: np.ndarray) -> Model:
    """Voltage has a floor at rest, so that no inhibition outlasts its cause."""
    return Model(graph, gain, tonic, floor=0.0)


def calibrate_relays(
    graph: Graph, electrodes: Electrodes, relays: Mapping[Layer, int], seed: int, threads: int, progress: Progress
) -> tuple[Model, np.ndarray]:
    """`relays` gives the layers in order, with the most relays for each channel. Also returns the DNs among them."""
    rng, channels = np.random.default_rng(seed), int(electrodes.channel.max()) + 1
    gain, tonic = np.full(graph.size, Model.gain, np.float32), np.full(graph.size, QUIET_TONIC, np.float32)
    brain = Simulator(relay_model(graph, gain, tonic), seed, threads, record_all=True)
    is_dn, is_relay = graph.cells.layer == Layer.descending, np.zeros(graph.size, bool)
    onward = np.where(is_dn, 1, np.log(2 + graph.synapses_onto(is_dn)))  # a relay is worth more if DNs hear it
    for depth, (layer, count) in enumerate(relays.items()):
        progress.report("calibrating", depth / len(relays))
        cells = np.setdiff1d(np.flatnonzero(graph.cells.layer == layer), electrodes.cells)
        stimuli = rng.random((_STIMULI, channels)) * (rng.random((_STIMULI, channels)) > _SILENT_SHARE)
        received = _record(brain, electrodes, stimuli, cells, _TICKS_TO_SETTLE + depth)
        for fidelity in _fidelity(np.repeat(stimuli, _TICKS_RECORDED, axis=0), received):
            best = np.argsort(-fidelity * onward[cells], kind="stable")[:count]
            is_relay[cells[best[fidelity[best] > _LEAST_FIDELITY]]] = True
        chosen = is_relay[cells]
        scale = _RELAY_SWING / received[:, chosen].std(axis=0)
        gain[cells[chosen]] = scale * graph.normalisers[cells[chosen]]
        tonic[cells[chosen]] = _RELAY_CURRENT - scale * received[:, chosen].mean(axis=0)
        brain.use(replace(brain.model, gain=gain.copy(), tonic=tonic.copy()))
    return brain.model, np.flatnonzero(is_relay & is_dn)


def _record(
    brain: Simulator, electrodes: Electrodes, stimuli: np.ndarray, cells: np.ndarray, settling: int
) -> np.ndarray:
    """The synaptic input of these cells in the last ticks of each stimulus."""
    rows = []
    for stimulus in stimuli:
        brain.inject(electrodes.cells, electrodes.currents(stimulus))
        for tick in range(settling + _TICKS_RECORDED):
            brain.step()
            if tick >= settling:
                rows.append(brain.received[cells])
    return np.array(rows, np.float32)


def _fidelity(stimuli: np.ndarray, received: np.ndarray) -> np.ndarray:
    """Channels × cells, from 0 to 1: high where a channel stands out both from noise and from the other channels."""
    directions = np.linalg.qr(stimuli - stimuli.mean(axis=0))[0].astype(np.float32)
    explained = (directions.T @ (received - received.mean(axis=0))) ** 2 / len(received)
    by_all = explained.sum(axis=0)
    noise = received.var(axis=0) - by_all + _LEAST_SPREAD**2
    return explained / (explained + noise) * np.sqrt(explained / (by_all + 1e-9))
