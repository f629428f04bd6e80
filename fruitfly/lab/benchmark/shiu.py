"""Times Shiu's model on one thread beside Brian2's C++, with the same input; and the commands around it."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from fruitfly.brain.shiu.model import STEPS_A_SECOND, ShiuModel
from fruitfly.brain.shiu.simulator import ShiuSimulator
from fruitfly.connectome.cells import Layer
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.graph_file import write_graph
from fruitfly.errors import FruitFlyError
from fruitfly.lab.benchmark.brian2_peer import brian2_python, run_in_brian2
from fruitfly.lab.benchmark.records import Row, row
from fruitfly.limits import ACTIVATION_HZ
from fruitfly.progress import Progress

_LEVELS = (20_000, 1_000_000)  # spikes a second
_ROUNDS = 7
_EDGES = 15_000_000
_FIRST_LONG_ID = 720_575_940_600_000_001  # as FlyWire's are


def measure_shiu(graph: Graph, progress: Progress) -> Iterator[Row]:
    for level in _LEVELS:
        progress.report("timing Shiu's model")
        model, times = _firing_at(level, graph), []
        brain = ShiuSimulator(model)
        for _ in range(_ROUNDS):
            began = time.perf_counter()
            brain.reset()
            ours = brain.run(STEPS_A_SECOND)
            times.append(1_000 * (time.perf_counter() - began))
        references = {}
        if python := brian2_python():
            brain.reset()
            theirs = run_in_brian2(python, model, STEPS_A_SECOND, brain.poisson_kicks(STEPS_A_SECOND))
            our_spikes, their_spikes = (np.sort(run.steps * graph.size + run.cells) for run in (ours, theirs))
            if not np.array_equal(our_spikes, their_spikes):
                raise FruitFlyError(
                    f"Brian2 gives {len(theirs.cells):,} spikes and we {len(ours.cells):,}, or at other times."
                )
            references[f"Brian2 {theirs.version}, C++"] = 1_000 * theirs.seconds
        events = graph.degrees[ours.cells].sum() / 1e6
        what = f"Shiu's model, 1 s with {len(ours.cells):,} spikes and {events:.1f} M synaptic events, 1 thread"
        yield row(what, float(np.median(times)), "ms", **references)


def _firing_at(level: int, graph: Graph) -> ShiuModel:
    """With the fewest cells activated that give that many spikes: visual projection cells first, in random order."""
    order = np.lexsort((np.random.default_rng(0).random(graph.size), graph.cells.layer != Layer.projection))
    order = order[~graph.cells.added[order]]
    too_few, enough = 0, min(len(order), round(1.2 * level / ACTIVATION_HZ))

    def driving(count: int) -> ShiuModel:
        return ShiuModel(graph, activated=np.sort(order[:count]), hz=ACTIVATION_HZ)

    while enough - too_few > max(enough // 50, 1):
        middle = (too_few + enough) // 2
        reaches = len(ShiuSimulator(driving(middle)).run(STEPS_A_SECOND).cells) >= level
        too_few, enough = (too_few, middle) if reaches else (middle, enough)
    return driving(enough)


def measure_commands(graph: Graph, threads: int, progress: Progress) -> Iterator[Row]:
    """Whole processes, with the engine already compiled."""
    with TemporaryDirectory() as folder:
        data = Path(folder)
        write_graph(graph, data / "brains" / "timed.graph")
        driven = ",".join(map(str, graph.cells.body[_firing_at(_LEVELS[0], graph).activated]))
        activate = ["activate", driven, "--brain", "timed", "--threads", str(threads), "--out", str(data / "out")]
        yield from _command("activate, 30 trials of 1 s", activate, data, progress)
        rows = _write_edges(graph, data / "edges.csv.gz")
        importing = ["import", "--edges", str(data / "edges.csv.gz"), "--name", "imported"]
        yield from _command(f"import, {rows / 1e6:.1f} M rows of gzipped CSV", importing, data, progress)


def _write_edges(graph: Graph, path: Path) -> int:
    import pyarrow as pa
    from pyarrow import csv

    wiring = graph.matrix().tocoo()
    kept = np.sort(np.random.default_rng(0).permutation(wiring.nnz)[:_EDGES])
    ends = {end: cells[kept] + np.int64(_FIRST_LONG_ID) for end, cells in (("pre", wiring.row), ("post", wiring.col))}
    with pa.output_stream(path) as file:
        csv.write_csv(pa.table(ends | {"weight": wiring.data[kept]}), file)
    return len(kept)


def _command(what: str, arguments: list[str], data: Path, progress: Progress) -> Iterator[Row]:
    progress.report(f"timing {arguments[0]}")
    command, environment = [sys.executable, "-m", "fruitfly", *arguments], os.environ | {"FRUITFLY_DATA": str(data)}
    began, peak, quiet = time.perf_counter(), 0, subprocess.DEVNULL
    with psutil.Popen(command, env=environment, cwd=Path(__file__).parents[3], stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    if process.returncode:
        raise FruitFlyError(f"`fruitfly {arguments[0]}` failed in the benchmark.")
    yield row(what, time.perf_counter() - began, "s")
    yield row(f"{what}: peak memory", peak / 1e6, "MB")
