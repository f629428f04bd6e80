"""Keeps the recent rates and voltages of a brain that runs without a break, for whoever is watching."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from fruitfly.connectome.cells import LAYERS
from fruitfly.connectome.graph import Graph
from fruitfly.lines.activity import Activity

_TICKS_A_SAMPLE = 50
_BACKLOG = 100


class Monitor:
    def __init__(self) -> None:
        self.in_use = False  # until somebody looks, a line need not record
        self.watched: Sequence[int] = ()
        self._recent: deque[np.ndarray] = deque(maxlen=_TICKS_A_SAMPLE)
        self._samples: deque[np.ndarray] = deque(maxlen=_BACKLOG)
        self._voltages: deque[np.ndarray] = deque(maxlen=_BACKLOG)
        self._undisturbed = 0

    def disturb(self) -> None:
        """The brain was changed. The next sample is skipped, while it settles."""
        self._undisturbed = 0
        self._samples.clear()

    def clear(self) -> None:
        self._recent.clear()

    def record(self, rates: np.ndarray, voltages: np.ndarray) -> None:
        """One tick. `voltages` are those of `watched`."""
        if not self._undisturbed:
            self._recent.clear()
        self._recent.append(rates)
        self._voltages.append(voltages)
        self._undisturbed += 1
        if self._undisturbed % _TICKS_A_SAMPLE == 0 and self._undisturbed > _TICKS_A_SAMPLE:
            self._samples.append(np.mean(self._recent, axis=0))

    def record_levels(self, graph: Graph, levels: np.ndarray) -> None:
        """One step of rate units."""
        self.record(graph.mean_levels(levels), levels[list(self.watched)].astype(float).round(3))

    def read(self, watched: Sequence[int]) -> Activity:
        """Hands over what is new, and from now on records these cells."""
        traces = dict(zip(self.watched, np.transpose(self._voltages).tolist(), strict=False))
        rates = np.mean(self._recent, axis=0) if self._recent else np.zeros(len(LAYERS))
        activity = Activity(rates, samples=list(self._samples), traces=traces)
        self._samples.clear()
        self._voltages.clear()
        self.in_use, self.watched = True, watched
        return activity
