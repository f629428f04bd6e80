"""Learns when to move on and when to stop, in a search among a few states, by the exact gradient of its reward.

In each step the searcher sees its state's features, and takes the action whose drive is furthest above its threshold:
one of three moves, or stopping, which earns that state's reward. If none is above, it waits. A drive is linear in the
features. A threshold depends on the move just made and on a clock.

Training softens that choice into a softmax. A search is then a small Markov chain, so its expected reward, and the
gradient of that, can be summed over every path with no sampling.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numba import float32
from scipy import linalg

from fruitfly.compiled import reducing_kernel
from fruitfly.learning.adam import adam_state, adam_step
from fruitfly.learning.scaling import unit_factors
from fruitfly.progress import Progress

MOVES, STOP, ACTIONS = 3, 3, 4
NO_MOVE = MOVES  # as the move just made: at the start, and after waiting

_LEVELS = 24  # of a stored feature, to a standard deviation; it has 8 bits
_DROPOUT = 0.1  # the share of the features that each part of a batch goes without, against overfitting
_DAMPING = 1.0  # directions in which the features vary less than this are learned more slowly
_BATCH, _PARTS = 64, 4  # searches for an update; threads share the parts, whose number fixes the rounding
_RATE, _THRESHOLD_RATE = 0.005, 0.06
_SAMPLE_STATES, _RIDGE, _FIRST_STOP_GAIN = 20_000, 0.03, 0.5
_UNLIKELY = 1e-5  # paths with less of a chance are left out of the gradient


class Searches(NamedTuple):
    """Search k has the states from starts[k] to starts[k + 1], and begins in the first."""

    features: np.ndarray  # (rows, features), from `Scale.stored`
    row: np.ndarray  # by state: its row of `features`, which states that look alike share
    reward: np.ndarray  # by state
    after: np.ndarray  # (states, MOVES): where each move leads, counted from the search's first state
    clock: np.ndarray  # by state: what the clock shows there at first
    starts: np.ndarray
    steps: np.ndarray  # by search: after so many it stops where it is
    phase: np.ndarray  # by search: steps already gone towards the clock's first beat


class Scale(NamedTuple):
    centre: np.ndarray
    unit: np.ndarray

    @classmethod
    def of(cls, sample: np.ndarray) -> "Scale":
        return cls(sample.mean(axis=0), unit_factors(sample.std(axis=0)))

    @property
    def limits(self) -> np.ndarray:
        """How far from its centre each feature can be stored. A policy has never seen more."""
        return 127 / _LEVELS / self.unit

    def stored(self, features: np.ndarray) -> np.ndarray:
        """Standardised, in 8 bits, with a last feature that is always 1."""
        levels = np.full((len(features), len(self.centre) + 1), _LEVELS, np.int8)
        levels[:, :-1] = np.rint((features - self.centre) * (self.unit * _LEVELS)).clip(-127, 127)
        return levels


@reducing_kernel
def _gradient(
    searches: Searches, chosen: np.ndarray, weights: np.ndarray, favour: np.ndarray, beat: int, cost: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """Of the total expected reward of the chosen searches, by `weights` and by `favour`; and that reward.

    `favour` is the exponential of minus the thresholds. The clock goes on by one every `beat` steps.
    """
    by_weights, by_favour, total = np.zeros(weights.shape, float32), np.zeros(favour.shape, float32), 0.0
    size, longest = 0, 0
    for search in chosen:
        size = max(size, searches.starts[search + 1] - searches.starts[search])
        longest = max(longest, searches.steps[search])
    odds, by_drive = np.empty((size, ACTIONS), float32), np.empty((size, ACTIONS), float32)
    value = np.empty((longest + 1, size, MOVES + 1), float32)
    chance, gain = np.empty((2, size, MOVES + 1), float32), np.empty(ACTIONS, float32)

    for search in chosen:
        first, steps, phase = searches.starts[search], searches.steps[search], searches.phase[search]
        states = searches.starts[search + 1] - first
        for state in range(states):
            row = searches.row[first + state]
            for action in range(ACTIONS):
                drive = float32(0)
                for k in range(weights.shape[1]):
                    drive += weights[action, k] * float32(searches.features[row, k])
                odds[state, action], by_drive[state, action] = np.exp(min(drive, float32(40))), 0
            for made in range(MOVES + 1):
                value[steps, state, made], chance[0, state, made] = searches.reward[first + state], 0

        # Backwards in time: what each situation is worth. Waiting has odds of 1.
        for step in range(steps - 1, -1, -1):
            for state in range(states):
                clock = searches.clock[first + state] + (step + phase) // beat
                for move in range(MOVES):
                    gain[move] = value[step + 1, searches.after[first + state, move], move] - cost
                gain[STOP] = searches.reward[first + state]
                for made in range(MOVES + 1):
                    weighted, all_odds = value[step + 1, state, NO_MOVE], float32(1)
                    for action in range(ACTIONS):
                        weighted += odds[state, action] * favour[clock, made, action] * gain[action]
                        all_odds += odds[state, action] * favour[clock, made, action]
                    value[step, state, made] = weighted / all_odds
        total += value[0, 0, NO_MOVE]

        # Forwards: how likely each situation is, and what each action gains over the average there.
        chance[0, 0, NO_MOVE] = 1
        for step in range(steps):
            now, then = step & 1, ~step & 1
            for state in range(states):
                for made in range(MOVES + 1):
                    chance[then, state, made] = 0
            for state in range(states):
                clock = searches.clock[first + state] + (step + phase) // beat
                for made in range(MOVES + 1):
                    if chance[now, state, made] < _UNLIKELY:
                        continue
                    all_odds = float32(1)
                    for action in range(ACTIONS):
                        all_odds += odds[state, action] * favour[clock, made, action]
                    share = chance[now, state, made] / all_odds
                    chance[then, state, NO_MOVE] += share
                    for action in range(ACTIONS):
                        taking, worth = (
                            share * odds[state, action] * favour[clock, made, action],
                            searches.reward[first + state],
                        )
                        if action != STOP:
                            reached = searches.after[first + state, action]
                            chance[then, reached, action] += taking
                            worth = value[step + 1, reached, action] - cost
                        by_drive[state, action] += taking * (worth - value[step, state, made])
                        by_favour[clock, made, action] += taking * (worth - value[step, state, made])

        for state in range(states):
            row = searches.row[first + state]
            for action in range(ACTIONS):
                slope = by_drive[state, action]
                for k in range(weights.shape[1]):
                    by_weights[action, k] += slope * float32(searches.features[row, k])
    return by_weights, by_favour, total


class SearchPolicy:
    """`weights` is actions × standardised features, and `thresholds` clock × move just made × actions."""

    def __init__(self, sample: Searches, thresholds: np.ndarray, beat: int, cost: float, seed: int) -> None:
        """`cost` is that of a move. At first only stopping has a drive: an estimate of the reward."""
        self.thresholds, self._beat, self._cost = thresholds.astype(np.float32), beat, np.float32(cost)
        self._rng = np.random.default_rng(seed)
        size, states = sample.features.shape[1], np.arange(min(len(sample.row), _SAMPLE_STATES))
        moments, with_reward, identity = (
            np.zeros((size, size), np.float32),
            np.zeros(size),
            np.eye(size, dtype=np.float32),
        )
        for some in np.array_split(states, _PARTS**2):
            rows = sample.features[sample.row[some]] / np.float32(_LEVELS)
            moments += rows.T @ rows / len(states)
            with_reward += sample.reward[some] @ rows / len(states)
        self._preconditioner = linalg.inv(moments + _DAMPING * identity)
        self.weights = np.zeros((ACTIONS, size), np.float32)
        estimate = linalg.solve(moments + _RIDGE * identity, with_reward, assume_a="pos")
        self.weights[STOP] = _FIRST_STOP_GAIN * estimate

    def expected_reward(self, searches: Searches, chosen: np.ndarray) -> float:
        return self._gradient(searches, chosen)[2] / len(chosen)

    def improve(self, searches: Searches, among: np.ndarray, epochs: int, threads: int, progress: Progress) -> None:
        """Steps shrink to nothing by the end. The result does not depend on `threads`."""
        order = np.concatenate([self._rng.permutation(among) for _ in range(epochs)])
        batches: Sequence[np.ndarray] = np.array_split(order, max(len(order) // _BATCH, 1))
        momentum, power, thresholds = np.zeros_like(self.weights), np.zeros(ACTIONS), adam_state(self.thresholds)
        with ThreadPoolExecutor(threads) as pool:
            for done, batch in enumerate(batches):
                progress.check()
                parts = pool.map(partial(self._gradient, searches), np.array_split(batch, _PARTS), self._dropout())
                by_weights, by_favour, _ = (np.sum(each, axis=0) for each in zip(*parts, strict=True))
                direction, left = by_weights @ self._preconditioner, 1 - done / len(batches)
                momentum += 0.1 * (direction - momentum)
                power += max(0.01, 1 / (done + 1)) * ((by_weights * direction).mean(axis=1) - power)
                self.weights += _RATE * left * momentum / np.sqrt(power + 1e-9)[:, None]
                adam_step(thresholds, by_favour, _THRESHOLD_RATE * left, least=0.02)

    def on_features(self, scale: Scale) -> tuple[np.ndarray, np.ndarray]:
        """Weights, features × actions, for features less `scale.centre`; and the thresholds that go with them."""
        return (self.weights[:, :-1] * scale.unit).T, self.thresholds - self.weights[:, -1]

    def _dropout(self) -> np.ndarray:
        """Parts × features: 0 for one that is left out, and more than 1 for the others, to make up."""
        factors = (self._rng.random((_PARTS, self.weights.shape[1])) >= _DROPOUT) / np.float32(1 - _DROPOUT)
        factors[:, -1] = 1
        return factors

    def _gradient(
        self, searches: Searches, chosen: np.ndarray, factors: np.ndarray | float = 1.0
    ) -> tuple[np.ndarray, np.ndarray, float]:
        scale, favour = factors / np.float32(_LEVELS), np.exp(-self.thresholds)
        by_weights, by_favour, reward = _gradient(
            searches, chosen, self.weights * scale, favour, self._beat, self._cost
        )
        return by_weights * scale, by_favour, reward


def compile_ahead() -> None:
    """The kernel takes seconds to compile, which a first training can spend on other work."""
    one, none = np.ones(1, int), np.zeros(1, int)
    after, reward = np.zeros((1, MOVES), np.uint8), np.zeros(1, np.float32)
    searches = Searches(np.ones((1, 1), np.int8), none, reward, after, none, np.arange(2), one, none)
    SearchPolicy(searches, np.zeros((1, MOVES + 1, ACTIONS)), 1, 0, 0).expected_reward(searches, none)
