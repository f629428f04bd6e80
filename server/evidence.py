"""Accumulates what a line did while seeing, and while blind."""

from typing import Any

import numpy as np
from scipy.special import stdtrit

from fruitfly.connectome.cells import LAYERS


class Tally:
    def __init__(self) -> None:
        self.pieces = self.lines = self._samples = 0
        self._mean, self._squares = np.zeros(len(LAYERS)), np.zeros(len(LAYERS))

    def add(self, rates: np.ndarray) -> None:
        self._samples += 1
        step = rates - self._mean
        self._mean += step / self._samples
        self._squares += step * (rates - self._mean)

    def describe(self) -> dict[str, Any]:
        """`margin` is half of a 95% t interval."""
        n = self._samples
        margin = (stdtrit(n - 1, 0.975) * np.sqrt(self._squares / (n - 1) / n)).round(5) if n > 1 else None
        return {"samples": n, "mean": self._mean.round(5), "margin": margin, "pieces": self.pieces, "lines": self.lines}


def new_evidence() -> dict[str, Tally]:
    return {"seeing": Tally(), "blind": Tally()}
