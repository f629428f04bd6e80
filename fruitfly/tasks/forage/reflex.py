"""The `reflex` line: senses drive named visual cells, and named DNs steer. Nothing is trained."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.pathways import AVOIDANCE, pathways_of
from fruitfly.lines.activity import Activity, Decision, Pool, Ports
from fruitfly.lines.line import Line
from fruitfly.lines.monitor import Monitor
from fruitfly.lines.options import Option, Options
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import BRAIN_CONTROLS, LineSpec
from fruitfly.sentences import Sentence, sentence
from fruitfly.tasks.forage import senses
from fruitfly.tasks.forage.environment import ForageObservation, action_of, senses_of
from fruitfly.tasks.forage.reflex_circuit import ReflexCircuit

SIGNALS = ("towards_left", "towards_right", "away_from_left", "away_from_right")
"""What the DN of each sense asks for."""
LEAST_RISE = 0.06  # a smaller one counts as none, since the other senses leak a little into every DN
_FOOD = (senses.FOOD_LEFT, senses.FOOD_RIGHT)
_OBSTACLES = (senses.OBSTACLE_LEFT, senses.OBSTACLE_RIGHT)

CAVEATS = {
    "unmeasured": (
        "In this brain, {pursuit} and {avoidance} are not known to be measured. In a generated graph these names "
        "carry no measured circuit, so how the fly plays says nothing about flies."
    ),
    "substitute": "This brain lacks {wanted}, so obstacles take {avoidance}.",
    "leak": (
        "In this brain, food also drives the obstacle DN, {dn}, by {leak}. A rise over {least} counts as a threat, so "
        "the fly shies from its food. A lower avoidance gain shows what pursuit can do."
    ),
}


class ReflexLine(Line[ForageObservation, np.ndarray]):
    """As a control, the senses themselves take the place of the DNs."""

    def __init__(self, setup: Setup, learned: None = None) -> None:
        self._circuit, self._bypassed = ReflexCircuit(setup), bool(setup.bypass)
        self._monitor = Monitor()

    def configure(self, options: Options) -> None:
        self._gains = options["pursuit"], options["avoidance"], options["braking"]

    def start(self, seed: int, observation: ForageObservation) -> None:
        self._circuit.reset()
        self._monitor.clear()
        self._sensed, self._signals = np.zeros(len(SIGNALS)), [0.0] * len(SIGNALS)

    def act(self, observation: ForageObservation) -> np.ndarray:
        self._sensed = senses_of(observation)
        answer = self._sensed if self._bypassed else self._circuit.respond(self._sensed)
        self._signals = [min(rise, 1.0) if rise > LEAST_RISE else 0.0 for rise in answer.tolist()]
        if self._monitor.in_use:
            self._monitor.record_levels(self._circuit.graph, self._circuit.levels)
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
        self._circuit.intervene(intervention)
        self._monitor.disturb()

    def ports(self) -> Ports:
        return Ports(inputs=self._circuit.inputs.tolist(), outputs=self._circuit.outputs.tolist())

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity:
        circuit = self._circuit
        signals = zip(SIGNALS, self._signals, circuit.dn_names, strict=True)
        return replace(
            self._monitor.read(watched),
            levels=circuit.levels.copy(),
            pools={name: Pool(value=round(value, 2), cells=cells) for name, value, cells in signals},
            senses=senses.described(circuit.reaching(self._sensed), circuit.sensor_names),
        )

    def explain(self) -> Decision:
        """A DN's lift is what it adds to the turn that the fly makes."""
        pursuit, avoidance, _ = self._steering()
        towards_left, towards_right, *_ = (self._gains[0] * signal for signal in self._signals)
        turns = np.array([-towards_left, towards_right, max(avoidance, 0), min(avoidance, 0)])
        lifts = self._circuit.shared_out(turns * np.sign(pursuit + avoidance))
        return Decision(np.array(self._signals), None, lifts, labels=SIGNALS)


def caveats(graph: Graph) -> list[Sentence]:
    pursuit, avoidance = pathways_of(graph)
    rises = ReflexCircuit(Setup(graph)).steady_rises()
    leak = float(rises[np.ix_(_FOOD, _OBSTACLES)].max())
    applying = {"unmeasured": not graph.measured, "substitute": avoidance != AVOIDANCE[0], "leak": leak > LEAST_RISE}
    names = {"pursuit": str(pursuit), "avoidance": str(avoidance), "wanted": str(AVOIDANCE[0])}
    leaking = {"dn": avoidance.dn, "leak": leak, "least": LEAST_RISE}
    return [sentence(CAVEATS, key, **names, **leaking) for key, applies in applying.items() if applies]


def _gain(name: str, default: float, top: float, help: str) -> Option:
    title = f"{name.capitalize()} gain"
    return Option(name=name, title=title, help=help, default=default, bounds=(0, top), step=0.1, live=True)


REFLEX = LineSpec(
    name="reflex",
    title="wiring alone",
    about=(
        "reflex has nothing trained. Food drives that side's LC9, and the fly turns towards the more active DNp09. "
        "A second pathway turns it from obstacles. The senses, the cells, three gains and a threshold are ours."
    ),
    build=ReflexLine,
    needs=BrainKind.circuit,
    cuts_pathways=True,
    caveats=caveats,
    controls=(*BRAIN_CONTROLS, "pixels", "rewired-retuned", "mixed-sides"),
    # The defaults were chosen with the senses in place of the DNs, so they favour no graph.
    options=(
        _gain("pursuit", 1.0, 5, "The turn towards the side whose pursuit DN is more active."),
        _gain("avoidance", 8.0, 20, "The turn away from the side whose avoidance DN is more active."),
        _gain("braking", 1.3, 5, "How much that DN slows the fly."),
    ),
    fixed=True,
)
