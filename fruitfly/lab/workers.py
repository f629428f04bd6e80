"""Where an experiment's tasks run: on this machine's cores, or on a Dask cluster. Results are the same."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from fruitfly.brain.model import Intervention
from fruitfly.errors import FruitFlyError
from fruitfly.lab.experiment import Experiment, Player, Pupil, Task, learn
from fruitfly.lines.catalogue import Learned
from fruitfly.parallel import take_over_threading
from fruitfly.progress import Progress

Item = TypeVar("Item")


class Workers(Protocol):
    def learn(self, pupils: Sequence[Pupil]) -> Iterator[tuple[Pupil, Learned]]: ...

    def play(self, tasks: Sequence[Task], learned: Mapping[Pupil, Learned]) -> Iterator[dict[str, Any]]:
        """Episodes, in the order in which they finish."""


class Local:
    """Threads that share the mapped graph. Each training uses them all; games get one each."""

    def __init__(
        self, experiment: Experiment, threads: int, progress: Progress, operated: Intervention | None = None
    ) -> None:
        self._experiment, self._threads, self._progress, self._operated = experiment, threads, progress, operated

    def learn(self, pupils: Sequence[Pupil]) -> Iterator[tuple[Pupil, Learned]]:
        return ((pupil, learn(self._experiment, pupil, self._threads, self._progress)) for pupil in pupils)

    def play(self, tasks: Sequence[Task], learned: Mapping[Pupil, Learned]) -> Iterator[dict[str, Any]]:
        player, each, stop = Player(), max(self._threads // max(len(tasks), 1), 1), self._progress.quiet()

        def play(task: Task) -> dict[str, Any]:
            return player.play(self._experiment, task, learned[task.pupil], self._operated, each, stop)

        with ThreadPoolExecutor(self._threads) as pool:
            try:
                yield from _finishing(pool, play, tasks, self._progress)
            finally:
                stop.cancel()


class Cluster:
    """Each worker loads the brain from its own data folder. Dask repeats the tasks of a worker that is lost."""

    def __init__(self, experiment: Experiment, client: Any, progress: Progress) -> None:
        self._experiment, self._executor, self._progress = experiment, client.get_executor(pure=False), progress

    def learn(self, pupils: Sequence[Pupil]) -> Iterator[tuple[Pupil, Learned]]:
        self._progress.report("training")
        return _finishing(
            self._executor, _learn_remotely, [(self._experiment, pupil) for pupil in pupils], self._progress
        )

    def play(self, tasks: Sequence[Task], learned: Mapping[Pupil, Learned]) -> Iterator[dict[str, Any]]:
        orders = [(self._experiment, task, learned[task.pupil]) for task in tasks]
        return _finishing(self._executor, _play_remotely, orders, self._progress)


_remote_player = Player()


def _learn_remotely(order: tuple[Experiment, Pupil]) -> tuple[Pupil, Learned]:
    take_over_threading()
    return order[1], learn(*order, 1, Progress())


def _play_remotely(order: tuple[Experiment, Task, Learned]) -> dict[str, Any]:
    take_over_threading()
    return _remote_player.play(*order, None, 1, Progress())


def _finishing(pool: Executor, work: Callable[[Item], Any], items: Iterable[Item], progress: Progress) -> Iterator[Any]:
    pending: set[Future[Any]] = {pool.submit(work, item) for item in items}
    try:
        while pending:
            done, pending = wait(pending, 0.2, FIRST_COMPLETED)
            yield from (future.result() for future in done)
            progress.check()
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def workers_for(experiment: Experiment, threads: int, scheduler: str | None, progress: Progress) -> Iterator[Workers]:
    if scheduler is None:
        yield Local(experiment, threads, progress)
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise FruitFlyError("--scheduler needs Dask: install FruitFly with its 'cluster' extra.") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FruitFlyError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        yield Cluster(experiment, client, progress)
