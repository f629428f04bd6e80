"""95% intervals and p-values for the mean of a table whose rows are training seeds and whose columns are games."""

import numpy as np
from scipy.special import stdtr, stdtrit

from fruitfly.records import Record
from fruitfly.rounding import digits_for, fixed

ALPHA = 0.05


class Interval(Record):
    """It has no bounds if there is one value, or if all are equal and so say nothing of their spread."""

    mean: float
    low: float | None = None
    high: float | None = None

    def text(self, digits: int = 1) -> str:
        if self.low is None or self.high is None:
            return fixed(self.mean, digits)
        digits = digits_for(self.high - self.low, digits)
        return f"{fixed(self.mean, digits)} [{fixed(self.low, digits)}, {fixed(self.high, digits)}]"


def interval(table: np.ndarray) -> Interval:
    """Student's t. Trainings and games are two sources of error, each with its own t (Banerjee 1961)."""
    mean = float(table.mean())
    if not (margin := float(_margin(table, ALPHA))):
        return Interval(mean=mean)
    return Interval(mean=mean, low=round(mean - margin, 6), high=round(mean + margin, 6))


def margins(squared_deviations: np.ndarray, count: int) -> np.ndarray:
    """Half of Student's interval, for many means of `count` values each. NaN if that is one."""
    return np.sqrt(squared_deviations / (count * max(count - 1, 1))) * stdtrit(count - 1, 1 - ALPHA / 2)


def p_value(differences: np.ndarray) -> float:
    """Two-sided, against a mean of zero: the level at which `interval` would just reach it."""
    mean, errors = abs(float(differences.mean())), _errors(differences)
    if not mean:
        return 1.0
    if not errors:  # equal differences leave only the exact sign test
        return 2.0 ** (1 - min([count for count in differences.shape if count > 1], default=1))
    if len(errors) == 1:
        return float(2 * stdtr(errors[0][1], -mean / errors[0][0]))
    levels = np.geomspace(1e-12, 1, 4_000)
    return float(levels[np.argmax(_margin(differences, levels) <= mean)])


def _errors(table: np.ndarray) -> list[tuple[float, int]]:
    """The standard error and the degrees of freedom, across trainings and across games, where there is any."""
    means = [table.mean(axis=1), table.mean(axis=0)]
    errors = [(float(m.std(ddof=1) / np.sqrt(len(m))), len(m) - 1) for m in means if len(m) > 1]
    return [(error, freedom) for error, freedom in errors if error > 1e-12 * np.abs(table).max()]


def _margin(table: np.ndarray, alpha: float | np.ndarray) -> np.ndarray:
    return np.sqrt(sum((error * stdtrit(freedom, alpha / 2)) ** 2 for error, freedom in _errors(table)))


def holm(p_values: np.ndarray) -> np.ndarray:
    """Corrected so that the chance of any false finding among them all is at most the level chosen (Holm 1979)."""
    order = np.argsort(p_values, kind="stable")
    in_order = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(in_order, 1)[np.argsort(order)]
