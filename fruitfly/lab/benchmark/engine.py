"""Times the engine, each row beside its reference in the same run."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import Any

import numpy as np

from fruitfly.brain.model import TICK_SECONDS, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.sources import circuit80, standin
from fruitfly.errors import FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.benchmark import peers
from fruitfly.lab.benchmark.records import Benchmark, Row, row
from fruitfly.lab.benchmark.shiu import measure_commands, measure_shiu
from fruitfly.lines.line import Line
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import LineSpec
from fruitfly.lines.vision import BrainVision, Calibration, calibrate_vision
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.episode import Episode
from fruitfly.tasks.forage.spiking import FOOD_TYPES
from fruitfly.tasks.forage.task import TASK as FORAGE
from fruitfly.tasks.task import Task
from fruitfly.tasks.tetris.glance import GlancingLine
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, views
from fruitfly.tasks.tetris.pure import PURE
from fruitfly.tasks.tetris.task import TASK as TETRIS
from fruitfly.tasks.tetris.teacher import calibration_views, positions
from fruitfly.tasks.tetris.training import recipe_of

_ROUNDS, _SECONDS = 7, 0.25
_WARM_UP_TICKS = 100


def _race(entrants: Mapping[str, Callable[[], object]], progress: Progress) -> dict[str, float]:
    """Milliseconds a call: the median of several rounds, in each of which everyone takes a turn."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for _ in range(_ROUNDS):
        for name, call in entrants.items():
            progress.check()
            time.sleep(0.05)  # for the last entrant's threads to stop spinning
            call()
            began = time.perf_counter()
            for calls in count(1):
                call()
                if (spent := time.perf_counter() - began) > _SECONDS:
                    times[name].append(1_000 * spent / calls)
                    break
    return {name: float(np.median(samples)) for name, samples in times.items()}


def _warm(model: Model, threads: int) -> tuple[Simulator, np.ndarray]:
    """A settled brain, and how often each cell fires in it."""
    brain = Simulator(model, threads=threads)
    return brain, _firing(brain.step, model.graph)


def _firing(tick: Callable[[], np.ndarray], graph: Graph) -> np.ndarray:
    """Lets a brain settle, and returns how often each cell then fires."""
    often = np.zeros(graph.size)
    for number in range(2 * _WARM_UP_TICKS):
        often[tick()] += (number >= _WARM_UP_TICKS) / _WARM_UP_TICKS
    return often


def _require_same_work(ours: float, peers_firing: Mapping[str, float], graph: Graph) -> None:
    """A tick costs what its spikes cost. The brains' noise differs, which tells on a small graph."""
    chance = 4 * np.sqrt(ours / (_WARM_UP_TICKS * graph.size))
    for name, theirs in peers_firing.items():
        if abs(theirs - ours) > 0.05 * ours + chance:
            raise FruitFlyError(f"{name} fires {theirs:.2%} of the cells a tick and we {ours:.2%}: no fair race.")


def measure(setup: Setup, full: bool, progress: Progress) -> Benchmark:
    graph, threads = setup.graph, setup.threads
    calibration = calibrate_vision(graph, recipe_of(setup), calibration_views(setup.training_seed), threads, progress)
    weights, rows, counts = peers.weight_matrix(graph), [], sorted({1, threads})
    scipy_tick, flybrain_tick = peers.scipy_tick(graph, weights), peers.flybrain_tick(graph, weights)
    firing = {"scipy": _firing(scipy_tick, graph).mean()}
    if flybrain_tick:
        firing["flybrain"] = _firing(partial(flybrain_tick, threads), graph).mean()
    ticks = {}
    for done, using in enumerate(counts):
        progress.report("timing", done / len(counts))
        brain, often = _warm(Model(graph), using)
        _require_same_work(often.mean(), firing, graph)
        closed_loop = _stepper(TETRIS, PURE, PURE.make(Setup(graph, threads=using)))
        entrants: dict[str, Callable[[], object]] = {"ours": brain.step, "closed": closed_loop}
        if flybrain_tick:
            entrants["flybrain"] = partial(flybrain_tick, using)
        if using == 1:  # scipy has no threads, so it meets only our one
            entrants["scipy"] = scipy_tick
        tick = _race(entrants, progress)
        ticks[using] = tick
        move = _race(_moves(graph, calibration, using), progress)
        references = {name: tick[name] for name in ("flybrain", "scipy") if name in tick}
        events = float(often @ graph.degrees)
        rows += [
            row(f"Fly64 tick, {using} thread(s)", tick["ours"], "ms", **references),
            row(f"pure tick with eye and game, {using} thread(s)", tick["closed"], "ms"),
            row(
                f"glance move, all places, {using} thread(s)",
                move["ours"],
                "ms",
                **{"one glance at a time": move["plain"]},
            ),
            row(f"edges read in a tick, {using} thread(s)", 4 * events / tick["ours"] / 1e6, "GB/s"),
            row(f"sequential read of the graph, {using} thread(s)", _bandwidth(graph, using, progress), "GB/s"),
        ]
    rows += [*_steps(setup, progress), *measure_shiu(graph, progress)]
    rows += [
        row("cells firing a tick", 100 * often.mean(), "%", **{name: 100 * rate for name, rate in firing.items()}),
        row("synaptic events a tick", events / 1e6, "million"),
    ]
    if full:
        rows += [*_scaling(graph, threads, progress), *measure_commands(graph, threads, progress)]
    return Benchmark(
        **dict(provenance.this_machine()),
        brain=graph.summary,
        threads=threads,
        tick_ms=tick["ours"],
        one_thread_tick_ms=ticks[1]["ours"],
        scipy_tick_ms=ticks[1]["scipy"],
        flybrain_tick_ms=tick.get("flybrain"),
        move_ms=move["ours"],
        rows=rows,
    )


