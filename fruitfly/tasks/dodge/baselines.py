"""The lines that run no brain: a fly that does nothing, one that moves at random, and a person."""

import numpy as np

from fruitfly.lines.line import Line
from fruitfly.lines.person import PersonLine
from fruitfly.lines.spec import LineSpec
from fruitfly.tasks.dodge.environment import IDLE, KEYS, DodgeObservation

_HOLD_FRAMES = 10  # of each random action


class IdleLine(Line[DodgeObservation, np.ndarray]):
    def act(self, observation: DodgeObservation) -> np.ndarray:
        return IDLE


class RandomLine(Line[DodgeObservation, np.ndarray]):
    def start(self, seed: int, observation: DodgeObservation) -> None:
        self._rng = np.random.default_rng([seed, 1])

    def act(self, observation: DodgeObservation) -> np.ndarray:
        if observation["frame"] % _HOLD_FRAMES:
            return observation["last_action"]
        return self._rng.uniform(-1, 1, len(IDLE)).astype(np.float32)


class HumanLine(PersonLine[DodgeObservation, np.ndarray]):
    def act(self, observation: DodgeObservation) -> np.ndarray:
        action = IDLE.copy()
        for part, way in (KEYS[key] for key in self.held | set(self.tapped)):
            action[part] += way
        self.tapped.clear()
        return action


BASELINES = (
    LineSpec(
        name="idle",
        title="no brain",
        about="The fly stays where it starts, for comparison. No brain takes part.",
        build=lambda setup, learned: IdleLine(),
    ),
    LineSpec(
        name="random",
        title="no brain",
        about="The keys change by chance every ten frames, for comparison. No brain takes part.",
        build=lambda setup, learned: RandomLine(),
    ),
    LineSpec(
        name="human",
        title="you against the fly",
        about="You and the fly meet the same boss. Arrows move, Z or Space shoots, and Shift slows you down.",
        build=lambda setup, learned: HumanLine(),
        rival="cem",
    ),
)
