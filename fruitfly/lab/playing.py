"""An experiment's two kinds of work: learning a readout, and playing games. Any worker with the brain can do them."""

import threading
import time
from dataclasses import replace
from typing import Any, NamedTuple

from fruitfly.connectome.store import load_rewired, load_same_brain
from fruitfly.errors import FruitFlyError
from fruitfly.lab.controls import CONTROLS, INTACT
from fruitfly.lab.experiment import Condition, Experiment, Training
from fruitfly.lab.operations import Operation
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.practice import Practice
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.storage import exclusive
from fruitfly.tasks.episode import Episode, finishing


class Batch(NamedTuple):
    """Games that one player plays side by side."""

    condition: Condition
    seeds: list[int]
    learned: Learned | None
    operation: Operation | None = None


def setup_for(experiment: Experiment, training: Training, threads: int, progress: Progress) -> Setup:
    entrant, control = experiment.entrants[training.line], CONTROLS[training.control]
    graph = load_same_brain(entrant.brain, entrant.fingerprint, progress)
    if control.rewired:
        graph = load_rewired(graph, training.training_seed, progress)
    return Setup(graph, entrant.options, training.training_seed, threads, control.bypass)


def learn(experiment: Experiment, training: Training, threads: int, progress: Progress) -> Learned | None:
    spec, setup = experiment.spec(training.line), setup_for(experiment, training, threads, progress)
    if not spec.practises:
        return spec.trained(setup, progress)
    # Practice is kept as it goes, so that an interrupted run carries on from the game that it had reached.
    task, games = experiment.declared, experiment.entrants[training.line].practice_games
    draft = spec.cache_path(setup, spec.practises, task.name, games)
    with exclusive(draft.with_suffix(".wanted"), progress):
        try:
            practice = Practice(task, spec, setup, Learned.load(draft), draft)
        except (FileNotFoundError, FruitFlyError):
            draft.unlink(missing_ok=True)
            practice = Practice.new(task, spec, setup, progress, draft)
        practice.train(games, progress)
        draft.unlink(missing_ok=True)
    return practice.checkpoint()


class Player(threading.local):
    """Plays batches, keeping each thread's last line for the next."""

    def __init__(self) -> None:
        self._built_for: object = None

    def play(self, experiment: Experiment, batch: Batch, threads: int, progress: Progress) -> list[Outcome]:
        condition, seeds, learned, operation = batch
        if self._built_for != (wanted := (experiment, condition, learned and learned.fingerprint)):
            self._setup = setup_for(experiment, condition.training, threads, progress)
            self._line, self._graph = _build(experiment, batch, self._setup)
            self._built_for, self._operated = wanted, False
        if operation and (operation.at_random or not self._operated):
            self._line.intervene(operation.in_game(self._setup.graph, seeds[0]))
            self._operated = True
        task, spec, began = experiment.declared, experiment.spec(condition.line), time.perf_counter()
        games = [Episode(task.make(spec, experiment.rules, experiment.max_steps), self._line, seed) for seed in seeds]
        outcomes = []
        for episode in finishing(games, progress):
            measures, seconds = episode.environment.measures(), round((time.perf_counter() - began) / len(seeds), 3)
            censored = episode.truncated and task.cap_censors
            outcomes.append(Outcome(condition, episode.seed, measures, seconds, censored, self._graph))
        return outcomes


def _build(experiment: Experiment, batch: Batch, setup: Setup) -> tuple[Line[Any, Any], str]:
    """With the fingerprint of the graph that it runs, if it runs one."""
    spec, control = experiment.spec(batch.condition.line), CONTROLS.get(batch.condition.control, CONTROLS[INTACT])
    line = spec.make(replace(setup, shuffled=control.shuffled, variant=control.variant), batch.learned)
    line.intervene(control.intervention(setup.graph))
    return line, setup.graph.fingerprint if spec.needs and control.runs_brain else ""
