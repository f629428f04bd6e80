"""The lines and controls by name, and how a line is prepared and built."""

from collections.abc import Iterable

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.lines import training
from fruitfly.lines.base import Line
from fruitfly.lines.glance import GlanceLine
from fruitfly.lines.placing import ClassicLine
from fruitfly.lines.practice import LEARNERS, Checkpoint, Practice
from fruitfly.lines.pure import PureLine
from fruitfly.lines.senses import Recipe, make_sense
from fruitfly.lines.training import Trained
from fruitfly.progress import Progress
from fruitfly.tetris.players import PLAYERS

BRAIN_LINES = ("glance", "pure", "plastic", "dqn")
LINES = (*BRAIN_LINES, *PLAYERS, "human")
GROUPS = {"baseline": tuple(PLAYERS), "all": (*BRAIN_LINES, *PLAYERS)}
CONTROLS = ("intact", "blind", "silenced", "shuffled-readout", "rewired", "pixels")

Learned = Trained | Checkpoint | None


def named(names: Iterable[str], known: Iterable[str], what: str) -> list[str]:
    """Names as people type them, checked and without repeats."""
    cleaned, known = [name.strip().lower().replace("_", "-") for name in names if name.strip()], list(known)
    if unknown := [name for name in cleaned if name not in known] or ([] if cleaned else [""]):
        raise FruitFlyError(f"There is no {what} called {unknown[0][:80]!r}. Choose from: {', '.join(known)}.")
    return list(dict.fromkeys(cleaned))


def applies(control: str, line: str) -> bool:
    return control == "intact" or line in (("glance", "dqn") if control == "pixels" else BRAIN_LINES)


def blindness(graph: Graph) -> Intervention:
    return Intervention(covered=np.arange(graph.photoreceptors.stop))


def silence(graph: Graph) -> Intervention:
    return Intervention(silenced=np.arange(graph.size))


def learn(graph: Graph, line: str, recipe: Recipe, games: int | None, threads: int, progress: Progress) -> Learned:
    """`games` is the budget of a line that learns from reward; None is its default."""
    if line in LEARNERS:
        practice = Practice.new(graph, line, recipe, threads, progress)
        practice.train(LEARNERS[line].default_games if games is None else games, progress)
        return practice.checkpoint()
    return training.trained(graph, recipe, threads, progress) if line == "glance" else None


def build(graph: Graph, line: str, learned: Learned, threads: int, shuffle: np.random.Generator | None = None) -> Line:
    """A line that plays frozen. `shuffle` deals its readout's weights out to the wrong DNs."""
    if isinstance(learned, Trained):
        weights = shuffle.permutation(learned.weights) if shuffle else learned.weights
        return GlanceLine(make_sense(graph, learned.calibration, threads), weights)
    if isinstance(learned, Checkpoint):
        built = Practice(graph, threads, learned).line
        if shuffle:
            built.shuffle_readout(shuffle)
        return built
    return PureLine(graph, threads, shuffle) if line == "pure" else ClassicLine(PLAYERS[line])
