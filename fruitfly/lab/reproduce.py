"""The experiments behind the figures in docs/results.md."""

from dataclasses import replace
from pathlib import Path

from fruitfly.connectome.graph import Graph
from fruitfly.lab.diagnosis import diagnose
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.run import run
from fruitfly.lines.senses import Recipe
from fruitfly.progress import Progress


def reproduce(graph: Graph, out: Path, threads: int, progress: Progress) -> None:
    short = Experiment(graph.name, graph.fingerprint, seed=1_000)
    long = replace(short, episodes=6, max_pieces=3_000)
    experiments = {
        "controls": replace(short, controls=("all",)),
        "other-lines": replace(short, lines=("pure", "plastic", "baseline")),
        "spikes": replace(short, recipe=Recipe.default("spikes")),
        "dqn": replace(short, lines=("dqn",)),
        "long-bag": long,
        "long-uniform": replace(long, pieces="uniform", controls=("intact", "pixels")),
    }
    for name, experiment in experiments.items():
        run(experiment, out / name, threads, progress)
    diagnose(graph, out / "diagnosis", short.recipe, threads, progress)
