"""What the lines share that take one glance every few steps, and hold the action that a linear readout gives for it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.lines.activity import Activity, Decision, Pool
from fruitfly.lines.film import Playback
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line, Observation
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import BrainVision, Calibration, Shape, Vision, make_vision


class Look(NamedTuple):
    picture: np.ndarray
    features: np.ndarray
    weights: np.ndarray
    values: np.ndarray


def readout_inputs(vision: Vision, pictures: np.ndarray) -> np.ndarray:
    """The DNs' resting input serves the readout as a bias. A control with no brain is given one."""
    features = vision.features(pictures)
    return np.column_stack([features, np.ones(len(features), np.float32)]) if vision.bypasses_brain else features


class LookingLine(Line[Observation, np.ndarray]):
    """It remembers nothing, so it can play many games at once. What it keeps of a look is only for those who watch."""

    shape: ClassVar[Shape]
    steps_a_look: ClassVar[int]

    def __init__(self, setup: Setup, learned: Learned) -> None:
        self._weights = setup.shuffled_if_asked(learned.arrays["weights"])
        self.vision = make_vision(setup.graph, Calibration.within(learned), self.shape, setup.threads)
        self._playback = Playback(self.vision) if isinstance(self.vision, BrainVision) else None
        self._of_nothing: np.ndarray | None = None  # the features of a dark picture, once they have been needed

    @abstractmethod
    def picture(self, observation: Observation) -> np.ndarray: ...

    @abstractmethod
    def held(self, observation: Observation) -> tuple[int, np.ndarray]:
        """The steps played so far, and the last action."""

    @abstractmethod
    def actions(self, values: np.ndarray) -> Sequence[np.ndarray] | np.ndarray:
        """One for each row of the readout's values."""

    @abstractmethod
    def pools(self, action: np.ndarray) -> dict[str, Pool]: ...

    @abstractmethod
    def decision(self, values: np.ndarray) -> tuple[Decision, np.ndarray]:
        """With no lifts yet; and the mixture of values that the lifts are to explain."""

    def improve(self, learned: Learned) -> bool:
        self._weights = learned.arrays["weights"]
        return True

    def start(self, seed: int, observation: Observation) -> None:
        self._look: Look | None = None
        self._latest = observation

    def feedback(self, observation: Observation, reward: float, terminated: bool) -> None:
        self._latest = observation

    def act(self, observation: Observation) -> np.ndarray:
        return self.act_in_each([observation])[0]

    def act_in_each(self, observations: Sequence[Observation]) -> list[np.ndarray]:
        held = [self.held(observation) for observation in observations]
        actions = [action for _, action in held]
        if looking := [k for k, (steps, _) in enumerate(held) if steps % self.steps_a_look == 0]:
            pictures, weights = np.array([self.picture(observations[k]) for k in looking]), self._weights
            features = readout_inputs(self.vision, pictures)
            values = np.array([row @ weights for row in features])  # one by one, to round alike in any company
            self._look = Look(pictures[0], features[0], weights, values[0])
            for k, action in zip(looking, self.actions(values), strict=True):
                actions[k] = action
        return actions

    def intervene(self, intervention: Intervention) -> None:
        self.vision.intervene(intervention)
        self._of_nothing = None

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        """The ticks of a glance are spread over the steps for which its action is held."""
        if not self._playback:
            return None
        steps, action = self.held(self._latest)
        steps_held = (steps - 1) % self.steps_a_look + 1 if self._look else 0
        picture = self._look.picture if self._look else self.picture(self._latest)
        tick = self._playback.ticks * steps_held // self.steps_a_look
        activity = self._playback.show(picture, tick, watched, sampled)
        return activity and replace(activity, pools=self.pools(action))

    def explain(self) -> Decision | None:
        """A DN's lift is what its departure from a look at nothing adds to the choice."""
        if not self._look or not isinstance(self.vision, BrainVision):
            return None
        picture, features, weights, values = self._look
        decision, mixture = self.decision(values)
        if self._of_nothing is None:
            self._of_nothing = self.vision.features(0 * picture)
        lifts = self.vision.lifts((features - self._of_nothing) * (weights @ mixture))
        return decision._replace(lifts=lifts, pictures=picture[None])
