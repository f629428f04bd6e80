"""A value function for a fixed set of actions: features → one hidden layer of tanh units → a value for each."""

from typing import NamedTuple

import numpy as np

from fruitfly.learning.dqn import State, Step


class ActionValues(NamedTuple):
    """The weights have a row for each hidden unit: those into it, then those out of it.

    There are no biases, so give it a feature that is always 1.
    """

    features: int
    hidden: int
    actions: int

    def of(self, weights: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """(..., features) to (..., actions)."""
        into, out = self._layers(weights)
        return np.tanh(seen @ into.T) @ out

    def sensitivity(self, weights: np.ndarray, seen: np.ndarray, mixture: np.ndarray) -> np.ndarray:
        """The gradient, by each feature, of a mixture of the values."""
        into, out = self._layers(weights)
        return (out @ mixture * (1 - np.tanh(into @ seen) ** 2)) @ into

    def first_weights(self, rng: np.random.Generator) -> np.ndarray:
        into = rng.normal(0, self.features**-0.5, (self.hidden, self.features))
        return np.hstack([into, rng.normal(0, 0.01, (self.hidden, self.actions))]).astype(np.float32)

    def empty_buffer(self, capacity: int) -> State:
        return {"seen": np.zeros((capacity, self.features), np.float32), "action": np.zeros(capacity, np.uint8)}

    def store(self, state: State, slot: int, step: Step) -> None:
        state["seen"][slot], state["action"][slot] = step.seen, step.chosen

    def taken(self, state: State, slots: np.ndarray) -> np.ndarray:
        return state["action"][slots]

    def best(self, weights: np.ndarray, state: State, slots: np.ndarray) -> np.ndarray:
        return self.of(weights, state["seen"][slots]).argmax(axis=1)

    def value(self, weights: np.ndarray, state: State, slots: np.ndarray, choices: np.ndarray) -> np.ndarray:
        return self.of(weights, state["seen"][slots])[np.arange(len(slots)), choices]

    def gradient(self, state: State, slots: np.ndarray, slope: np.ndarray) -> np.ndarray:
        (into, out), seen = self._layers(state["weights"]), state["seen"][slots]
        hidden = np.tanh(seen @ into.T)
        by_value = np.eye(self.actions, dtype=np.float32)[self.taken(state, slots)] * slope[:, None]
        by_hidden = by_value @ out.T * (1 - hidden**2)
        return np.hstack([by_hidden.T @ seen, hidden.T @ by_value])

    def _layers(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return weights[:, : self.features], weights[:, self.features :]
