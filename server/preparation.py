"""Loads one brain and prepares its lines in the background, each when it is first wanted."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from fruitfly.arrays import return_freed_memory
from fruitfly.brain.precompile import compiling_meanwhile
from fruitfly.connectome.queries import Index
from fruitfly.connectome.store import brain_stamp, load_brain, load_rewired, must_be_generated
from fruitfly.errors import Conflict
from fruitfly.jobs import Job
from fruitfly.lab.practice import Practice
from fruitfly.lab.saved_runs import latest_run, unused_training_seed
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line
from fruitfly.lines.options import Options
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import LineSpec
from fruitfly.progress import Progress
from fruitfly.sentences import Sentence
from fruitfly.server.selection import Selection
from fruitfly.tasks.task import Task


class Ready(NamedTuple):
    line: Line[Any, Any]
    setup: Setup
    learned: Learned | None = None  # by training
    practice: Practice | None = None  # for a line that learns from reward

    def knowledge(self) -> Learned | None:
        return self.practice.checkpoint() if self.practice else self.learned


@dataclass(frozen=True)
class Rewired:
    """A line on a rewired graph. Rewiring keeps the order of the cells, so interventions hold for both."""

    seed: int
    line: Line[Any, Any]
    index: Index


@dataclass
class Slot:
    """One line of one task. Jobs only ever put finished objects here; then the simulation thread alone runs them."""

    task: Task
    spec: LineSpec
    options: Options  # those that are fixed
    caveats: Sequence[Sentence] = ()
    ready: Ready | None = None
    job: Job | None = None
    opening: Job | None = None  # of another learning run
    rewired: dict[int, Rewired] = field(default_factory=dict)  # by seed
    rewiring: Job | None = None

    def close(self) -> None:
        for job in (self.job, self.opening, self.rewiring):
            if job:
                job.progress.cancel()


class Preparation:
    def __init__(self, brain: str, training_seed: int, threads: int) -> None:
        self.brain, self._training_seed, self._threads = brain, training_seed, threads
        self.index: Index | None = None
        self._stamp: object = None  # of the brain's file, when it was loaded
        self._slots: dict[tuple[str, str], Slot] = {}
        self._loading = threading.Lock()

    def loaded(self) -> Index:
        if not self.index:
            raise Conflict(f"The brain {self.brain!r} is still being prepared. See /api/health.")
        return self.index

    @property
    def is_replaced(self) -> bool:
        """Whether another brain has taken this one's name since it was loaded."""
        return bool(self.index) and brain_stamp(self.brain) not in (self._stamp, None)

    def request(self, selection: Selection, runs_used: Mapping[str, float]) -> Slot:
        """Also retries a preparation that failed."""
        task, spec, options = selection.task, selection.fly, selection.fly.fixed_options(selection.options)
        slot = self._slots.get((task.name, spec.name))
        if slot and slot.job and slot.options == options and (slot.job.running or (slot.ready and not slot.job.error)):
            return slot
        if slot:
            slot.close()
        slot = self._slots[task.name, spec.name] = Slot(task, spec, options)
        slot.job = Job(partial(self._prepare, slot, selection.chosen_options[task.name], runs_used))
        return slot

    def open_run(self, slot: Slot, name: str | None, fresh: bool, training_seed: int | None) -> Job:
        """Replaces a learning line by a saved run, or by a new experiment."""
        if slot.opening and slot.opening.running:
            raise Conflict("Another run is being opened.")
        setup = self._setup(slot)

        def work(progress: Progress) -> None:
            if fresh:
                seed = (
                    unused_training_seed(slot.task, slot.spec, setup.graph) if training_seed is None else training_seed
                )
                practice = Practice.new(slot.task, slot.spec, replace(setup, training_seed=seed), progress)
                practice.keep_as(name)
            else:
                practice = Practice.load(slot.task, slot.spec, setup, name or "")
            _install_practice(slot, practice)

        slot.opening = Job(work)
        return slot.opening

    def forget_run(self, name: str) -> None:
        for key, slot in list(self._slots.items()):
            if slot.ready and slot.ready.practice and slot.ready.practice.name == name:
                self._slots.pop(key).close()

    def rewire(self, slot: Slot, seed: int) -> None:
        """Builds the line again on that rewired graph, unless it has been."""
        if slot.rewiring:
            slot.rewiring.progress.cancel()
        setup, slot.rewiring = self._setup(slot), None

        def work(progress: Progress) -> None:
            graph = load_rewired(setup.graph, seed, progress)
            slot.rewired[seed] = Rewired(seed, slot.spec.make(replace(setup, graph=graph)), Index(graph))

        if seed not in slot.rewired:
            slot.rewired = {}  # only the last is kept
            slot.rewiring = Job(work)

    def close(self) -> None:
        for slot in self._slots.values():
            slot.close()

    def _setup(self, slot: Slot) -> Setup:
        return Setup(self.loaded().graph, slot.options, self._training_seed, self._threads)

    def _prepare(self, slot: Slot, chosen: Options, runs_used: Mapping[str, float], progress: Progress) -> None:
        with self._loading:
            if not self.index:
                with compiling_meanwhile() if must_be_generated(self.brain) else nullcontext():
                    graph = load_brain(self.brain, progress)
                self._stamp, self.index = brain_stamp(self.brain), Index(graph)
                return_freed_memory()
        progress.report("starting")
        spec, setup = slot.spec, self._setup(slot)
        slot.caveats = spec.caveats(setup.graph)

        def install(learned: Learned | None) -> None:
            improved = slot.ready if slot.ready and learned and slot.ready.line.improve(learned) else None
            slot.ready = Ready(improved.line if improved else spec.make(setup, learned), setup, learned)

        if not spec.practises:
            return install(spec.trained(setup, progress, install))
        name, skipped = latest_run(slot.task, spec, setup.graph, chosen, runs_used)
        if name:
            practice = Practice.load(slot.task, spec, setup, name)
        else:
            practice = Practice.new(slot.task, spec, setup, progress)
            practice.keep_as(None)
        practice.notice = " ".join(skipped) or None
        return _install_practice(slot, practice)


def _install_practice(slot: Slot, practice: Practice) -> None:
    slot.options = slot.spec.fixed_options(practice.setup.options)
    slot.ready = Ready(practice.line, practice.setup, practice=practice)
