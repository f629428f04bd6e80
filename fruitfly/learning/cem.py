"""The cross-entropy method (Rubinstein 1999): sample parameters, and move the sampler towards the best."""

import numpy as np


class CrossEntropy:
    """A Gaussian with a spread for each parameter."""

    def __init__(self, mean: np.ndarray, spread: float, seed: int) -> None:
        self.mean, self.spread = mean, np.full(len(mean), spread)
        self._rng = np.random.default_rng(seed)

    def sample(self, count: int) -> np.ndarray:
        """Candidates come in opposite pairs, so that the sample's own mean adds no noise."""
        steps = self.spread * self._rng.standard_normal((count // 2, len(self.mean)))
        return self.mean + np.concatenate([steps, -steps])

    def update(self, candidates: np.ndarray, fitness: np.ndarray, kept: int, least_spread: float) -> None:
        elite = candidates[np.argsort(-fitness, kind="stable")[:kept]]
        self.mean = elite.mean(axis=0)
        self.spread = np.maximum(0.7 * self.spread + 0.3 * elite.std(axis=0), least_spread)
