"""The `reflex` line: senses drive named visual cells, and named DNs steer. Nothing is trained."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fruitfly.brain import rate
from fruitfly.brain.model import Intervention
from fruitfly.brain.rate import RateUnits
from fruitfly.brain.simd import WIDTH, store
from fruitfly.compiled import kernel
from fruitfly.connectome.cells import Layer
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.pathways import AVOIDANCE, by_side, pathways_of
from fruitfly.lines.activity import Activity, Decision, Pool, Ports
from fruitfly.lines.line import Line
from fruitfly.lines.monitor import Monitor
from fruitfly.lines.options import Option, Options
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import BRAIN_CONTROLS, LineSpec
from fruitfly.sentences import Sentence, sentence
from fruitfly.tasks.forage import senses
from fruitfly.tasks.forage.environment import ForageObservation, action_of, senses_of

SIGNALS = ("towards_left", "towards_right", "away_from_left", "away_from_right")
"""What the DN of each sense asks for."""
_RESTING_DRIVE = -1.0  # of an input cell that senses nothing; a full sense drives it with 1
_SETTLING_STEPS = 60

CAVEATS = {
    "unmeasured": (
        "In this brain, {pursuit} and {avoidance} are not known to be measured. In a generated graph these names "
        "carry no measured circuit, so how the fly plays says nothing about flies."
    ),
    "substitute": "This brain lacks {wanted}, so obstacles take {avoidance}.",
}


@kernel
def _step(units: RateUnits, inputs: np.ndarray, reaching: np.ndarray) -> None:
    for k, cell in enumerate(inputs):
        store(units.drive, cell * WIDTH, _RESTING_DRIVE + 2 * reaching[k])
    rate.step(units)


class Pathways:
    """The circuit between the four senses and their four DNs."""

    def __init__(self, graph: Graph, shuffler: np.random.Generator | None) -> None:
        self.graph, self.units, named = graph, RateUnits.of(graph), pathways_of(graph)
        driven = [np.intersect1d(side, graph.sensory) for sensor, _ in named for side in by_side(graph, sensor)]
        read = [side for _, dn in named for side in by_side(graph, dn)]
        if shuffler:
            read = list(shuffler.choice(np.flatnonzero(graph.cells.layer == Layer.descending), (len(read), 1), False))
        self.sensor_names, self.dn_names = senses.group_names(graph, driven), senses.group_names(graph, read)
        self.inputs, self._sense_of = senses.joined(driven)
        self.outputs, signal_of = senses.joined(read)
        self._averaging = np.eye(len(read))[signal_of] / np.bincount(signal_of)
        self.units.drive[graph.sensory] = _RESTING_DRIVE
        self.intervene(Intervention())

    @property
    def levels(self) -> np.ndarray:
        return self.units.h[:, 0]

    def intervene(self, intervention: Intervention) -> None:
        """Rest is found again under a lesion: a silenced cell, at h = 0, would otherwise pass for an excited one."""
        before = self.units.h.copy()
        self.units.reset()
        self.units.intervene(Intervention(silenced=intervention.silenced))
        for _ in range(_SETTLING_STEPS):
            _step(self.units, self.inputs, np.zeros(len(self.inputs)))
        self._rest, self.units.h[:] = self.units.h.copy(), before
        self._resting_outputs = self._rest[self.outputs, 0]
        self.units.intervene(intervention)
        self._uncovered = ~np.isin(self.inputs, intervention.covered)

    def reset(self) -> None:
        self.units.h[:] = self._rest

    def respond(self, sensed: np.ndarray) -> np.ndarray:
        """One step. Returns how far each DN has risen above its rest."""
        _step(self.units, self.inputs, sensed[self._sense_of] * self._uncovered)
        return (self.levels[self.outputs] - self._resting_outputs) @ self._averaging

    def shared_out(self, by_signal: np.ndarray) -> dict[int, float]:
        """Among the cells of each DN's type."""
        return dict(zip(self.outputs.tolist(), (self._averaging @ by_signal).tolist(), strict=True))

    def reaching(self, sensed: np.ndarray) -> np.ndarray:
        """Each sense, less the share of its cells that are covered."""
        return sensed * senses.mean_by_sense(self._uncovered, self._sense_of)


