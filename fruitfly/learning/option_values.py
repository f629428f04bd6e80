"""A value function for decisions between options that each have a feature vector.

It is linear and duelling: Q = a·(option - mean option) + b·(mean option).
"""

from typing import NamedTuple

import numpy as np

from fruitfly.learning.dqn import State, Step

_FIXED_POINT = 512  # the replay buffer holds 16-bit features


class OptionValues(NamedTuple):
    """The weights are the rows a and b. A step sees options × features."""

    features: int
    remembered: int  # options of each decision: the one taken and the best others, among which targets choose

    def first_weights(self, rng: np.random.Generator) -> np.ndarray:
        return rng.normal(0, 0.01, (2, self.features)).astype(np.float32)

    def empty_buffer(self, capacity: int) -> State:
        return {
            "options": np.zeros((capacity, self.remembered, self.features), np.int16),  # less their mean; taken first
            "context": np.zeros((capacity, self.features), np.int16),  # their mean
        }

    def store(self, state: State, slot: int, step: Step) -> None:
        options, context = step.seen, step.seen.mean(axis=0)
        kept = np.resize([step.chosen, *np.argsort(-options @ state["weights"][0])], self.remembered)
        state["options"][slot], state["context"][slot] = _fixed(options[kept] - context), _fixed(context)

    def taken(self, state: State, slots: np.ndarray) -> np.ndarray:
        return np.zeros_like(slots)

    def best(self, weights: np.ndarray, state: State, slots: np.ndarray) -> np.ndarray:
        return (_real(state["options"][slots]) @ weights[0]).argmax(axis=1)

    def value(self, weights: np.ndarray, state: State, slots: np.ndarray, choices: np.ndarray) -> np.ndarray:
        return _real(state["options"][slots, choices]) @ weights[0] + _real(state["context"][slots]) @ weights[1]

    def gradient(self, state: State, slots: np.ndarray, slope: np.ndarray) -> np.ndarray:
        return np.stack([slope @ _real(state["options"][slots, 0]), slope @ _real(state["context"][slots])])


def _fixed(values: np.ndarray) -> np.ndarray:
    return np.rint(values * _FIXED_POINT).clip(-32767, 32767)


def _real(values: np.ndarray) -> np.ndarray:
    return values * np.float32(1 / _FIXED_POINT)
