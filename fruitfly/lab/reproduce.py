"""The experiments behind the figures in docs/results.md."""

from dataclasses import replace
from pathlib import Path

from fruitfly.connectome.graph import Graph
from fruitfly.connectome.store import cut_circuit
from fruitfly.lab.diagnosis.experiment import diagnose
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress

_FIRST_SEED = 1_000


def reproduce(setup: Setup, out: Path, progress: Progress) -> None:
    for name, request in (_tetris(setup.graph) | _dodge(setup.graph, progress)).items():
        request = replace(request, training_seed=setup.training_seed, options={**setup.options, **request.options})
        run(plan(request, progress), out / name, setup.threads, progress)
    diagnose(setup, out / "diagnosis", progress)


def _tetris(graph: Graph) -> dict[str, Request]:
    short = Request("tetris", brain=graph.name, seed=_FIRST_SEED)
    long = replace(short, episodes=6, max_steps=3_000)
    return {
        "controls": replace(short, controls=("all",)),
        "other-lines": replace(short, lines=("pure", "plastic", "baseline")),
        "spikes": replace(short, options={"readout": "spikes"}),
        "dqn": replace(short, lines=("dqn",)),
        "long-bag": long,
        "long-uniform": replace(long, options={"pieces": "uniform"}, controls=("intact", "pixels")),
    }


def _dodge(graph: Graph, progress: Progress) -> dict[str, Request]:
    cem = Request("dodge", lines=("cem",), episodes=60, seed=_FIRST_SEED, training_seeds=5)
    cuts = {size: cut_circuit(graph, size, f"{graph.name}-{size}", progress).name for size in (80, 600)}
    return {
        "dodge-cem": replace(cem, lines=("cem", "baseline"), controls=("all",)),
        "dodge-32-senses": replace(cem, options={"senses": 32}),
        "dodge-hebbian": replace(cem, options={"hebbian": True}),
        **{f"dodge-cut-{size}": replace(cem, brain=name) for size, name in cuts.items()},
        "dodge-glance": replace(cem, lines=("glance",), controls=("all",), brain=graph.name, training_seeds=1),
    }
