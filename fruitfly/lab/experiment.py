"""What a `run` is asked to do, and its two kinds of task. Tasks can run on any worker that has the brain."""

import threading
import time
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.store import load_brain, load_rewired
from fruitfly.errors import FruitFlyError
from fruitfly.lines import catalogue
from fruitfly.lines.base import Line
from fruitfly.lines.catalogue import CONTROLS, GROUPS, Learned
from fruitfly.lines.seeds import MAX_SEED, MAX_TRAINING_SEED
from fruitfly.lines.senses import Recipe
from fruitfly.progress import Progress
from fruitfly.tetris.game import Game
from fruitfly.tetris.pieces import Dealer
from fruitfly.tetris.players import PLAYERS

MAX_EPISODES, MAX_PIECES, MAX_TRAININGS = 10_000, 1_000_000, 100
Episodes = Annotated[int, Field(ge=1, le=MAX_EPISODES)]
Cap = Annotated[int, Field(ge=1, le=MAX_PIECES)]
Trainings = Annotated[int, Field(ge=1, le=MAX_TRAININGS)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED, strict=True)]


class Pupil(NamedTuple):
    """One thing to learn: a line on the real wiring ("intact"), on "rewired" wiring, or on "pixels"."""

    line: str
    wiring: str
    training_seed: int


class Task(NamedTuple):
    line: str
    control: str
    training_seed: int
    seed: int

    @property
    def pupil(self) -> Pupil:
        wiring = self.control if self.control in ("rewired", "pixels") else "intact"
        return Pupil(self.line, wiring, self.training_seed)


@dataclass(frozen=True)
class Experiment:
    brain: str
    fingerprint: str
    lines: tuple[str, ...] = ("glance",)
    controls: tuple[str, ...] = ("intact",)
    episodes: Episodes = 8
    max_pieces: Cap = 400
    seed: Seed = 0
    pieces: Dealer = "bag"
    training_seeds: Trainings = 1
    recipe: Recipe = field(default_factory=Recipe)
    practice_games: dict[str, int] = field(default_factory=dict)  # by learning line, where not its default

    def checked(self) -> "Experiment":
        """With groups expanded and names cleaned."""
        asked = catalogue.named(self.lines, [*GROUPS["all"], *GROUPS], "line that plays by itself")
        lines = tuple(dict.fromkeys(line for name in asked for line in GROUPS.get(name, [name])))
        controls = catalogue.named(self.controls, [*CONTROLS, "all"], "control")
        clean = replace(self, lines=lines, controls=CONTROLS if "all" in controls else tuple(controls))
        if self.seed + self.episodes - 1 > MAX_SEED:
            raise FruitFlyError(f"Game seeds end at {MAX_SEED}: choose a lower seed.")
        if self.recipe.seed + self.training_seeds - 1 > MAX_TRAINING_SEED:
            raise FruitFlyError(f"Training seeds end at {MAX_TRAINING_SEED}: choose a lower one.")
        if useless := [c for c in controls if c != "all" and not any(catalogue.applies(c, line) for line in lines)]:
            raise FruitFlyError(f"The control {useless[0]!r} does not apply to {', '.join(lines)}.")
        return clean

    def tasks(self) -> list[Task]:
        return [
            Task(line, control, self.recipe.seed + training, self.seed + episode)
            for line in self.lines
            for control in self.controls
            if catalogue.applies(control, line)
            for training in range(1 if line in PLAYERS else self.training_seeds)
            for episode in range(self.episodes)
        ]


def graph_for(experiment: Experiment, pupil: Pupil, progress: Progress) -> Graph:
    graph = load_brain(experiment.brain, progress)
    if graph.fingerprint != experiment.fingerprint:
        raise FruitFlyError(f"The brain {experiment.brain!r} here is not the one that this run began on.")
    return load_rewired(graph, pupil.training_seed, progress) if pupil.wiring == "rewired" else graph


def learn(experiment: Experiment, pupil: Pupil, threads: int, progress: Progress) -> Learned:
    recipe = replace(experiment.recipe, seed=pupil.training_seed)
    if pupil.wiring == "pixels":
        recipe = replace(recipe, readout="pixels")
    graph = graph_for(experiment, pupil, progress)
    return catalogue.learn(graph, pupil.line, recipe, experiment.practice_games.get(pupil.line), threads, progress)


class Player(threading.local):
    """Plays tasks, keeping each thread's last line for the next game."""

    def __init__(self) -> None:
        self._built: tuple[object, Line, str] | None = None

    def play(
        self,
        experiment: Experiment,
        task: Task,
        learned: Learned,
        operated: Intervention | None,
        threads: int,
        progress: Progress,
    ) -> dict[str, Any]:
        """`operated` is the intervention for the control of that name."""
        key = (experiment, task[:3], learned and learned.report["fingerprint"])
        if not self._built or self._built[0] != key:
            graph = graph_for(experiment, task.pupil, progress)
            shuffle = np.random.default_rng(task.training_seed) if task.control == "shuffled-readout" else None
            line = catalogue.build(graph, task.line, learned, threads, shuffle)
            lesions = {"blind": catalogue.blindness(graph), "silenced": catalogue.silence(graph), "operated": operated}
            line.intervene(lesions.get(task.control) or Intervention())
            self._built = key, line, "" if task.line in PLAYERS or task.control == "pixels" else graph.fingerprint
        _, line, played_on = self._built
        began, game = time.perf_counter(), Game(task.seed, experiment.pieces, experiment.max_pieces)
        line.start(game)
        while not game.over:
            progress.check()
            line.play_on()
        outcome = {"pieces": game.pieces, "lines": game.lines, "score": game.score}
        ending = {"topped_out": int(game.topped_out), "censored": int(game.capped)}
        return (
            task._asdict() | outcome | ending | {"seconds": round(time.perf_counter() - began, 3), "graph": played_on}
        )
