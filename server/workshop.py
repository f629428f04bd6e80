"""Loads one brain and prepares its lines in the background, each when it is first wanted."""

import threading
from dataclasses import replace
from functools import partial

from fruitfly.connectome.graph import Graph
from fruitfly.connectome.queries import Index
from fruitfly.connectome.store import load_brain
from fruitfly.lines import catalogue, training
from fruitfly.lines.base import Line
from fruitfly.lines.glance import GlanceLine
from fruitfly.lines.human import HumanLine
from fruitfly.lines.practice import LEARNERS, Practice, latest_run
from fruitfly.lines.senses import Recipe
from fruitfly.lines.training import Trained
from fruitfly.progress import Progress
from fruitfly.server.jobs import Conflict, Job


class Workshop:
    """Jobs only ever add finished objects here. From then on the simulation thread alone runs them."""

    def __init__(self, brain: str, recipe: Recipe, threads: int) -> None:
        self.brain, self.recipe, self.threads = brain, recipe, threads
        self.index: Index | None = None
        self.lines: dict[str, Line] = {}
        self.trained: Trained | None = None
        self.practices: dict[str, Practice] = {}
        self._jobs: dict[str, Job] = {}
        self._loading = threading.Lock()

    def loaded(self) -> Index:
        if not self.index:
            raise Conflict(f"The brain {self.brain!r} is still being prepared. See /api/health.")
        return self.index

    def job(self, line: str) -> Job | None:
        return self._jobs.get(_needs(line))

    def request(self, line: str) -> None:
        """Also retries a preparation that failed."""
        job, line = self.job(line), _needs(line)
        if not job or (not job.running and (job.error or line not in self.lines)):
            self._jobs[line] = Job(partial(self._prepare, line))

    def open_run(self, line: str, name: str | None, fresh: bool, seed: int | None = None) -> Job:
        """Replaces a learning line by a saved run, or by a new experiment."""
        if (job := self._jobs.get("run")) and job.running:
            raise Conflict("Another run is being opened.")
        self._jobs["run"] = Job(partial(self._practise, self.loaded().graph, line, name, fresh, seed))
        return self._jobs["run"]

    def drop(self, line: str) -> None:
        self.lines = {name: kept for name, kept in self.lines.items() if _needs(name) != _needs(line)}
        self.practices.pop(line, None)

    def close(self) -> None:
        for job in self._jobs.values():
            job.progress.cancel()
        for practice in list(self.practices.values()):
            practice.release()

    def _prepare(self, line: str, progress: Progress) -> None:
        with self._loading:
            if not self.index:
                self.index = Index(load_brain(self.brain, progress))
        graph = self.index.graph
        progress.report("starting")
        if line == "glance":
            install = partial(self._install, graph)
            install(training.trained(graph, self.recipe, self.threads, progress, install))
        elif line in LEARNERS:
            name = latest_run(graph, line)
            self._practise(graph, line, name, name is None, None, progress)
        else:
            self.lines[line] = catalogue.build(graph, line, None, self.threads)

    def _install(self, graph: Graph, trained: Trained) -> None:
        line = self.lines.get("glance")
        if isinstance(line, GlanceLine) and self.trained and self.trained.calibration is trained.calibration:
            line.weights = trained.weights
        else:
            line = catalogue.build(graph, "glance", trained, self.threads)
            self.lines |= {"glance": line, "human": HumanLine(line)}
        self.trained = trained

    def _practise(
        self, graph: Graph, line: str, name: str | None, fresh: bool, seed: int | None, progress: Progress
    ) -> None:
        if fresh:
            recipe = self.recipe if seed is None else replace(self.recipe, seed=seed)
            practice = Practice.new(graph, line, recipe, self.threads, progress)
            practice.keep_as(name)
        else:
            practice = Practice.load(graph, name or "", self.threads, line)
        self.practices[line] = practice
        self.lines[line] = practice.line


def _needs(line: str) -> str:
    return "glance" if line == "human" else line
