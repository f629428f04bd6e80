"""Double DQN (van Hasselt et al. 2016) with a replay buffer, Huber loss and Adam, for any value function."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from fruitfly.learning.adam import adam_state, adam_step

State = dict[str, np.ndarray]


@dataclass(frozen=True)
class DqnSettings:
    dimensions: int  # of what the value function sees
    discount: float
    rate: float  # falls with the square root of updates / rate_updates
    rate_updates: int
    batch: int
    updates_per_step: int
    target_every: int
    capacity: int
    first_epsilon: float
    last_epsilon: float
    epsilon_steps: int  # over which the rest of ε falls by a factor of e


class Step(NamedTuple):
    seen: np.ndarray  # encoded
    chosen: int
    reward: float


class Values(Protocol):
    """A value function, and how it keeps a decision in the replay buffer. Its arrays live in the learner's state."""

    def first_weights(self, rng: np.random.Generator) -> np.ndarray: ...

    def empty_buffer(self, capacity: int) -> State: ...

    def store(self, state: State, slot: int, step: Step) -> None: ...

    def taken(self, state: State, slots: np.ndarray) -> np.ndarray:
        """The choice that was made at each."""

    def best(self, weights: np.ndarray, state: State, slots: np.ndarray) -> np.ndarray: ...

    def value(self, weights: np.ndarray, state: State, slots: np.ndarray, choices: np.ndarray) -> np.ndarray: ...

    def gradient(self, state: State, slots: np.ndarray, slope: np.ndarray) -> np.ndarray:
        """Of the sum of slope × the value of what was taken, by state["weights"]."""


class DoubleDqn:
    """All that it has learned is in `state` and `rng`."""

    def __init__(self, settings: DqnSettings, values: Values, seed: int) -> None:
        self.settings, self._values, self.rng = settings, values, np.random.default_rng(seed)
        weights, slots = values.first_weights(self.rng), settings.capacity
        self.state = adam_state(weights) | values.empty_buffer(slots)
        self.state |= {
            "target": weights.copy(),
            "steps": np.zeros((), int),
            "reward": np.zeros(slots, np.float32),
            "continues": np.zeros(slots, bool),  # into the next slot
            "usable": np.zeros(slots, bool),  # whether it is known what came of it
        }

    @property
    def epsilon(self) -> float:
        first, last = self.settings.first_epsilon, self.settings.last_epsilon
        return float(last + (first - last) * np.exp(-self.state["steps"] / self.settings.epsilon_steps))

    def remember(self, step: Step, follows: bool, lost: bool = False) -> None:
        """`follows` if it comes straight after the last. A step that nothing follows has no target, unless `lost`."""
        state, slot = self.state, int(self.state["steps"]) % self.settings.capacity
        self._values.store(state, slot, step)
        state["reward"][slot], state["continues"][slot], state["usable"][slot] = step.reward, False, lost
        if follows:
            state["continues"][slot - 1] = state["usable"][slot - 1] = True
        state["steps"] += 1

    def replay(self, steps: int = 1) -> float:
        """The updates that are due for this many steps. Returns their mean loss."""
        usable, settings = np.flatnonzero(self.state["usable"]), self.settings
        batches = self.rng.choice(usable, (settings.updates_per_step * steps, settings.batch))
        return float(np.mean([self._update(slots) for slots in batches]))

    def learn(self, episode: list[Step], lost: bool) -> float:
        """A whole episode at once."""
        for number, step in enumerate(episode, start=1):
            self.remember(step, follows=number > 1, lost=lost and number == len(episode))
        return self.replay(len(episode))

    def _update(self, slots: np.ndarray) -> float:
        state, settings, values = self.state, self.settings, self._values
        online, target, after = state["weights"], state["target"], (slots + 1) % settings.capacity
        future = values.value(target, state, after, values.best(online, state, after))
        wanted = state["reward"][slots] + settings.discount * future * state["continues"][slots]
        error = values.value(online, state, slots, values.taken(state, slots)) - wanted
        slope = error.clip(-1, 1)  # of the Huber loss
        rate = settings.rate / np.sqrt(1 + int(state["updates"]) / settings.rate_updates)
        adam_step(state, values.gradient(state, slots, slope) / len(slots), float(rate))
        if state["updates"] % settings.target_every == 0:
            target[:] = online
        return float(np.mean(slope * (error - slope / 2)))
