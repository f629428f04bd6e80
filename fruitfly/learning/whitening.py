"""Reduces many noisy features to the few directions in which they vary most. It needs no labels."""

from typing import NamedTuple

import numpy as np
from scipy import linalg


class Whitening(NamedTuple):
    centre: np.ndarray
    projection: np.ndarray  # features × dimensions

    @classmethod
    def of(cls, deviations: np.ndarray, centre: np.ndarray, dimensions: int) -> "Whitening":
        """`deviations` is samples × features, and holds the variation that matters. Weak directions stay weak."""
        unit = 1 / (deviations.std(axis=0) + 1e-3)
        rows = deviations * unit
        kept = [max(rows.shape[1] - dimensions, 0), rows.shape[1] - 1]
        variances, directions = linalg.eigh(rows.T @ rows / len(rows), subset_by_index=kept)
        projection = unit[:, None] * directions / np.sqrt(variances.clip(0) + 1)
        return cls(centre, np.ascontiguousarray(projection, np.float32))

    @classmethod
    def within(cls, arrays: dict[str, np.ndarray], shuffler: np.random.Generator | None = None) -> "Whitening":
        """With a `shuffler`, each feature gets another's weights."""
        projection = arrays["projection"]
        return cls(arrays["centre"], shuffler.permutation(projection) if shuffler else projection)

    @property
    def size(self) -> int:
        return self.projection.shape[1] + 1

    def encode(self, features: np.ndarray) -> np.ndarray:
        """Rows of features to rows of `size`, the last of which is always 1."""
        return np.column_stack([(features - self.centre) @ self.projection, np.ones(len(features))])
