"""Learns a linear score that ranks the options of a decision as a teacher's values do."""

from typing import NamedTuple

import numpy as np
from scipy import linalg
from scipy.special import softmax

from fruitfly.learning.scaling import unit_factors

_TEMPERATURE = 5.0  # in the teacher's units


class Quality(NamedTuple):
    regret: float  # the teacher's value lost by a choice, on average
    r2: float  # within decisions


def centred(values: np.ndarray) -> np.ndarray:
    """Axis 1 holds the options of a decision. What they have in common says nothing about which is best."""
    return values - values.mean(axis=1, keepdims=True, dtype=np.float32)


def judge(scores: np.ndarray, values: np.ndarray) -> Quality:
    """Both are decisions × options. Tied options share the choice, so their order cannot leak the teacher."""
    chosen = scores == scores.max(axis=1, keepdims=True)
    regret = values.max(axis=1) - (values * chosen).sum(axis=1) / chosen.sum(axis=1)
    error = centred(values) - centred(scores)
    return Quality(float(regret.mean()), float(1 - (error**2).sum() / (centred(values) ** 2).sum()))


class Ranker:
    """Streaming ridge regression within decisions, weighted towards the options that teacher or learner favours.

    Features are decisions × options × features. Memory does not grow with the number of examples.
    """

    def __init__(self, sample: np.ndarray) -> None:
        spread = centred(sample).std(axis=(0, 1))
        self._unit = unit_factors(spread).astype(np.float32)
        self._gram = np.zeros((len(spread), len(spread)), np.float32)
        self._moment = np.zeros(len(spread))
        self.weights = np.zeros(len(spread))
        self.decisions = 0

    def add(self, features: np.ndarray, values: np.ndarray) -> None:
        features = centred(features.astype(np.float32))
        scores = features @ self.weights.astype(np.float32)
        focus = sum(softmax(x / _TEMPERATURE, axis=1) for x in (values, scores)) / 2
        root = np.sqrt(focus, dtype=np.float32)
        features -= np.square(root)[:, None] @ features
        features *= root[..., None] * self._unit
        rows = features.reshape(values.size, -1)
        self._gram += rows.T @ rows
        self._moment += (root * (values - (focus * values).sum(axis=1, keepdims=True))).ravel() @ rows
        self.decisions += len(values)

    def solve(self, penalty: float = 4.0) -> np.ndarray:
        system = self._gram.astype(np.float64)
        system[np.diag_indices_from(system)] += penalty
        factor = linalg.cho_factor(system.T, overwrite_a=True, check_finite=False)
        self.weights = linalg.cho_solve(factor, self._moment, check_finite=False) * self._unit
        return self.weights
