"""Double DQN for decisions between options that each have a feature vector.

The value is linear and duelling: Q = a·(option - mean option) + b·(mean option).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg

from fruitfly.learning.adam import adam_state, adam_step
from fruitfly.learning.ranking import centred

_FIXED_POINT = 512  # the replay buffer holds 16-bit features


@dataclass(frozen=True)
class DqnSettings:
    dimensions: int = 384
    discount: float = 0.3
    rate: float = 0.002  # falls with the square root of updates / rate_updates
    rate_updates: int = 2_000
    batch: int = 32
    updates_per_step: int = 2
    target_every: int = 200
    capacity: int = 8_192
    remembered_options: int = 5  # of each decision: the one taken and the best others, among which targets choose
    first_epsilon: float = 1.0
    last_epsilon: float = 0.01
    epsilon_steps: int = 250  # over which the rest of ε falls by a factor of e


class Step(NamedTuple):
    options: np.ndarray  # encoded
    chosen: int
    reward: float


def whitening(sample: np.ndarray, dimensions: int) -> dict[str, np.ndarray]:
    """The directions in which options of one decision differ most. `sample` is decisions × options × features."""
    rows = centred(sample).reshape(-1, sample.shape[-1])
    unit = 1 / (rows.std(axis=0) + 1e-3)
    rows *= unit
    kept = [max(rows.shape[1] - dimensions, 0), rows.shape[1] - 1]
    variances, directions = linalg.eigh(rows.T @ rows / len(rows), subset_by_index=kept)
    projection = unit[:, None] * directions / np.sqrt(variances.clip(0) + 1)
    return {"centre": sample.mean(axis=(0, 1)), "projection": np.ascontiguousarray(projection, np.float32)}


class DoubleDqn:
    """All that it has learned is in `state` and `rng`, and changes only in `learn`."""

    def __init__(self, settings: DqnSettings, encoder: dict[str, np.ndarray], seed: int) -> None:
        self.settings, self.rng = settings, np.random.default_rng(seed)
        size, slots = encoder["projection"].shape[1] + 1, settings.capacity
        weights = self.rng.normal(0, 0.01, (2, size)).astype(np.float32)
        self.state = adam_state(weights) | {
            "centre": encoder["centre"],
            "projection": encoder["projection"],
            "target": weights.copy(),
            "steps": np.zeros((), int),
            "options": np.zeros((slots, settings.remembered_options, size), np.int16),  # less their mean; taken first
            "context": np.zeros((slots, size), np.int16),  # their mean
            "reward": np.zeros(slots, np.float32),
            "continues": np.zeros(slots, bool),  # into the next slot
            "usable": np.zeros(slots, bool),
        }

    @property
    def epsilon(self) -> float:
        first, last = self.settings.first_epsilon, self.settings.last_epsilon
        return float(last + (first - last) * np.exp(-self.state["steps"] / self.settings.epsilon_steps))

    @property
    def readout(self) -> np.ndarray:
        """Weights on the raw features that rank a decision's options as Q does."""
        return np.asarray(self.state["projection"] @ self.state["weights"][0, :-1], np.float64)

    def encode(self, features: np.ndarray) -> np.ndarray:
        return np.column_stack([(features - self.state["centre"]) @ self.state["projection"], np.ones(len(features))])

    def learn(self, episode: list[Step], lost: bool) -> float:
        """Stores an episode and replays. One that was cut short, not lost, gives no target for its last step."""
        state, settings = self.state, self.settings
        for number, (options, chosen, reward) in enumerate(episode, start=1):
            slot, context = int(state["steps"]) % settings.capacity, options.mean(axis=0)
            kept = np.resize([chosen, *np.argsort(-options @ state["weights"][0])], settings.remembered_options)
            state["options"][slot], state["context"][slot] = _fixed(options[kept] - context), _fixed(context)
            state["reward"][slot], state["continues"][slot] = reward, number < len(episode)
            state["usable"][slot] = lost or number < len(episode)
            state["steps"] += 1
        usable = np.flatnonzero(state["usable"])
        batches = self.rng.choice(usable, (settings.updates_per_step * len(episode), settings.batch))
        return float(np.mean([self._update(slots) for slots in batches]))

    def _update(self, slots: np.ndarray) -> float:
        state, settings = self.state, self.settings
        online, target, after = state["weights"], state["target"], (slots + 1) % settings.capacity
        options = _real(state["options"][after])
        best = options[np.arange(len(slots)), (options @ online[0]).argmax(axis=1)]
        future = best @ target[0] + _real(state["context"][after]) @ target[1]
        taken, context = _real(state["options"][slots, 0]), _real(state["context"][slots])
        wanted = state["reward"][slots] + settings.discount * future * state["continues"][slots]
        error = taken @ online[0] + context @ online[1] - wanted
        slope = error.clip(-1, 1)  # of the Huber loss
        rate = settings.rate / np.sqrt(1 + int(state["updates"]) / settings.rate_updates)
        adam_step(state, np.stack([slope @ taken, slope @ context]) / len(slots), float(rate))
        if state["updates"] % settings.target_every == 0:
            target[:] = online
        return float(np.mean(slope * (error - slope / 2)))


def _fixed(values: np.ndarray) -> np.ndarray:
    return np.rint(values * _FIXED_POINT).clip(-32767, 32767)


def _real(values: np.ndarray) -> np.ndarray:
    return values * np.float32(1 / _FIXED_POINT)
