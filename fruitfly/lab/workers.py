"""Where an experiment's work is done: on this machine's cores, or on a Dask cluster. Results are the same."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from fruitfly.errors import FruitFlyError
from fruitfly.lab.controls import Operation
from fruitfly.lab.experiment import Experiment, Training
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.playing import Batch, Player, learn
from fruitfly.lines.learned import Learned
from fruitfly.parallel import take_over_threading
from fruitfly.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
_QUEUED_A_THREAD = 4


class Workers(Protocol):
    """Results come in the order in which they finish."""

    threads: int

    def learn(self, trainings: Sequence[Training]) -> Iterator[tuple[Training, Learned | None]]: ...

    def play(self, batches: Iterable[Batch], games: int) -> Iterator[list[Outcome]]:
        """`games` is how many the batches hold in all."""


class Local:
    """Threads that share the graph. Each training uses them all; batches get one each."""

    def __init__(
        self,
        experiment: Experiment,
        threads: int,
        progress: Progress,
        operations: Mapping[str, Operation] | None = None,
    ) -> None:
        self.threads = threads
        self._experiment, self._progress, self._player = experiment, progress, Player(operations)

    def learn(self, trainings: Sequence[Training]) -> Iterator[tuple[Training, Learned | None]]:
        return ((training, learn(self._experiment, training, self.threads, self._progress)) for training in trainings)

    def play(self, batches: Iterable[Batch], games: int) -> Iterator[list[Outcome]]:
        each, stop = max(self.threads // max(games, 1), 1), self._progress.quiet()
        play = partial(self._player.play, self._experiment, threads=each, progress=stop)
        with ThreadPoolExecutor(self.threads) as pool:
            try:
                yield from _finishing(pool, self.threads, play, batches, self._progress)
            finally:
                stop.cancel()


class Cluster:
    """Each worker loads the brain from its own data folder. Dask repeats the work of a worker that is lost."""

    def __init__(self, experiment: Experiment, client: Any, progress: Progress) -> None:
        self.threads = max(sum(client.nthreads().values()), 1)
        self._experiment, self._executor, self._progress = experiment, client.get_executor(pure=False), progress

    def learn(self, trainings: Sequence[Training]) -> Iterator[tuple[Training, Learned | None]]:
        self._progress.report("training")
        work = partial(_learn_remotely, self._experiment)
        return _finishing(self._executor, self.threads, work, trainings, self._progress)

    def play(self, batches: Iterable[Batch], games: int) -> Iterator[list[Outcome]]:
        work = partial(_play_remotely, self._experiment)
        return _finishing(self._executor, self.threads, work, batches, self._progress)


_remote_player = Player()


def _learn_remotely(experiment: Experiment, training: Training) -> tuple[Training, Learned | None]:
    take_over_threading()
    return training, learn(experiment, training, 1, Progress())


def _play_remotely(experiment: Experiment, batch: Batch) -> list[Outcome]:
    take_over_threading()
    return _remote_player.play(experiment, batch, 1, Progress())


def _finishing(
    pool: Executor, threads: int, work: Callable[[Item], Result], items: Iterable[Item], progress: Progress
) -> Iterator[Result]:
    """Submits only a little ahead, so that a run of millions of games starts, and stops, at once."""
    supply, pending = iter(items), set[Future[Result]]()
    try:
        while pending := pending | {
            pool.submit(work, item) for item in islice(supply, _QUEUED_A_THREAD * threads - len(pending))
        }:
            done, pending = wait(pending, 0.2, FIRST_COMPLETED)
            yield from (future.result() for future in sorted(done, key=lambda future: bool(future.exception())))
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
