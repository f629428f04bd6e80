"""The threads that share a tick. They run plain `nogil` kernels, so any number of teams may overlap."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from fruitfly.brain import kernels
from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.graph import Graph

MAX_THREADS = 64

_helpers = ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="tick")


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MAX_THREADS)


def aligned(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


class Team:
    """Advances a kernel state tick by tick, over blocks of cells with these `bounds`. One caller at a time."""

    def __init__(self, graph: Graph, bounds: np.ndarray, threads: int) -> None:
        bounds, total = bounds.astype(np.int64), len(bounds) - 1
        cuts = np.empty((total + 1, graph.size), np.int32)
        kernels.cut_rows(graph.starts, graph.edges, bounds, cuts)
        self._blocks = kernels.Blocks(
            edges=graph.edges,
            bounds=bounds,
            cuts=cuts,
            signals=np.zeros(kernels.CLAIMS + total, np.int64),
            sources=np.zeros(graph.size, np.int32),
            found=np.zeros(bounds[-1] + total * WIDTH, np.int32),
            counts=np.zeros(total, np.int64),
            scratch=aligned((threads, 4, kernels.QUEUE), np.int32),
            lanes=np.arange(WIDTH, dtype=np.int32),
        )
        self._helping: dict[int, Future[None] | None] = dict.fromkeys(range(1, min(threads, total)))

    @property
    def sources(self) -> np.ndarray:
        """The cells that send in the next tick, ascending. The next tick overwrites this view."""
        return self._blocks.sources[: self._blocks.signals[kernels.SOURCES]]

    @sources.setter
    def sources(self, cells: np.ndarray) -> None:
        self._blocks.sources[: len(cells)] = cells
        self._blocks.signals[kernels.SOURCES] = len(cells)

    def tick(self, state: kernels.Run | kernels.Variants) -> None:
        """`state` must be the same in every call: helpers stay on between ticks."""
        for worker, helper in self._helping.items():
            if helper is None or helper.done():
                self._helping[worker] = _helpers.submit(kernels.work, self._blocks, state, worker)
        kernels.work(self._blocks, state, 0)
