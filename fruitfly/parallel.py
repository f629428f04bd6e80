"""Independent pieces of work on a pool of threads. The kernels and BLAS release the GIL."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from queue import SimpleQueue
from typing import TypeVar

import scipy.linalg  # noqa: F401  (loads scipy's own BLAS, so that the limit below reaches it)
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from fruitfly.limits import MAX_THREADS

Tool = TypeVar("Tool")
Item = TypeVar("Item")
Result = TypeVar("Result")


def take_over_threading() -> None:
    """For a process that is ours: BLAS threads would spin against the kernels' and make sums depend on their number."""
    threadpool_limits(1, "blas")
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)  # Windows rounds down to whole milliseconds


def own_threads(asked: int | None) -> int:
    """Takes over threading, and returns how many threads to use."""
    take_over_threading()
    return usable_threads(asked)


@cache
def cores() -> int:
    """Those that this process may use, given its affinity and its container's quota."""
    return min(cpu_count(), MAX_THREADS)


def usable_threads(asked: int | None) -> int:
    """The kernels' threads wait by spinning, so more of them than cores would only get in each other's way."""
    return min(asked or cores(), cores())


def in_order(work: Callable[[Tool, Item], Result], tools: list[Tool], items: Iterable[Item]) -> Iterator[Result]:
    """`work(tool, item)` for each item, with one thread a tool, running only a little ahead of the consumer."""
    idle: SimpleQueue[Tool] = SimpleQueue()
    for tool in tools:
        idle.put(tool)

    def with_tool(item: Item) -> Result:
        tool = idle.get()
        try:
            return work(tool, item)
        finally:
            idle.put(tool)

    pool = ThreadPoolExecutor(len(tools))
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(with_tool, item))
            if len(pending) > 2 * len(tools):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
