"""Accumulates what a line did while seeing, and while blind."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pydantic import ConfigDict
from scipy.special import stdtrit

from fruitfly.connectome.cells import LAYERS
from fruitfly.records import Record
from fruitfly.server.selection import Selection


class Evidence(Record):
    """Rates by layer. Besides, under their own names, the totals of two of the task's measures."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, int | float]

    samples: int
    mean: list[float]
    margin: list[float] | None  # half of a 95% t interval


class Tally:
    def __init__(self, measures: tuple[str, ...]) -> None:
        self._totals: dict[str, Any] = dict.fromkeys(measures, 0)
        self._samples, self._mean, self._squares = 0, np.zeros(len(LAYERS)), np.zeros(len(LAYERS))

    def add_rates(self, rates: np.ndarray) -> None:
        self._samples += 1
        step = rates - self._mean
        self._mean += step / self._samples
        self._squares += step * (rates - self._mean)

    def add_play(self, before: Mapping[str, float], after: Mapping[str, float]) -> None:
        for name in self._totals:
            self._totals[name] += after[name] - before[name]

    def describe(self) -> Evidence:
        n = self._samples
        margin = (stdtrit(n - 1, 0.975) * np.sqrt(self._squares / (n - 1) / n)).round(5).tolist() if n > 1 else None
        return Evidence(samples=n, mean=self._mean.round(5).tolist(), margin=margin, **self._totals)


class EvidenceLog:
    """A tally for each line, seeing and blind, since the brain was last changed."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[str, str, bool], Tally] = {}

    def tally(self, selection: Selection, vision: bool) -> Tally:
        task = selection.task
        if (key := (task.name, selection.line.name, vision)) not in self._tallies:
            self._tallies[key] = Tally((task.evidence or task.score.name, task.length))
        return self._tallies[key]

    def clear(self) -> None:
        self._tallies.clear()
