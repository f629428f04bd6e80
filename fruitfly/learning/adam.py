"""The Adam optimiser (Kingma and Ba 2015), on arrays that a checkpoint can hold."""

import numpy as np


def adam_state(weights: np.ndarray) -> dict[str, np.ndarray]:
    return {"weights": weights, "moments": np.zeros((2, *weights.shape), weights.dtype), "updates": np.zeros((), int)}


def adam_step(state: dict[str, np.ndarray], gradient: np.ndarray, rate: float, least: float = 1e-8) -> None:
    """Moves state["weights"] against the gradient, in place. Gradients under `least` move it less."""
    state["updates"] += 1
    (mean, square), updates = state["moments"], int(state["updates"])
    mean += 0.1 * (gradient - mean)
    square += 0.001 * (gradient**2 - square)
    state["weights"] -= rate * mean / (1 - 0.9**updates) / (np.sqrt(square / (1 - 0.999**updates)) + least)