def _stepper(task: Task, spec: LineSpec, line: Line[Any, Any]) -> Callable[[], None]:
    environment = task.make(spec, {}, None)
    episode = Episode(environment, line, 0)

    def tick() -> None:
        nonlocal episode
        if episode.over:
            episode = Episode(environment, line, episode.seed + 1)
        episode.step(line.act(episode.observation))

    return tick


def _steps(setup: Setup, progress: Progress) -> Iterator[Row]:
    """One game at a time, with its environment. What a step costs does not depend on training, so that is brief."""
    brief = replace(setup, options={"boards": 50, "examples": 50})
    lines = [(TETRIS, "pilot", brief), (FORAGE, "imitation", brief), (FORAGE, "glance", brief)]
    for task, name, its_setup in [*lines, (FORAGE, "reflex", replace(brief, graph=circuit80.load()))]:
        spec = task.line(name)
        if name == "imitation" and not setup.graph.cells.type.among(*FOOD_TYPES).any():
            continue
        *_, learned = spec.train(spec.completed(its_setup), progress.quiet()) if spec.train else [None]
        step = _stepper(task, spec, spec.make(its_setup, learned))
        yield row(f"{task.name}, {name}: a step, {setup.threads} thread(s)", _race({name: step}, progress)[name], "ms")


def _moves(graph: Graph, calibration: Calibration, threads: int) -> dict[str, Callable[[], object]]:
    """Every call is a new position, and nothing is remembered between them."""
    line = GlancingLine(Setup(graph, threads=threads), calibration, np.ones(len(calibration.arrays["channels"])))
    vision = BrainVision(graph, calibration, VIEW_SHAPE, threads)
    supply = iter(list(islice(positions(Purpose.diagnosis, 2), 400)) * 1_000)

    def ours() -> object:
        line.board, line.places = next(supply)
        line.forget()
        return line.evaluate()

    def plain() -> None:
        for light in vision.retina.see(views(*next(supply))):
            list(vision.glancer.ticks(light))

    return {"ours": ours, "plain": plain}


def _bandwidth(graph: Graph, threads: int, progress: Progress) -> float:
    def read() -> object:
        return list(in_order(lambda _, part: part.max(), [None] * threads, np.array_split(graph.edges, threads)))

    return graph.edges.nbytes / _race({"read": read}, progress)["read"] / 1e6


def _scaling(graph: Graph, threads: int, progress: Progress) -> Iterator[Row]:
    progress.report("timing")
    for rate in (0.01, 0.03, 0.1, 0.3):  # noise alone fires the cells; every spike is still delivered
        brain, _ = _warm(Model(graph, gain=0, tonic=0, noise_hz=rate / TICK_SECONDS, noise_amplitude=1), threads)
        yield row(f"tick with {rate:.0%} of cells firing", _race({"ours": brain.step}, progress)["ours"], "ms")
    for scale in (0.1, 0.3, 1.0):
        smaller = standin.generate(progress.quiet(), scale=scale)
        brain, _ = _warm(Model(smaller), threads)
        what = f"Fly64 tick, stand-in of {smaller.size:,} cells and {smaller.degrees.sum() / 1e6:.1f} M edges"
        yield row(what, _race({"ours": brain.step}, progress)["ours"], "ms")
