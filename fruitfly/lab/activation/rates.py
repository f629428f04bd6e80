"""Each cell's firing over the trials so far."""

import numpy as np

from fruitfly.brain.shiu.model import STEPS_A_SECOND
from fruitfly.lab.activation.trials import Trial
from fruitfly.lab.intervals import margins


class Rates:
    """It keeps sums alone, so its size does not grow with the trials."""

    def __init__(self, cells: int) -> None:
        self.trials = self.spikes = 0
        self._total, self._squares, self._first_steps, self._trials_fired = np.zeros((4, cells))

    def add(self, trial: Trial) -> None:
        fired, first, count = np.unique(trial.cells, return_index=True, return_counts=True)
        hz = count * STEPS_A_SECOND / trial.length
        self._total[fired] += hz
        self._squares[fired] += hz**2
        self._first_steps[fired] += trial.steps[first]
        self._trials_fired[fired] += 1
        self.trials, self.spikes = self.trials + 1, self.spikes + len(trial.cells)

    @property
    def hz(self) -> np.ndarray:
        return self._total / self.trials

    @property
    def bounds_hz(self) -> tuple[np.ndarray, np.ndarray]:
        """Of the 95% interval. NaN where the trials show no spread."""
        deviations = (self._squares - self._total * self.hz).round(6)
        margin = margins(np.where(deviations > 0, deviations, np.nan), self.trials)
        return (self.hz - margin).clip(0), self.hz + margin

    @property
    def latency_ms(self) -> np.ndarray:
        """NaN for a cell that never fired."""
        return 1_000 / STEPS_A_SECOND * self._first_steps / np.where(self._trials_fired, self._trials_fired, np.nan)
