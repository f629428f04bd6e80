"""A learning run: practice games, each with a new seed, and its checkpoint.

A learner changes only between games, so a checkpoint taken at any moment is one from a game boundary.
"""

import json
import time
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import BaseFileLock

from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.lines.dqn import DqnLine
from fruitfly.lines.plastic import PlasticLine
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.lines.senses import Recipe
from fruitfly.progress import Progress
from fruitfly.storage import claim, clean_name, data_folder, digest, read_arrays, write_arrays
from fruitfly.tetris.game import Game

FORMAT = 1
LEARNERS: dict[str, type[DqnLine] | type[PlasticLine]] = {"dqn": DqnLine, "plastic": PlasticLine}
SAVE_SECONDS = 30.0


class Checkpoint(NamedTuple):
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def save(self, path: Path) -> None:
        write_arrays(path, *self)

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        return cls(*read_arrays(path, FORMAT))

    @property
    def report(self) -> dict[str, Any]:
        about = {key: self.header.get(key) for key in ("recipe", "settings", "seed")}
        return about | {"games": len(self.header["games"]), "fingerprint": digest(self.arrays["weights"])}


def _run_path(name: str) -> Path:
    return data_folder() / "runs" / f"{clean_name(name)}.npz"


def run_exists(name: str) -> bool:
    return _run_path(name).exists()


def saved_runs() -> list[dict[str, Any]]:
    """Newest first. One that cannot be read has only a name and an error."""
    runs = []
    for path in sorted((data_folder() / "runs").glob("*.npz"), key=lambda path: -path.stat().st_mtime):
        try:
            header, _ = read_arrays(path, FORMAT, header_only=True)
            about = {key: header[key] for key in ("line", "brain", "fingerprint", "seed")}
            runs.append({"name": path.stem, **about, "games": len(header["games"])})
        except (FruitFlyError, KeyError) as error:
            runs.append({"name": path.stem, "error": str(error)})
    return runs


def latest_run(graph: Graph, line: str) -> str | None:
    runs = (run for run in saved_runs() if run.get("line") == line and run["fingerprint"] == graph.fingerprint)
    return next((run["name"] for run in runs), None)


class Practice:
    def __init__(self, graph: Graph, threads: int, checkpoint: Checkpoint, name: str | None = None) -> None:
        """Without a `name` it is never saved."""
        header, arrays = checkpoint
        if header["fingerprint"] != graph.fingerprint:
            raise FruitFlyError(
                f"The run {name!r} was trained on another brain ({header['brain']}, {header['fingerprint']}), "
                f"not on {graph.name} ({graph.fingerprint})."
            )
        self.name, self.header, self.games = name, header, list(header["games"])
        self.line = LEARNERS[header["line"]](graph, threads, header, arrays, header["seed"])
        learner = self.line.learner
        learner.state |= {key: arrays[key].copy() for key in learner.state if key in arrays}
        self._fixed = {key: value for key, value in arrays.items() if key not in learner.state}
        if "random" in header:
            learner.rng.bit_generator.state = json.loads(header["random"])
        self._saved_games, self._saved_at = len(self.games), time.monotonic()
        self._claim: BaseFileLock | None = None

    @classmethod
    def new(cls, graph: Graph, line: str, recipe: Recipe, threads: int, progress: Progress) -> "Practice":
        header, arrays = LEARNERS[line].blank(graph, recipe, threads, progress)
        header |= {"format": FORMAT, "line": line, "brain": graph.name, "source": graph.source}
        header |= {"fingerprint": graph.fingerprint, "seed": recipe.seed, "games": []}
        return cls(graph, threads, Checkpoint(header, arrays))

    @classmethod
    def load(cls, graph: Graph, name: str, threads: int, line: str) -> "Practice":
        if not run_exists(name):
            raise FruitFlyError(f"There is no saved run called {clean_name(name)!r}.")
        try:
            checkpoint = Checkpoint.load(_run_path(name))
            if checkpoint.header["line"] != line:
                raise FruitFlyError(
                    f"The run {name!r} belongs to the line {checkpoint.header['line']!r}, not {line!r}."
                )
            return cls(graph, threads, checkpoint, clean_name(name))
        except KeyError as error:
            raise FruitFlyError(f"{_run_path(name)} is damaged: it lacks {error}.") from error

    @property
    def readout(self) -> str | None:
        """None for a line that does not glance."""
        return self.header.get("recipe", {}).get("readout")

    def keep_as(self, name: str | None) -> None:
        """Saves a new run under a name that no other has: this one, or the next free number."""
        for candidate in [name] if name else (f"{self.header['line']}-{number}" for number in count(1)):
            path = _run_path(candidate)
            if not path.exists() and self._lock(path):
                if not path.exists():
                    self.name = path.stem
                    return self.checkpoint().save(path)
                self.release()
        raise FruitFlyError(f"A run called {name!r} exists already, and a new experiment never replaces one.")

    def claim(self) -> None:
        """Makes this the only writer of its run."""
        if self.name and not self._claim:
            path = _run_path(self.name)
            if not self._lock(path):
                raise FruitFlyError(f"Another process is training the run {self.name!r}.")
            if len(read_arrays(path, FORMAT, header_only=True)[0]["games"]) != self._saved_games:
                self.release()
                raise FruitFlyError(f"Another process has trained the run {self.name!r} further. Load it again.")

    def _lock(self, path: Path) -> bool:
        self._claim = claim(path)
        return self._claim is not None

    def release(self) -> None:
        try:
            self.save()
        finally:
            if self._claim:
                self._claim.release()
                self._claim = None

    def checkpoint(self) -> Checkpoint:
        learner = self.line.learner
        random = json.dumps(learner.rng.bit_generator.state)  # as text: it holds 128-bit integers
        header = self.header | {"games": self.games, "random": random}
        return Checkpoint(header, self._fixed | learner.state)

    def save(self) -> None:
        if self.name and len(self.games) > self._saved_games:
            self.checkpoint().save(_run_path(self.name))
            self._saved_games, self._saved_at = len(self.games), time.monotonic()

    def begin_game(self) -> None:
        seed = private_seed(Purpose.practice, self.header["seed"], len(self.games))
        self.line.start(Game(seed, max_pieces=self.line.practice_pieces))
        self.line.explorer = np.random.default_rng(seed)

    def finish_game(self) -> None:
        game = self.line.game
        self.games.append({"seed": game.seed, "pieces": game.pieces, "lines": game.lines, **self.line.learn()})
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self.save()

    def train(self, games: int, progress: Progress) -> None:
        """Until the run has this many games in all. Saves however it ends."""
        self.claim()
        try:
            while len(self.games) < games:
                progress.share(games=self.games)
                progress.report("practising", len(self.games) / games)
                self.begin_game()
                while not self.line.game.over:
                    progress.check()
                    self.line.play_on()
                self.finish_game()
        finally:
            self.release()
