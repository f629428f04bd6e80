"""The lines that run no brain: the rule, a fly that steers at random, and a person."""

import numpy as np

from fruitfly.lines.line import Line
from fruitfly.lines.person import PersonLine
from fruitfly.lines.spec import LineSpec
from fruitfly.tasks.forage.environment import ForageObservation, action_of
from fruitfly.tasks.forage.rule import rule_action

HOLD_STEPS = 10  # of each random action


def random_action(rng: np.random.Generator) -> np.ndarray:
    return action_of(rng.uniform(-1, 1), rng.uniform(0, 1))


class RuleLine(Line[ForageObservation, np.ndarray]):
    def act(self, observation: ForageObservation) -> np.ndarray:
        return rule_action(observation)


class RandomLine(Line[ForageObservation, np.ndarray]):
    def start(self, seed: int, observation: ForageObservation) -> None:
        self._rng = np.random.default_rng([seed, 1])

    def act(self, observation: ForageObservation) -> np.ndarray:
        return observation["last_action"] if observation["step"] % HOLD_STEPS else random_action(self._rng)


class HumanLine(PersonLine[ForageObservation, np.ndarray]):
    def act(self, observation: ForageObservation) -> np.ndarray:
        down = self.held | set(self.tapped)
        self.tapped.clear()
        return action_of(("right" in down) - ("left" in down), "forward" in down)


BASELINES = (
    LineSpec(
        name="rule",
        title="no brain",
        about="A rule turns to the food and away from near rays, and slows down before them. No brain takes part.",
        build=lambda setup, learned: RuleLine(),
    ),
    LineSpec(
        name="random",
        title="no brain",
        about="Turn and speed change by chance every ten steps, for comparison. No brain takes part.",
        build=lambda setup, learned: RandomLine(),
    ),
    LineSpec(
        name="human",
        title="you against the fly",
        about="You and the fly are offered the same food. ← and → turn, and ↑ walks. The fly is the faint one.",
        build=lambda setup, learned: HumanLine(),
        rival="reflex",
    ),
)
