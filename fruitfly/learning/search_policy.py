"""Learns when to move on and when to stop, in a search among a few states, by the exact gradient of its reward.

In each step the searcher sees its state's features, and takes the action whose drive is furthest above its threshold:
one of three moves, or stopping, which earns that state's reward. If none is above, it waits. A drive is linear in the
features. A threshold depends on the move just made and on a clock.

Training softens that choice into a softmax. A search is then a small Markov chain, so its expected reward, and the
gradient of that, can be summed over every path with no sampling.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import float32
from scipy import linalg

from fruitfly.compiled import reducing_kernel
from fruitfly.learning.adam import adam_state, adam_step
from fruitfly.learning.scaling import unit_factors

MOVES, STOP, ACTIONS = 3, 3, 4
NO_MOVE = MOVES  # as the move just made: at the start, and after waiting

_LEVELS = 24  # of a stored feature, to a standard deviation; it has 8 bits
_DAMPING = 0.01  # directions in which the features vary less than this are learned more slowly
_BATCH = 64  # searches for an update
_RATE = 0.006
_THRESHOLD_RATE = 0.1
_STEEPEST = 1.0  # of one search's gradient by its drives: a rare disaster would otherwise outweigh its whole batch
_NEGLIGIBLE = 1e-5  # as a gradient by one drive
_RIDGE = 0.03
_FIRST_STOP_GAIN = 0.5
_FIRST_WORST = -25.0  # the first estimate of the reward need not tell worse ones apart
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
        scaled = features - self.centre
        scaled *= self.unit * _LEVELS
        levels[:, :-1] = np.rint(scaled.clip(-127, 127, out=scaled), out=scaled)
        return levels


@reducing_kernel
def _gradient(
    searches: Searches,
    chosen: np.ndarray,
    weights: np.ndarray,
    favour: np.ndarray,
    beat: int,
    cost: float,
    steepest: float,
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

        steepness = float32(1e-18)
        for state in range(states):
            for action in range(ACTIONS):
                steepness += by_drive[state, action] ** 2
        easing = float32(min(1, steepest / np.sqrt(steepness)))
        for state in range(states):
            row = searches.row[first + state]
            for action in range(ACTIONS):
                slope = easing * by_drive[state, action]
                if abs(slope) < _NEGLIGIBLE:
                    continue
                for k in range(weights.shape[1]):
                    by_weights[action, k] += slope * float32(searches.features[row, k])
    return by_weights, by_favour, total


class Thresholds(NamedTuple):
    """A table of clock × move just made × actions. Learning adds a mixture of a few `shapes` to its `first` values."""

    first: np.ndarray
    shapes: np.ndarray  # clock × shapes


class SearchPolicy:
    """`weights` is actions × standardised features, and `thresholds` clock × move just made × actions."""

    def __init__(self, sample: Sequence[Searches], thresholds: Thresholds, beat: int, cost: float) -> None:
        """`cost` is that of a move. At first only stopping has a drive: an estimate of the reward."""
        self._table, self._beat, self._cost = thresholds, beat, np.float32(cost)
        self.thresholds = thresholds.first.astype(np.float32)
        size, states = sample[0].features.shape[1], sum(len(each.row) for each in sample)
        moments, with_reward = np.zeros((size, size), np.float32), np.zeros(size)
        for searches in sample:
            for some in np.array_split(np.arange(len(searches.row)), 4):  # in parts, to spare memory
                rows = searches.features[searches.row[some]] / np.float32(_LEVELS)
                moments += rows.T @ rows / states
                with_reward += searches.reward[some].clip(_FIRST_WORST) @ rows / states
        identity = np.eye(size, dtype=np.float32)
        self._preconditioner = linalg.inv(moments + _DAMPING * identity)
        self.weights = np.zeros((ACTIONS, size), np.float32)
        estimate = linalg.solve(moments + _RIDGE * identity, with_reward, assume_a="pos")
        self.weights[STOP] = _FIRST_STOP_GAIN * estimate
        self._momentum = np.zeros_like(self.weights)
        self._power = np.zeros(ACTIONS)
        self._mixture = adam_state(np.zeros((thresholds.shapes.shape[1], (MOVES + 1) * ACTIONS)))

    def expected_reward(self, searches: Searches) -> float:
        return self._gradient(searches, np.arange(len(searches.steps)))[2] / len(searches.steps)

    def improve(self, searches: Searches, order: np.ndarray, pace: float) -> None:
        """Learns from the searches with these numbers, a batch at a time. `pace` should fall from 1 to 0."""
        for batch in np.array_split(order, max(len(order) // _BATCH, 1)):
            by_weights, by_favour, _ = self._gradient(searches, batch, _STEEPEST)
            direction = by_weights @ self._preconditioner
            self._momentum += 0.1 * (direction - self._momentum)
            forgetting = max(0.01, 1 / (self._mixture["updates"] + 1))
            self._power += forgetting * ((by_weights * direction).mean(axis=1) - self._power)
            self.weights += _RATE * pace * self._momentum / np.sqrt(self._power + 1e-9)[:, None]

            first, shapes = self._table
            by_mixture = shapes.T @ by_favour.reshape(len(shapes), -1)
            adam_step(self._mixture, by_mixture, _THRESHOLD_RATE * pace, least=0.02)
            self.thresholds[:] = first + (shapes @ self._mixture["weights"]).reshape(first.shape)

    def on_features(self, scale: Scale) -> tuple[np.ndarray, np.ndarray]:
        """Weights, features × actions, for features less `scale.centre`; and the thresholds that go with them."""
        return (self.weights[:, :-1] * scale.unit).T, self.thresholds - self.weights[:, -1]

    def _gradient(
        self, searches: Searches, chosen: np.ndarray, steepest: float = np.inf
    ) -> tuple[np.ndarray, np.ndarray, float]:
        weights, favour = self.weights / np.float32(_LEVELS), np.exp(-self.thresholds)
        by_weights, by_favour, reward = _gradient(searches, chosen, weights, favour, self._beat, self._cost, steepest)
        return by_weights / np.float32(_LEVELS), by_favour, reward


def compile_ahead() -> None:
    """The kernel takes seconds to compile, which a first training can spend on other work."""
    one, none = np.ones(1, int), np.zeros(1, int)
    after, reward = np.zeros((1, MOVES), np.uint8), np.zeros(1, np.float32)
    searches = Searches(np.ones((1, 1), np.int8), none, reward, after, none, np.arange(2), one, none)
    thresholds = Thresholds(np.zeros((1, MOVES + 1, ACTIONS)), np.ones((1, 1)))
    SearchPolicy([searches], thresholds, 1, 0).expected_reward(searches)
