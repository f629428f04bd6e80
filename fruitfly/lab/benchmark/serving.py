"""Times the app as its users meet it: a real server process, over HTTP and WebSocket."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2 as httpx
import numpy as np
import psutil
from websockets.sync.client import connect

from fruitfly.connectome.graph import Graph
from fruitfly.connectome.graph_file import write_graph
from fruitfly.connectome.sources import standin
from fruitfly.errors import FruitFlyError
from fruitfly.lab.benchmark.records import Row, row
from fruitfly.progress import Progress

_WATCH_SECONDS = 3
_OTHER_LINES = (
    ("dodge", "cem"),
    ("dodge", "glance"),
    ("forage", "reflex"),
    ("forage", "imitation"),
    ("forage", "glance"),
)


@contextmanager
def launched(*arguments: str, **environment: str) -> Iterator[tuple[subprocess.Popen[str], httpx.Client]]:
    """`fruitfly serve` on a free port, and a client for it."""
    command = [sys.executable, "-m", "fruitfly", "serve", "--no-browser", "--port", "0", *arguments]
    folder = Path(__file__).parents[3]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=folder, env=os.environ | environment
    ) as process:
        try:
            assert process.stdout
            if not (addresses := [word for word in process.stdout.readline().split() if word.startswith("http")]):
                raise FruitFlyError("The server did not start.")
            with httpx.Client(base_url=addresses[0], timeout=120, trust_env=False) as client:
                yield process, client
        finally:
            process.terminate()


def measure_serving(graph: Graph, threads: int, progress: Progress) -> list[Row]:
    """In data folders and compiler caches of their own, so that a first start is a real one."""
    rows = []
    for line, starts in (("pilot", ("first start",)), ("glance", ("first start", "later start"))):
        with TemporaryDirectory() as folder:
            if graph.name != standin.NAME:
                write_graph(graph, Path(folder) / "brains" / f"{graph.name}.graph")
            for start in starts:
                progress.report(f"{start} of {line}")
                began, options = time.perf_counter(), ("--line", line, "--brain", graph.name, "--threads", str(threads))
                with launched(*options, FRUITFLY_DATA=folder, NUMBA_CACHE_DIR=folder) as (process, client):
                    rows += _start_up(client, psutil.Process(process.pid), f"{line}, {start}", began, progress)
                    if line == "pilot":
                        rows += _watching(client, "pilot at the page's speed", _frame_sizes(client), _WATCH_SECONDS)
                    if start == "later start":
                        rows += [*_serving(client, progress), *_other_games(client, progress)]
    return rows


def _start_up(client: httpx.Client, server: psutil.Process, start: str, began: float, progress: Progress) -> list[Row]:
    client.get("/")
    moments, memory = {"page answers": time.perf_counter() - began}, []
    while not {"fully trained", "first piece placed"} <= moments.keys():
        progress.check()
        state = client.get("/api/state").json()
        if state["health"]["error"]:
            raise FruitFlyError(state["health"]["error"])
        events = {
            "first piece placed": state["game"]["pieces"],
            "first line cleared": state["game"]["lines"],
            "fully trained": state["health"]["ready"],
        }
        for event in (event for event, has_happened in events.items() if has_happened):
            moments.setdefault(event, time.perf_counter() - began)
        memory.append(server.memory_info().rss / 1e6)
        time.sleep(0.1)
    times = [row(f"{start}: {event}", seconds, "s") for event, seconds in moments.items()]
    return [*times, row(f"{start}: peak memory", max(memory), "MB"), row(f"{start}: memory then", memory[-1], "MB")]


def _latency(request: Callable[[int], httpx.Response], repeats: int) -> float:
    """The 95th percentile, in milliseconds."""
    times = []
    for number in range(repeats):
        time.sleep(0.037)
        times.append(request(number).raise_for_status().elapsed.total_seconds())
    return float(1_000 * np.percentile(times, 95))


def _frame_sizes(client: httpx.Client) -> list[int]:
    """Watches for _WATCH_SECONDS."""
    sizes = []
    with connect(f"ws://{client.base_url.netloc.decode()}/ws", proxy=None) as socket:
        socket.recv()
        end = time.perf_counter() + _WATCH_SECONDS
        while time.perf_counter() < end:
            sizes.append(len(socket.recv()))
    return sizes


def _watching(client: httpx.Client, what: str, frame_sizes: list[int], seconds: float) -> Iterator[Row]:
    def switch(number: int) -> httpx.Response:
        return client.post("/api/control", json={"vision": number % 2 == 1})

    yield row(f"{what}: frames to a client", len(frame_sizes) / seconds, "a second")
    yield row(f"{what}: data to a client", sum(frame_sizes) / 1e6 / seconds, "MB/s")
    yield row(f"{what}: vision switch, 95th percentile", _latency(switch, 100), "ms")


def _other_games(client: httpx.Client, progress: Progress) -> Iterator[Row]:
    """From the click that asks for each line. Its code is compiled on the way, and it plays while it trains."""
    for task, line in _OTHER_LINES:
        progress.report(f"{task} by {line}")
        began = time.perf_counter()
        client.post("/api/control", json={"task": task, "line": line, "speed": 1, "vision": True}).raise_for_status()
        for moment, what in (("playing", "first move"), ("ready", "trained")):
            while not (health := client.get("/api/health").json())[moment]:
                if health["error"]:
                    raise FruitFlyError(health["error"])
                progress.check()
                time.sleep(0.05)
            yield row(f"{task}, {line}: {what}", time.perf_counter() - began, "s")
        began, before = time.perf_counter(), client.get("/api/state").json()["tick"]
        sizes = _frame_sizes(client)
        ticks = client.get("/api/state").json()["tick"] - before
        yield row(f"{task}, {line}: steps at normal speed, watched", ticks / (time.perf_counter() - began), "a second")
        yield row(f"{task}, {line}: data to a client", sum(sizes) / 1e6 / _WATCH_SECONDS, "MB/s")


def _serving(client: httpx.Client, progress: Progress) -> Iterator[Row]:
    def control(**changes: object) -> httpx.Response:
        return client.post("/api/control", json=changes)

    def pace(during: Callable[[], object], moves: bool) -> float:
        """Moves or ticks a second, on the same game each time."""
        control(vision=False)  # makes glance forget the pictures that it has seen
        control(vision=True, seed=1)
        began = time.perf_counter()
        during()
        state = client.get("/api/state").json()
        pieces = sum(game["pieces"] for game in (state["game"], *state["finished"]))
        return float((pieces if moves else state["tick"]) / (time.perf_counter() - began))

    sizes: list[int] = []

    def watch() -> None:
        sizes.extend(_frame_sizes(client))

    queries = ("dna02", "LC10a", "10001", "tm", "dnpp01")
    yield row(
        "search, 95th percentile", _latency(lambda k: client.get("/api/search", params={"q": queries[k % 5]}), 40), "ms"
    )
    yield row(
        "neuron, 95th percentile", _latency(lambda k: client.get("/api/neuron", params={"index": 7 * k}), 40), "ms"
    )
    yield row("graph, first request", _latency(lambda _: client.get("/api/graph"), 1), "ms")
    for line, moves in (("glance", True), ("pure", False)):  # glance skips the work of many ticks
        progress.report(f"serving {line}")
        control(line=line, speed="max")
        sizes.clear()
        paces = [(pace(lambda: time.sleep(_WATCH_SECONDS), moves), pace(watch, moves)) for _ in range(5)]
        alone, watched = np.median(paces, axis=0)
        yield row(f"{line} at full speed", alone, "moves/s" if moves else "ticks/s")
        yield row(f"{line}: cost of being watched", 100 * (1 - watched / alone), "%")
        yield from _watching(client, f"{line} at full speed", sizes, len(paces) * _WATCH_SECONDS)
