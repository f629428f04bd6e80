"""The named descending neurons whose known roles the `pure` line maps onto keys."""

import numpy as np

from fruitfly.connectome.cells import LEFT, RIGHT
from fruitfly.connectome.graph import Graph
from fruitfly.lines.activity import Pool
from fruitfly.tetris.moves import Key

KEYS = (Key.left, Key.right, Key.rotate, Key.hard_drop)
QUANTILES = (0.85, 0.85, 0.90, 0.985)
_STEERING, _BURST, _WALK = ("DNa02", "DNg13"), ("DNp01", "DNp10"), ("DNg100",)


class Pools:
    """One pool for each of KEYS. Steering pools are one side's rate less the other's."""

    def __init__(self, graph: Graph) -> None:
        cells, dns = graph.cells, graph.descending
        self._first = np.int32(dns.start)

        def mean_of(members: np.ndarray) -> np.ndarray:
            return members[dns] / max(members[dns].sum(), 1)

        steering = cells.type.among(*_STEERING)
        left = mean_of(steering & (cells.side == LEFT)) - mean_of(steering & (cells.side == RIGHT))
        burst, walk = mean_of(cells.type.among(*_BURST)), mean_of(cells.type.among(*_WALK))
        self.weights = np.column_stack([left, -left, burst, walk])

    def descending(self, fired: np.ndarray) -> np.ndarray:
        """Which DNs fired, counted from the first."""
        return fired[fired.searchsorted(self._first) :] - self._first

    @staticmethod
    def describe(values: np.ndarray, thresholds: np.ndarray | None = None) -> dict[str, Pool]:
        limits = [None] * len(KEYS) if thresholds is None else thresholds.round(4).tolist()
        rows = zip(KEYS, (_STEERING, _STEERING, _BURST, _WALK), values.round(4).tolist(), limits, strict=True)
        return {
            key.value: Pool(value=value, threshold=limit, full_scale=0.5, cells=", ".join(types))
            for key, types, value, limit in rows
        }
