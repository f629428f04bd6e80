"""The experiments behind the figures in docs/results.md."""

from dataclasses import replace
from pathlib import Path

from fruitfly.connectome.graph import Graph
from fruitfly.connectome.store import cut_circuit, load_brain
from fruitfly.lab.activation.records import READY_MADE, Protocol
from fruitfly.lab.activation.tables import activate_into
from fruitfly.lab.diagnosis.experiment import diagnose
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.lab.screen.experiment import on_the_screening_game, screen
from fruitfly.limits import LESION_EPISODES
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.tasks.registry import task_named

_FIRST_SEED = 1_000
_SCREENED = "L1 L2 L3 L5 Mi1 Mi4 Mi9 Tm1 Tm2 Tm3 Tm9 T4a T5a T2 LC4 LC10a LC11 LPLC2 DNa02 DNp01"


def reproduce(setup: Setup, out: Path, progress: Progress) -> None:
    for name, request in (_tetris(setup.graph) | _dodge(setup.graph, progress) | _forage(setup.graph)).items():
        request = replace(request, training_seed=setup.training_seed, options={**setup.options, **request.options})
        run(plan(request, progress), out / name, setup.threads, progress)
    for name in READY_MADE:
        protocol, brain = Protocol(cells=name).ready_made()
        activate_into(out / name, load_brain(brain), protocol, setup.threads, progress)
    screening = Request("tetris", brain=setup.graph.name, episodes=LESION_EPISODES, seed=_FIRST_SEED)
    types = [name for name in _SCREENED.split() if setup.graph.cells.type.among(name).any()]
    screen(plan(on_the_screening_game(screening), progress), ",".join(types), out / "screen", setup.threads, progress)
    diagnose(setup, out / "diagnosis", progress)


def _tetris(graph: Graph) -> dict[str, Request]:
    short = Request("tetris", brain=graph.name, seed=_FIRST_SEED)
    tetris = task_named(short.task)
    hard = replace(short, episodes=16, max_steps=tetris.comparison_steps, options=tetris.comparison_rules)
    long = replace(short, episodes=6, max_steps=3_000)
    return {
        "controls": replace(hard, controls=("all",), training_seeds=5),
        "scored": replace(short, controls=("intact", "blind")),
        "other-lines": replace(short, lines=("pure", "plastic", "baseline")),
        "pilot": replace(short, lines=("pilot",), controls=("all",), episodes=32),
        "pilot-spikes": replace(short, lines=("pilot",), options={"readout": "spikes"}),
        "spikes-hard": replace(hard, options={**hard.options, "readout": "spikes"}),
        "spikes": replace(short, options={"readout": "spikes"}),
        "dqn": replace(short, lines=("dqn",)),
        "long-bag": long,
        "long-uniform": replace(long, options={"pieces": "uniform"}),
    }


def _dodge(graph: Graph, progress: Progress) -> dict[str, Request]:
    cem = Request("dodge", lines=("cem",), episodes=60, seed=_FIRST_SEED, training_seeds=5)
    glance = replace(cem, lines=("glance",), brain=graph.name, training_seeds=3)
    long = replace(cem, max_steps=task_named(cem.task).comparison_steps)
    cuts = {size: cut_circuit(graph, size, f"{graph.name}-{size}", progress).name for size in (80, 600)}
    return {
        "dodge-cem": replace(cem, lines=("cem", "baseline"), controls=("all",)),
        "dodge-glance": glance,
        "dodge-glance-controls": replace(glance, controls=("all",), training_seeds=1),
        "dodge-spikes": replace(glance, options={"readout": "spikes"}, training_seeds=1),
        "dodge-long": replace(long, controls=("intact", "rewired", "pixels", "random-features")),
        "dodge-long-32-senses": replace(long, options={"senses": 32}),
        "dodge-long-hebbian": replace(long, options={"hebbian": True}),
        **{f"dodge-long-cut-{size}": replace(long, brain=name) for size, name in cuts.items()},
    }


def _forage(graph: Graph) -> dict[str, Request]:
    reflex = Request("forage", lines=("reflex", "baseline"), episodes=12, seed=_FIRST_SEED)
    trained = replace(reflex, lines=("imitation", "dqn", "glance"), brain=graph.name, training_seeds=3)
    controls = ("intact", "blind", "rewired", "pixels", "random-features", "stimulated-cells")
    return {
        "forage-reflex": replace(reflex, controls=("all",), training_seeds=19),
        "forage-reflex-whole": replace(reflex, lines=("reflex",), brain=graph.name),
        "forage-trained": trained,
        "forage-light": replace(trained, lines=("imitation",), options={"sense": "light"}, training_seeds=1),
        "forage-input": replace(trained, lines=("glance",), options={"readout": "input"}),
        "forage-controls": replace(trained, lines=("imitation",), controls=controls, training_seeds=1),
    }
