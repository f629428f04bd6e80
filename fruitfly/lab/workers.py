"""Where an experiment's work is done: on this machine's cores, or on a Dask cluster. Results are the same."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from fruitfly.lab.experiment import Experiment, Training
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.playing import Batch, Player, learn
from fruitfly.lab.pool import Pool, cluster_pool, local_pool
from fruitfly.lines.learned import Learned
from fruitfly.progress import Progress


class Workers(Protocol):
    """Results come in the order in which they finish."""

    threads: int

    def learn(self, trainings: Sequence[Training]) -> Iterator[tuple[Training, Learned | None]]: ...

    def play(self, batches: Iterable[Batch], games: int) -> Iterator[list[Outcome]]:
        """`games` is how many the batches hold in all."""


class Local:
    """Threads that share the graph. Each training uses them all; batches get one each."""

    def __init__(self, experiment: Experiment, threads: int, progress: Progress) -> None:
        self.threads = threads
        self._experiment, self._progress, self._player = experiment, progress, Player()

    def learn(self, trainings: Sequence[Training]) -> Iterator[tuple[Training, Learned | None]]:
        return ((training, learn(self._experiment, training, self.threads, self._progress)) for training in trainings)

    def play(self, batches: Iterable[Batch], games: int) -> Iterator[list[Outcome]]:
        with local_pool(self.threads, self._progress) as pool:
            each = max(self.threads // max(games, 1), 1)
            play = partial(self._player.play, self._experiment, threads=each)
            yield from pool.finishing(play, batches)


class Cluster:
    """Each worker loads the brain from its own data folder."""

    def __init__(self, experiment: Experiment, pool: Pool, progress: Progress) -> None:
        self.threads = pool.threads
        self._experiment, self._pool, self._progress = experiment, pool, progress

    def learn(self, trainings: Sequence[Training]) -> Iterator[tuple[Training, Learned | None]]:
        self._progress.report("training")
        return self._pool.finishing(partial(_learn_remotely, self._experiment), trainings)

    def play(self, batches: Iterable[Batch], games: int) -> Iterator[list[Outcome]]:
        return self._pool.finishing(partial(_play_remotely, self._experiment), batches)


_remote_player = Player()


def _learn_remotely(experiment: Experiment, training: Training, progress: Progress) -> tuple[Training, Learned | None]:
    return training, learn(experiment, training, 1, progress)


def _play_remotely(experiment: Experiment, batch: Batch, progress: Progress) -> list[Outcome]:
    return _remote_player.play(experiment, batch, 1, progress)


@contextmanager
def workers_for(experiment: Experiment, threads: int, scheduler: str | None, progress: Progress) -> Iterator[Workers]:
    if scheduler is None:
        yield Local(experiment, threads, progress)
        return
    with cluster_pool(scheduler, progress) as pool:
        yield Cluster(experiment, pool, progress)
