"""What tests of several packages share."""

import csv
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from websockets.sync.client import connect

from fruitfly.lines.setup import Setup
from fruitfly.server.selection import Selection
from fruitfly.server.session import Start
from fruitfly.tasks.episode import Episode
from fruitfly.tasks.registry import task_named

ROOT = Path(__file__).parents[1]
TETRIS, DODGE, FORAGE = map(task_named, ("tetris", "dodge", "forage"))
PILOT_OPTIONS = {"boards": 1_500}
ON_GLANCE = ("--brain", "small", "--line", "glance", "--paused")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or bash")


def wait_for(condition, seconds=120):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return result


def post(client, path, **body):
    response = client.post(f"/api/{path}", json=body)
    assert response.is_success, response.text
    return response.json()


def state_of(client):
    return client.get("/api/state").json()


def until_ready(client):
    health = wait_for(
        lambda: (found := client.get("/api/health").json()) and (found["ready"] or found["error"]) and found
    )
    assert health["error"] is None


def finished(client, kind):
    wait_for(lambda: client.get(f"/api/{kind}").json()["status"] != "running")
    return client.get(f"/api/{kind}").json()


def socket_of(client, query="", **options):
    return connect(f"ws://{client.base_url.netloc.decode()}/ws{query}", proxy=None, **options)


def paused_on(line, brain="small"):
    return Start(Selection.of("tetris", line, brain), paused=True)


def command(*arguments, before="", **environment):
    """`fruitfly` in a process of its own, after the code `before`."""
    code = f"{before}\nfrom fruitfly.cli.main import entry_point; entry_point()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "errors": "replace"}
    arguments = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(arguments, env=os.environ | environment, stdin=subprocess.DEVNULL, **pipes)


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def episodes(folder):
    with (folder / "episodes.csv").open() as file:
        return [{key: value for key, value in row.items() if key != "seconds"} for row in csv.DictReader(file)]


class Player:
    """A line with its task, ready to play."""

    def __init__(self, task, name, graph, learned=None, threads=2, **options):
        self.task, self.spec, self.options = task, task.line(name), options
        self.line = self.spec.make(Setup(graph, options, threads=threads), learned)

    def begin(self, seed=5, cap=60):
        return Episode(self.task.make(self.spec, self.options, cap), self.line, seed)

    def played(self, seed=5, cap=60):
        episode = self.begin(seed, cap)
        episode.finish()
        return episode.environment.game
