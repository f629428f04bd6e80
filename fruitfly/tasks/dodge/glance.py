"""The `glance` line: every third frame the whole brain takes one look, and a linear readout of its DNs picks a move."""

import numpy as np

from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.activity import Decision, Pool
from fruitfly.lines.looking import LookingLine
from fruitfly.lines.spec import READOUT_CONTROLS, Curve, LineSpec
from fruitfly.lines.vision import READOUT, examples_option
from fruitfly.tasks.dodge.environment import DodgeObservation
from fruitfly.tasks.dodge.imitation import refit, train
from fruitfly.tasks.dodge.pictures import VIEW_SHAPE, view
from fruitfly.tasks.dodge.pools import key_pools
from fruitfly.tasks.dodge.teacher import MOVE_FRAMES, MOVE_NAMES, SHOOT, actions_for


class GlanceLine(LookingLine[DodgeObservation]):
    shape, steps_a_look = VIEW_SHAPE, MOVE_FRAMES

    def picture(self, observation: DodgeObservation) -> np.ndarray:
        return view(observation["fly"], observation["bullets"][: observation["count"]])

    def held(self, observation: DodgeObservation) -> tuple[int, np.ndarray]:
        return observation["frame"], observation["last_action"]

    def actions(self, values: np.ndarray) -> np.ndarray:
        return actions_for(values)

    def pools(self, action: np.ndarray) -> dict[str, Pool]:
        return key_pools(action)

    def decision(self, values: np.ndarray) -> tuple[Decision, np.ndarray]:
        chosen = int(values[:SHOOT].argmax())
        return Decision(values[:SHOOT], chosen, {}, labels=MOVE_NAMES), np.eye(len(values))[chosen]


GLANCE = LineSpec(
    name="glance",
    title="the whole brain looks",
    about=(
        "glance reads the DNs' {readout} through one trained linear readout. Ordinary code crops the view around the "
        "fly, resets the brain for each look and holds the keys for three frames."
    ),
    build=GlanceLine,
    needs=BrainKind.whole,
    controls=READOUT_CONTROLS,
    options=(READOUT, examples_option(40_800)),
    train=train,
    refit=refit,
    games_at_once=WIDTH,
    curve=Curve(x="examples", y="r2", says="How well the readout values moves in unseen games (R²), by examples."),
)
