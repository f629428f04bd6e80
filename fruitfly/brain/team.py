"""The threads that share a tick. They run plain `nogil` kernels, so any number of teams may overlap."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from fruitfly.arrays import aligned
from fruitfly.brain import kernels
from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.graph import Graph
from fruitfly.limits import MAX_THREADS

_helpers = ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="tick")


def whole_vectors(count: int) -> int:
    return -(-count // WIDTH) * WIDTH


class Team:
    """Advances a kernel state tick by tick. One caller at a time. See `kernels.Shared` for the arguments."""

    def __init__(self, graph: Graph, threads: int, bounds: np.ndarray, rounds: int, sums: int) -> None:
        total = len(bounds) - 1
        self._shared = kernels.Shared(
            starts=graph.starts,
            edges=graph.edges,
            slots=graph.slots,
            bounds=bounds.astype(np.int64),
            rounds=rounds,
            signals=np.zeros(kernels.CLAIMS + total, np.int64),
            sources=np.zeros(graph.size, np.int32),
            found=np.zeros((total, np.diff(bounds).max() + 1), np.int32),
            counts=np.zeros(total, np.int64),
            sums=aligned((threads, whole_vectors(sums)), np.int16),
            scratch=aligned((threads, kernels.QUEUE), np.int32),
            lanes=np.arange(WIDTH, dtype=np.int32),
        )
        self._helping: dict[int, Future[None] | None] = dict.fromkeys(range(1, min(threads, total)))

    @property
    def sources(self) -> np.ndarray:
        """The cells that send in the next tick, ascending. The next tick overwrites this view."""
        return self._shared.sources[: self._shared.signals[kernels.SOURCES]]

    @sources.setter
    def sources(self, cells: np.ndarray) -> None:
        self._shared.sources[: len(cells)] = cells
        self._shared.signals[kernels.SOURCES] = len(cells)

    def tick(self, state: kernels.Run | kernels.Glances) -> None:
        """`state` must be the same in every call: helpers stay on between ticks."""
        for worker, helper in self._helping.items():
            if helper is None or helper.done():
                self._helping[worker] = _helpers.submit(kernels.work, self._shared, state, worker)
        kernels.work(self._shared, state, 0)
