"""Fixed random ReLU units: the control that asks whether any nonlinear mixture would do in place of the brain."""

import numpy as np

_INPUTS_A_UNIT = 4
_STEPS = 64


def random_mixing(sample: np.ndarray, units: int, seed: int) -> np.ndarray:
    """(inputs + 1, units), the last row an offset. Each unit mixes a few inputs, and is active for part of `sample`."""
    rng, inputs = np.random.default_rng([seed, 3]), sample.shape[1]
    wired = rng.random((inputs, units)).argsort(axis=0) < _INPUTS_A_UNIT
    weights = rng.normal(size=(inputs, units)) * wired
    driven = sample @ weights
    mixing = np.vstack([weights, driven.std(axis=0) * rng.normal(0, 0.5, units) - driven.mean(axis=0)])
    return (np.round(mixing * _STEPS) / _STEPS).astype(np.float32)


def random_features(inputs: np.ndarray, mixing: np.ndarray) -> np.ndarray:
    """Coarse binary fractions add up exactly, so a row's features do not depend on the rows beside it."""
    coarse = (np.round(inputs * 256) / 256).astype(np.float32)
    return np.maximum(coarse @ mixing[:-1] + mixing[-1], 0)
