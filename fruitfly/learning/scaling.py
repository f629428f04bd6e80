"""Puts features on one scale."""

import numpy as np


def unit_factors(spread: np.ndarray) -> np.ndarray:
    """What brings each feature's standard deviation near 1, without blowing up one that hardly varies."""
    return 1 / (spread + 0.02 * spread.mean() + 1e-9)
