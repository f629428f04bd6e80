"""Cross-validated ridge decoding, in its kernel form: layers have far more cells than there are samples."""

from collections.abc import Mapping

import numpy as np
from scipy import linalg

_FOLDS = 5
_PENALTIES = np.append(np.logspace(-4, 3, 15), np.inf)  # times the kernel's mean eigenvalue


def decode(features: np.ndarray, targets: Mapping[str, np.ndarray]) -> dict[str, float]:
    """Each target's R² on held-out samples, against predicting the training fold's mean. Axis 0 is samples.

    Features and targets are centred inside the training fold, and an inner fold of it picks the penalty.
    """
    rows = features.astype(np.float32)
    rows -= rows.mean(axis=0)  # only for precision: a shift changes nothing once each fold is centred
    kernel, fold = (rows @ rows.T).astype(np.float64), np.arange(len(rows)) % _FOLDS
    values = {name: target.reshape(len(target), -1).astype(np.float64) for name, target in targets.items()}
    errors = {name: np.zeros(2) for name in values}
    for held_out in range(_FOLDS):
        test, inner = fold == held_out, fold == (held_out + 1) % _FOLDS
        choosing, scoring = _Fit(kernel, ~test & ~inner, inner), _Fit(kernel, ~test, test)
        for name, target in values.items():
            penalty = _PENALTIES[np.argmin(choosing.errors(target, _PENALTIES))]
            errors[name] += scoring.errors(target, np.array([penalty, np.inf]))
    return {name: float(1 - ours / baseline) if baseline else 0.0 for name, (ours, baseline) in errors.items()}


class _Fit:
    def __init__(self, kernel: np.ndarray, train: np.ndarray, test: np.ndarray) -> None:
        against_train = kernel[:, train] - kernel[np.ix_(train, train)].mean(axis=0)
        against_train -= against_train.mean(axis=1, keepdims=True)
        spectrum, self._basis = linalg.eigh(against_train[train], check_finite=False, driver="evd")
        self._spectrum, self._onto_test = spectrum.clip(0), against_train[test] @ self._basis
        self._train, self._test = train, test

    def errors(self, target: np.ndarray, penalties: np.ndarray) -> np.ndarray:
        """The summed squared error on the test samples, at each penalty."""
        centred, unit = target - target[self._train].mean(axis=0), self._spectrum.mean() + 1e-9
        projected = self._basis.T @ centred[self._train]
        guesses = (self._onto_test / (self._spectrum + penalty * unit) @ projected for penalty in penalties)
        return np.array([((guess - centred[self._test]) ** 2).sum() for guess in guesses])
