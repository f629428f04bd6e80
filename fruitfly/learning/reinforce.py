"""A three-factor rule, activity × action × (reward - baseline): REINFORCE on a linear softmax policy."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from scipy.special import softmax

from fruitfly.learning.adam import adam_state, adam_step


@dataclass(frozen=True)
class ReinforceSettings:
    rate: float = 0.003
    discount: float = 0.97  # a tick
    baseline_rate: float = 0.1  # an episode


class Reinforce:
    """All that it has learned is in `state` and `rng`, and changes only in `learn`."""

    def __init__(self, settings: ReinforceSettings, inputs: int, actions: int, seed: int) -> None:
        self.settings, self.rng = settings, np.random.default_rng(seed)
        weights = self.rng.normal(0, 0.01, (actions, inputs)).astype(np.float32)
        self.state = adam_state(weights) | {"baseline": np.zeros(())}

    def act(self, activity: np.ndarray, explorer: np.random.Generator | None) -> int:
        """Samples the policy, or without an `explorer` takes its likeliest action."""
        logits = self.state["weights"] @ activity
        return int(np.argmax(logits + explorer.gumbel(size=len(logits)) if explorer else logits))

    def learn(self, activity: np.ndarray, actions: np.ndarray, rewards: np.ndarray) -> float:
        """From one episode, by tick. Returns the loss."""
        discount = self.settings.discount
        returns = np.array([*accumulate(rewards[::-1], lambda later, now: now + discount * later)])[::-1]
        if not self.state["updates"]:
            self.state["baseline"][...] = returns.mean()
        advantage = returns - self.state["baseline"]
        self.state["baseline"] += self.settings.baseline_rate * advantage.mean()
        policy = softmax(activity @ self.state["weights"].T, axis=1)
        taken = np.eye(policy.shape[1])[actions]
        adam_step(self.state, ((policy - taken) * advantage[:, None]).T @ activity / len(actions), self.settings.rate)
        return float(-np.mean(advantage * np.log((policy * taken).sum(axis=1) + 1e-12)))