class ReflexLine(Line[ForageObservation, np.ndarray]):
    """As a control, the senses themselves take the place of the DNs."""

    def __init__(self, setup: Setup, learned: None = None) -> None:
        self._pathways, self._bypassed = Pathways(setup.graph, setup.shuffler()), bool(setup.bypass)
        self._monitor = Monitor()

    def configure(self, options: Options) -> None:
        self._gains = options["pursuit"], options["avoidance"], options["braking"]

    def start(self, seed: int, observation: ForageObservation) -> None:
        self._pathways.reset()
        self._monitor.clear()
        self._sensed, self._signals = np.zeros(len(SIGNALS)), [0.0] * len(SIGNALS)

    def act(self, observation: ForageObservation) -> np.ndarray:
        self._sensed = senses_of(observation)
        answer = self._sensed if self._bypassed else self._pathways.respond(self._sensed)
        self._signals = [min(max(signal, 0.0), 1.0) for signal in answer.tolist()]
        if self._monitor.in_use:
            self._monitor.record_levels(self._pathways.graph, self._pathways.levels)
        pursuit, avoidance, speed = self._steering()
        return action_of(pursuit + avoidance, speed)

    def _steering(self) -> tuple[float, float, float]:
        """The turn towards the food, the turn away from an obstacle, and the speed."""
        towards_left, towards_right, away_from_left, away_from_right = self._signals
        pursuit, avoidance, braking = self._gains
        threat = max(away_from_left, away_from_right)
        away = 1 if away_from_left > away_from_right else -1
        return pursuit * (towards_right - towards_left), avoidance * threat * away, 1 - braking * threat

    def intervene(self, intervention: Intervention) -> None:
        self._pathways.intervene(intervention)
        self._monitor.disturb()

    def ports(self) -> Ports:
        return Ports(inputs=self._pathways.inputs.tolist(), outputs=self._pathways.outputs.tolist())

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity:
        pathways = self._pathways
        signals = zip(SIGNALS, self._signals, pathways.dn_names, strict=True)
        return replace(
            self._monitor.read(watched),
            levels=pathways.levels.copy(),
            pools={name: Pool(value=round(value, 2), cells=cells) for name, value, cells in signals},
            senses=senses.described(pathways.reaching(self._sensed), pathways.sensor_names),
        )

    def explain(self) -> Decision:
        """A DN's lift is what it adds to the turn that the fly makes."""
        pursuit, avoidance, _ = self._steering()
        towards_left, towards_right, *_ = (self._gains[0] * signal for signal in self._signals)
        turns = np.array([-towards_left, towards_right, max(avoidance, 0), min(avoidance, 0)])
        lifts = self._pathways.shared_out(turns * np.sign(pursuit + avoidance))
        return Decision(np.array(self._signals), None, lifts, labels=SIGNALS)


def caveats(graph: Graph) -> list[Sentence]:
    pursuit, avoidance = pathways_of(graph)
    applying = {"unmeasured": not graph.measured, "substitute": avoidance != AVOIDANCE[0]}
    names = {"pursuit": str(pursuit), "avoidance": str(avoidance), "wanted": str(AVOIDANCE[0])}
    return [sentence(CAVEATS, key, **names) for key, applies in applying.items() if applies]


def _gain(name: str, default: float, top: float, help: str) -> Option:
    title = f"{name.capitalize()} gain"
    return Option(name=name, title=title, help=help, default=default, bounds=(0, top), step=0.1, live=True)


REFLEX = LineSpec(
    name="reflex",
    title="wiring alone",
    about=(
        "reflex has nothing trained. Food drives that side's LC9, and the fly turns towards the more active DNp09. "
        "A second pathway turns it from obstacles. The senses, the choice of cells and three gains are ours."
    ),
    build=ReflexLine,
    needs=BrainKind.circuit,
    cuts_pathways=True,
    caveats=caveats,
    controls=(*BRAIN_CONTROLS, "pixels"),
    # The defaults play best with the senses in place of the DNs, so they favour no graph.
    options=(
        _gain("pursuit", 1.0, 5, "The turn towards the side whose pursuit DN is more active."),
        _gain("avoidance", 8.0, 20, "The turn away from the side whose avoidance DN is more active."),
        _gain("braking", 1.3, 5, "How much that DN slows the fly."),
    ),
    fixed=True,
)
