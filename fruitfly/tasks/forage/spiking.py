"""Senses → the whole spiking brain → traces of its DNs' spikes: what `imitation` and `dqn` read.

The brain is reset as a game starts, and never during one.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.relays import Electrodes, calibrate_relays, relay_model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.cells import LEFT, RIGHT, Layer
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.pathways import by_side
from fruitfly.errors import FruitFlyError
from fruitfly.learning.random_features import random_features, random_mixing
from fruitfly.lines.activity import Activity, Ports, strongest_lifts
from fruitfly.lines.learned import Learned
from fruitfly.lines.monitor import Monitor
from fruitfly.lines.options import Option
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS
from fruitfly.progress import Progress
from fruitfly.tasks.forage import senses

CONTROLS = (*READOUT_CONTROLS, "stimulated-cells")
SENSE = Option(
    name="sense",
    title="Sense",
    help="Where the senses enter: as currents into LC10a, LPLC2 and LC4, or as light on the photoreceptors.",
    default="currents",
    choices=("currents", "light"),
)
FOOD_TYPES, OBSTACLE_TYPES = ("LC10a",), ("LPLC2", "LC4")
_STRENGTHS = (0.7, 2.0)  # they differ from cell to cell, so that a group's rate follows its sense smoothly
_DNS_A_SENSE = 40
_RELAYS = {
    "currents": {Layer.projection: 40, Layer.central: 40, Layer.descending: _DNS_A_SENSE},
    "light": {
        Layer.lamina: 300,
        Layer.medulla: 600,
        Layer.lobula: 300,
        Layer.projection: 120,
        Layer.central: 60,
        Layer.descending: _DNS_A_SENSE,
    },
}
_RETAINED = np.array([[0.0], [0.6]], np.float32)  # by each trace, a tick: the first is the spikes themselves


class Reading(Protocol):
    def start(self, seed: int) -> None: ...

    def read(self, sensed: np.ndarray) -> np.ndarray:
        """One tick. Returns the features, in a new array."""

    def intervene(self, intervention: Intervention) -> None: ...


class BareReading:
    """A control with no brain: the senses themselves, or random features of them."""

    def __init__(self, mixing: np.ndarray | None) -> None:
        self._mixing = mixing

    def start(self, seed: int) -> None:
        """It has no state."""

    def read(self, sensed: np.ndarray) -> np.ndarray:
        return sensed if self._mixing is None else random_features(sensed, self._mixing)

    def intervene(self, intervention: Intervention) -> None:
        """There is no brain to operate on."""


class WithBias(NamedTuple):
    """The DNs' resting spikes serve a readout as its bias. A control that reads no DN is given one."""

    reading: Reading

    def start(self, seed: int) -> None:
        self.reading.start(seed)

    def read(self, sensed: np.ndarray) -> np.ndarray:
        return np.append(self.reading.read(sensed), 1).astype(np.float32)

    def intervene(self, intervention: Intervention) -> None:
        self.reading.intervene(intervention)


