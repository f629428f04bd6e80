"""Streaming ridge regression onto several targets. It has no bias, so features of zero predict zero."""

import numpy as np
from scipy import linalg

from fruitfly.learning.scaling import unit_factors


class Ridge:
    """Memory does not grow with the number of examples. `sample` sets each feature's scale."""

    def __init__(self, sample: np.ndarray, targets: int) -> None:
        spread, size = sample.std(axis=0), sample.shape[1]
        self._unit = unit_factors(spread).astype(np.float32)
        self._centre = sample.mean(axis=0) * self._unit  # sums are taken about it only to keep float32 precise
        self._gram, self._sum = np.zeros((size, size), np.float32), np.zeros(size)
        self._moment = np.zeros((size, targets))
        self.examples = 0

    def add(self, features: np.ndarray, targets: np.ndarray) -> None:
        rows = features * self._unit - self._centre
        self._gram += rows.T @ rows
        self._sum += rows.sum(axis=0)
        self._moment += rows.T @ targets.astype(np.float32) + np.outer(self._centre, targets.sum(axis=0))
        self.examples += len(rows)

    def solve(self, penalty: float) -> np.ndarray:
        """Features × targets. The penalty is for each example."""
        centre = self._centre.astype(float)
        shift = np.outer(centre, self._sum + self.examples * centre / 2)
        system = self._gram + shift + shift.T
        system[np.diag_indices_from(system)] += penalty * self.examples
        factor = linalg.cho_factor(system, overwrite_a=True, check_finite=False)
        return linalg.cho_solve(factor, self._moment, check_finite=False) * self._unit[:, None]
