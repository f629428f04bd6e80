"""Independent pieces of work on this machine's threads, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from fruitfly.errors import FruitFlyError
from fruitfly.parallel import take_over_threading
from fruitfly.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
_QUEUED_A_THREAD = 4


class Pool(NamedTuple):
    executor: Executor
    threads: int
    progress: Progress
    stop: Progress | None  # reaches into work that runs on this machine

    def finishing(self, work: Callable[..., Result], items: Iterable[Item]) -> Iterator[Result]:
        """`work(item, progress=...)` for each item, in the order in which they finish.

        It submits only a little ahead, so that a run of millions of games starts, and stops, at once.
        """
        task = partial(work, progress=self.stop) if self.stop else partial(_remotely, work)
        supply, pending = iter(items), set[Future[Result]]()
        try:
            while pending := pending | {
                self.executor.submit(task, item)
                for item in islice(supply, _QUEUED_A_THREAD * self.threads - len(pending))
            }:
                done, pending = wait(pending, 0.2, FIRST_COMPLETED)
                yield from (future.result() for future in sorted(done, key=lambda future: bool(future.exception())))
                self.progress.check()
        finally:
            for future in pending:
                future.cancel()


def _remotely(work: Callable[..., Result], item: object) -> Result:
    take_over_threading()
    return work(item, progress=Progress())


def pool_for(threads: int, scheduler: str | None, progress: Progress) -> AbstractContextManager[Pool]:
    return local_pool(threads, progress) if scheduler is None else cluster_pool(scheduler, progress)


@contextmanager
def local_pool(threads: int, progress: Progress) -> Iterator[Pool]:
    stop = progress.quiet()
    with ThreadPoolExecutor(threads) as executor:
        try:
            yield Pool(executor, threads, progress, stop)
        finally:
            stop.cancel()


@contextmanager
def cluster_pool(scheduler: str, progress: Progress) -> Iterator[Pool]:
    """Dask repeats the work of a worker that is lost."""
    try:
        from distributed import Client
    except ImportError as error:
        raise FruitFlyError("--scheduler needs Dask: install FruitFly with its 'cluster' extra.") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FruitFlyError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        yield Pool(client.get_executor(pure=False), max(sum(client.nthreads().values()), 1), progress, None)
