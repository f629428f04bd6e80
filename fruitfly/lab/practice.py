"""A learning run: practice games, each with a new seed, and its checkpoint.

A learner changes only between games, so a checkpoint taken at any moment is one from a game boundary.
"""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
from filelock import BaseFileLock

from fruitfly.errors import FruitFlyError, NotSaved, explain
from fruitfly.lab.saved_runs import SavedRun, read_run, run_path
from fruitfly.lines.learned import FORMAT, Learned
from fruitfly.lines.learning_line import snapshot
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import LineSpec
from fruitfly.progress import Progress
from fruitfly.storage import claim
from fruitfly.tasks.episode import Episode
from fruitfly.tasks.task import Task

SAVE_SECONDS = 30.0


class Practice:
    def __init__(self, task: Task, spec: LineSpec, setup: Setup, learned: Learned, path: Path | None = None) -> None:
        """Without a `path` it is never saved."""
        assert spec.practises
        self.task, self.spec, self.setup, self.path = task, spec, spec.completed(setup), path
        self.line = spec.practises(self.setup, learned)
        self.games: list[dict[str, float]] = list(learned.header["games"])
        self._header = learned.header
        self._fixed = {key: value for key, value in learned.arrays.items() if key not in self.line.learner.state}
        self._saved_games, self._saved_at = len(self.games), time.monotonic()
        self._claim: BaseFileLock | None = None
        self.notice: str | None = None  # for the user, until the next save

    @classmethod
    def new(cls, task: Task, spec: LineSpec, setup: Setup, progress: Progress, path: Path | None = None) -> "Practice":
        assert spec.practises
        graph, setup = setup.graph, spec.completed(setup)
        header, arrays = spec.practises.blank(setup, progress)
        header |= {
            "format": FORMAT,
            "task": task.name,
            "line": spec.name,
            "options": dict(setup.options),
            "seed": setup.training_seed,
        }
        header |= {"brain": graph.name, "source": graph.source, "fingerprint": graph.fingerprint, "games": []}
        return cls(task, spec, setup, Learned(header, arrays), path)

    @classmethod
    def load(cls, task: Task, spec: LineSpec, setup: Setup, name: str) -> "Practice":
        """With the training seed and the options of the run, whatever `setup` holds."""
        saved, learned = read_run(name, task, spec, setup.graph)
        try:
            setup = replace(setup, options=saved.options, training_seed=saved.seed)
            return cls(task, spec, setup, learned, run_path(name))
        except KeyError as error:
            raise FruitFlyError(f"{run_path(name)} is damaged: it lacks {error}.") from error

    @property
    def name(self) -> str:
        return self.path.stem if self.path else ""

    @property
    def about(self) -> SavedRun:
        return SavedRun.of(self.name, Learned(self._header | {"games": self.games}, {}))

    def keep_as(self, name: str | None) -> None:
        """Saves a new run under a name that no other has: this one, or the next free number."""
        for candidate in [name] if name else (f"{self.spec.name}-{number}" for number in count(1)):
            path = run_path(candidate)
            if not path.exists() and self._lock(path):
                if not path.exists():
                    return self._write(path)
                self._unlock()
        raise FruitFlyError(f"A run called {name!r} exists already, and a new experiment never replaces one.")

    def claim(self) -> None:
        """Makes this the only writer of its run."""
        if self.path and not self._claim:
            if not self._lock(self.path):
                raise FruitFlyError(f"Another process is training the run {self.name!r}.")
            try:
                if self.path.exists() and len(Learned.load(self.path, True).header["games"]) != self._saved_games:
                    raise FruitFlyError(f"Another process has trained the run {self.name!r} further. Load it again.")
            except FruitFlyError:
                self._unlock()
                raise

    def _lock(self, path: Path) -> bool:
        self._claim = claim(path)
        return self._claim is not None

    def _unlock(self) -> None:
        if self._claim:
            self._claim.release()
            self._claim = None

    def release(self) -> None:
        try:
            self.save()
        finally:
            self._unlock()

    def checkpoint(self) -> Learned:
        """What it knows now. Learning that goes on does not change it."""
        header, arrays = snapshot(self.line.learner)
        return Learned(self._header | header | {"games": list(self.games)}, self._fixed | arrays)

    @property
    def unsaved_games(self) -> int:
        return len(self.games) - self._saved_games if self.path else 0

    def save(self) -> None:
        """Never over what another process has saved meanwhile: then these games become a run of their own."""
        if not (self.path and self.unsaved_games):
            return
        was_claimed, name = bool(self._claim), self.name
        try:
            try:
                self.claim()
            except FruitFlyError:
                self.keep_as(None)
                self.notice = f"Another process took over the run {name!r}, so these games are saved as {self.name!r}."
            else:
                self._write(self.path)
        except OSError as error:
            self.notice = (
                f"{explain(error).rstrip('.')}. The last {self.unsaved_games} game(s) of {name!r} are not saved."
            )
            raise NotSaved(self.notice) from error
        finally:
            if not was_claimed:
                self._unlock()

    def _write(self, path: Path) -> None:
        self.checkpoint().save(path)
        self.path = path
        self._saved_games, self._saved_at, self.notice = len(self.games), time.monotonic(), None

    def begin_game(self) -> Episode:
        seed = private_seed(Purpose.practice, self._header["seed"], len(self.games))
        episode = Episode(self.task.make(self.spec, {}, self.line.practice_steps), self.line, seed)
        self.line.explorer = np.random.default_rng(seed)
        return episode

    def finish_game(self, episode: Episode) -> None:
        measures = episode.environment.measures()
        kept = {name: measures[name] for name in (self.task.length, self.task.score.name)}
        self.games.append({"seed": episode.seed, **kept, **self.line.learn()})
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self._saved_at = time.monotonic()
            with suppress(NotSaved):  # `notice` says so, the games stay in memory, and the next save tries again
                self.save()

    def train(self, games: int | None, progress: Progress) -> None:
        """Until the run has this many games in all, or its line's default. Saves however it ends."""
        games = self.line.default_games if games is None else games
        self.claim()
        with progress.saving_at_the_end():
            try:
                while len(self.games) < games:
                    progress.report("practising", len(self.games) / games, self._last_game())
                    episode = self.begin_game()
                    episode.finish(progress)
                    self.finish_game(episode)
            finally:
                self.release()

    def _last_game(self) -> str:
        if not self.games:
            return ""
        figures = (f"{name} {value:.3g}" for name, value in self.games[-1].items() if name != "seed")
        return f"game {len(self.games)}: {', '.join(figures)}. {self.notice or ''}"
