"""The `cem` line: engineered senses drive a circuit of rate units, and a small evolved readout reads its DNs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.activity import Activity, Decision, Sense, strongest_lifts
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line
from fruitfly.lines.monitor import Monitor
from fruitfly.lines.options import Option
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS, Curve, LineSpec
from fruitfly.tasks.dodge import senses
from fruitfly.tasks.dodge.controller import HIDDEN, Controller, respond_to
from fruitfly.tasks.dodge.environment import IDLE, DodgeObservation
from fruitfly.tasks.dodge.evolution import refit, train
from fruitfly.tasks.dodge.pools import key_pools
from fruitfly.tasks.dodge.sky import BULLET, FOCUS, Sky


class CemLine(Line[DodgeObservation, np.ndarray]):
    def __init__(self, setup: Setup, learned: Learned) -> None:
        self._graph, self.controller, self._monitor = setup.graph, Controller.of(setup), Monitor()
        self._scratch = Sky.empty(np.empty(0, BULLET))
        self._weights, self._in_use = learned.arrays["weights"], np.empty(0)
        if shuffler := setup.shuffler():
            self._weights = self._weights.copy()
            shuffler.shuffle(self._weights[: self.controller.first[..., 0].size].reshape(HIDDEN, -1), axis=1)

    def improve(self, learned: Learned) -> bool:
        self._weights = learned.arrays["weights"]
        return True

    def start(self, seed: int, observation: DodgeObservation) -> None:
        self.controller.units.reset()
        self._monitor.clear()
        self._action = IDLE

    def act(self, observation: DodgeObservation) -> np.ndarray:
        if (weights := self._weights) is not self._in_use:
            self.controller.use(weights)
            self._in_use = weights
        respond_to(self.controller, self._scratch, observation["fly"], observation["bullets"][: observation["count"]])
        if self._monitor.in_use:
            self._monitor.record_levels(self._graph, self._levels)
        self._action = self._scratch.actions[:, 0].copy()
        return self._action

    def intervene(self, intervention: Intervention) -> None:
        self.controller.intervene(intervention)
        self._monitor.disturb()

    @property
    def _levels(self) -> np.ndarray:
        return self.controller.units.h[:, 0]

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity:
        return replace(
            self._monitor.read(watched),
            levels=self._levels.copy(),
            pools=key_pools(self._action),
            senses=self._senses(),
        )

    def _senses(self) -> list[Sense]:
        """As they reach the cells of each type."""
        controller, extract = self.controller, self._graph.extract
        assert extract
        reaching = np.where(np.isnan(controller.covered), controller.senses[controller.channels, 0], controller.covered)
        return [
            Sense(
                name=name, cells=cells, value=round(float(reaching[controller.channels % senses.COUNT == k].mean()), 2)
            )
            for k, (name, cells) in enumerate(zip(senses.NAMES, extract.input_types, strict=True))
        ]

    def explain(self) -> Decision:
        """A DN's lift is how much of this frame's move, in its own direction, would be lost without that DN."""
        controller, pools = self.controller, key_pools(self._action)
        features, first, second = controller.features[:, 0], controller.first[..., 0], controller.second[:FOCUS, :, 0]
        without_each = np.tanh((features * (1 - np.eye(len(features)))) @ first.T) @ second.T
        move = self._action[:FOCUS]
        lifts = (move - without_each) @ move / max(float(np.hypot(*move)), 1e-6)
        strongest = strongest_lifts(controller.outputs, lifts, len(lifts))
        return Decision(np.array([pool.value for pool in pools.values()]), None, strongest, labels=tuple(pools))


CEM = LineSpec(
    name="cem",
    title="a circuit dodges",
    about=(
        "cem: ordinary code computes the senses and chooses which cells they drive. The circuit's wiring is fixed, and "
        "only a small readout of its DNs is trained. No rule steers the fly."
    ),
    build=CemLine,
    needs=BrainKind.circuit,
    controls=READOUT_CONTROLS,
    options=(
        Option(
            name="senses",
            title="Senses",
            help="8 gives a sense to each input type; 32 splits each into four, one for a cell.",
            default=8,
            choices=tuple(senses.REACHES),
        ),
        Option(
            name="hebbian",
            title="Hebbian synapses",
            help="During a game, a synapse grows between cells that are active together.",
            default=False,
        ),
        Option(name="generations", title="Generations", help="How long cem trains.", default=200, bounds=(1, 5_000)),
    ),
    train=train,
    refit=refit,
    curve=Curve(x="generation", y="unhit", says="The share of practice games with no hit, by generation."),
)