class BrainReading:
    def __init__(self, graph: Graph, calibration: Learned, threads: int) -> None:
        arrays = calibration.arrays
        self._graph, self._monitor = graph, Monitor()
        self._brain = Simulator(relay_model(graph, arrays["gain"], arrays["tonic"]), threads=threads)
        self._electrodes = Electrodes(*(arrays[name] for name in Electrodes._fields))
        self._read_cells = arrays["read"]
        groups = [self._electrodes.cells[self._electrodes.channel == k] for k in range(len(senses.NAMES))]
        self._group_names = senses.group_names(graph, groups)
        self._lit = bool((self._electrodes.cells < graph.photoreceptors.stop).all())
        self.intervene(Intervention())
        self.start(0)

    def start(self, seed: int) -> None:
        self._brain.reset(seed)
        self._monitor.clear()
        self._traces = np.zeros((len(_RETAINED), len(self._read_cells)), np.float32)
        self._sensed, self._fired = np.zeros(len(senses.NAMES)), np.empty(0, np.int32)

    def read(self, sensed: np.ndarray) -> np.ndarray:
        self._brain.inject(self._electrodes.cells, self._electrodes.currents(sensed) * self._exposure)
        self._sensed, self._fired = sensed, self._brain.step()
        self._traces = _RETAINED * self._traces + (1 - _RETAINED) * self._brain.spiked(self._read_cells)
        if self._monitor.in_use:
            self._monitor.record(self._graph.rates(self._fired), self._brain.probe(self._monitor.watched))
        return self._traces.ravel()

    def intervene(self, intervention: Intervention) -> None:
        """A current stands for what its side's eye would report, so it is cut by the share of that eye in the dark."""
        self._brain.use(self._brain.model.under(intervention))
        self._monitor.disturb()
        cells, side = self._electrodes.cells, self._graph.cells.side
        uncovered = ~np.isin(self._graph.sensory, intervention.covered)
        eye = side[self._graph.photoreceptors]
        open_share = 1 - np.bincount(eye, ~uncovered, RIGHT + 1) / np.bincount(eye, minlength=RIGHT + 1).clip(min=1)
        self._exposure = uncovered[cells] if self._lit else open_share[side[cells]]

    def ports(self) -> Ports:
        return Ports(inputs=self._electrodes.cells.tolist(), outputs=self._read_cells.tolist())

    def activity(self, watched: Sequence[int]) -> Activity:
        cells, channel, _ = self._electrodes
        reaching, light = self._sensed[channel] * self._exposure, None
        if self._lit:
            light = np.bincount(cells, reaching, self._graph.photoreceptors.stop)
        described = senses.described(senses.mean_by_sense(reaching, channel), self._group_names)
        return replace(self._monitor.read(watched), fired=self._fired, light=light, senses=described)

    def lifts(self, by_feature: np.ndarray) -> dict[int, float]:
        return strongest_lifts(self._read_cells, by_feature.reshape(self._traces.shape).sum(axis=0))


def calibrate(setup: Setup, progress: Progress) -> Learned:
    """From random senses alone."""
    graph, seed, sense = setup.graph, setup.training_seed, setup.options[SENSE.name]
    rng = np.random.default_rng([seed, 4])
    if setup.bypass == "pixels":
        return Learned({}, {})
    if setup.bypass == "random-features":
        units = len(_RETAINED) * len(senses.NAMES) * _DNS_A_SENSE
        return Learned({}, {"mixing": random_mixing(rng.random((1_000, len(senses.NAMES))) ** 2, units, seed)})
    groups = _eye_halves(graph) if sense == "light" else projection_groups(graph)
    cells, channel = senses.joined(groups)
    electrodes = Electrodes(cells, channel, rng.uniform(*_STRENGTHS, len(cells)))
    model, read = calibrate_relays(graph, electrodes, _RELAYS[sense], seed, setup.threads, progress)
    if not len(read):
        read = np.arange(graph.size)[graph.descending][:_DNS_A_SENSE]  # no sense reaches a DN, and the fly will show it
    if setup.bypass == "stimulated-cells":
        read = np.sort(np.concatenate([rng.permutation(group)[: -(-len(read) // len(groups))] for group in groups]))
    dynamics = {"gain": np.asarray(model.gain), "tonic": np.asarray(model.tonic)}
    return Learned({}, dynamics | electrodes._asdict() | {"read": read})


def make_reading(graph: Graph, calibration: Learned, threads: int) -> Reading:
    if "read" not in calibration.arrays:
        return WithBias(BareReading(calibration.arrays.get("mixing")))
    reading = BrainReading(graph, calibration, threads)
    return reading if calibration.arrays["read"].min() >= graph.descending.start else WithBias(reading)


def projection_groups(graph: Graph) -> list[np.ndarray]:
    """The cells that each sense drives with a current."""
    groups = []
    for types in (FOOD_TYPES, OBSTACLE_TYPES):
        groups += [np.concatenate(side) for side in zip(*(by_side(graph, name) for name in types), strict=True)]
        if not all(len(group) for group in groups):
            wanted = " or ".join(types)
            raise FruitFlyError(
                f"Currents need {wanted} on both sides, and {graph.name} lacks them. Try --sense light."
            )
    return groups


def _eye_halves(graph: Graph) -> list[np.ndarray]:
    """Food lights the upper half of that side's photoreceptors, and an obstacle the lower half."""
    eyes = [np.flatnonzero(graph.cells.side[graph.photoreceptors] == side) for side in (LEFT, RIGHT)]
    if min(map(len, eyes)) < 2:
        raise FruitFlyError(f"Light needs photoreceptors on both sides, and {graph.name} lacks them.")
    lower, upper = zip(
        *(np.array_split(eye[np.argsort(graph.eye_xy[eye, 1], kind="stable")], 2) for eye in eyes), strict=True
    )
    return [*upper, *lower]
