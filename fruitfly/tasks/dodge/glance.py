"""The `glance` line: every third frame the whole brain takes one look, and a linear readout of its DNs picks a move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.activity import Activity, Decision
from fruitfly.lines.film import Playback
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS, Curve, LineSpec
from fruitfly.lines.vision import READOUT, BrainVision, Calibration, examples_option, make_vision
from fruitfly.tasks.dodge.environment import DodgeObservation
from fruitfly.tasks.dodge.imitation import readout_inputs, refit, train
from fruitfly.tasks.dodge.pictures import VIEW_SHAPE, view
from fruitfly.tasks.dodge.pools import key_pools
from fruitfly.tasks.dodge.teacher import MOVE_FRAMES, MOVE_NAMES, SHOOT, actions_for


class _Look(NamedTuple):
    picture: np.ndarray
    features: np.ndarray
    weights: np.ndarray
    values: np.ndarray


class GlanceLine(Line[DodgeObservation, np.ndarray]):
    """Between looks it holds its keys. What it keeps of the last look is only for those who watch."""

    def __init__(self, setup: Setup, learned: Learned) -> None:
        self._weights = setup.shuffled_if_asked(learned.arrays["weights"])
        self.vision = make_vision(setup.graph, Calibration.within(learned), VIEW_SHAPE, setup.threads)
        self._playback = Playback(self.vision) if isinstance(self.vision, BrainVision) else None

    def improve(self, learned: Learned) -> bool:
        self._weights = learned.arrays["weights"]
        return True

    def start(self, seed: int, observation: DodgeObservation) -> None:
        self._look: _Look | None = None
        self._latest = observation

    def feedback(self, observation: DodgeObservation, reward: float, terminated: bool) -> None:
        self._latest = observation

    def act(self, observation: DodgeObservation) -> np.ndarray:
        return self.act_in_each([observation])[0]

    def act_in_each(self, observations: Sequence[DodgeObservation]) -> list[np.ndarray]:
        actions = [observation["last_action"] for observation in observations]
        if looking := [k for k, observation in enumerate(observations) if observation["frame"] % MOVE_FRAMES == 0]:
            pictures, weights = np.array([_picture(observations[k]) for k in looking]), self._weights
            features = readout_inputs(self.vision, pictures)
            values = np.array([row @ weights for row in features])  # one by one, to round alike in any company
            self._look = _Look(pictures[0], features[0], weights, values[0])
            for k, action in zip(looking, actions_for(values), strict=True):
                actions[k] = action
        return actions

    def intervene(self, intervention: Intervention) -> None:
        self.vision.intervene(intervention)
        if self._playback:
            self._playback.film = None

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        """The ticks of a glance are spread over the frames for which its move is held."""
        if not self._playback:
            return None
        frames_held = (self._latest["frame"] - 1) % MOVE_FRAMES + 1 if self._look else 0
        picture = self._look.picture if self._look else _picture(self._latest)
        activity = self._playback.show(picture, self._playback.ticks * frames_held // MOVE_FRAMES, watched, sampled)
        return activity and replace(activity, pools=key_pools(self._latest["last_action"]))

    def explain(self) -> Decision | None:
        """A DN's lift is what its departure from a look at an empty sky adds to the chosen move."""
        if not self._look or not isinstance(self.vision, BrainVision):
            return None
        picture, features, weights, values = self._look
        chosen = int(values[:SHOOT].argmax())
        lifts = self.vision.lifts((features - self.vision.features(0 * picture)) * weights[:, chosen])
        return Decision(values[:SHOOT], chosen, lifts, picture[None], MOVE_NAMES)


def _picture(observation: DodgeObservation) -> np.ndarray:
    return view(observation["fly"], observation["bullets"][: observation["count"]])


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
