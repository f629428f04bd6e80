import json
import os
import subprocess
import sys

import numpy as np
import pytest

from fruitfly.cli.main import main
from fruitfly.errors import FruitFlyError, NotSaved, explain
from fruitfly.lab.practice import Practice
from fruitfly.lab.saved_runs import saved_runs
from fruitfly.limits import MAX_SEED
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.storage import to_json, write_arrays
from tests.helpers import (
    TETRIS,
)


def load(graph, name, threads, line):
    return Practice.load(TETRIS, TETRIS.line(line), Setup(graph, threads=threads), name)


def begin(graph, line, name, games):
    practice = Practice.new(TETRIS, TETRIS.line(line), Setup(graph), Progress())
    practice.keep_as(name)
    practice.train(games, Progress())
    return practice


def test_dqn_learns_to_clear_lines_on_new_seeds(small, own_data):
    games = begin(small, "dqn", None, 70).games
    assert sum(game["lines"] for game in games[:5]) < 5 and sum(game["lines"] for game in games[-5:]) > 30
    assert len({game["seed"] for game in games}) == 70
    assert min(game["seed"] for game in games) > MAX_SEED


@pytest.mark.parametrize("line", ["dqn", "plastic"])
def test_a_resumed_run_continues_exactly(line, small, own_data):
    whole, interrupted = begin(small, line, "whole", 5), begin(small, line, "parts", 2)
    unfinished = interrupted.begin_game()
    for _ in range(20):
        unfinished.advance(500)
    interrupted.checkpoint().save(own_data / "runs" / "parts.npz")
    resumed = load(small, "parts", 2, line)
    resumed.train(5, Progress())
    assert json.loads(to_json(resumed.checkpoint().header)) == json.loads(to_json(whole.checkpoint().header))
    np.testing.assert_equal(resumed.checkpoint().arrays, whole.checkpoint().arrays)
    assert resumed.line.learner.state["updates"] > 0


def test_bad_checkpoints_are_refused_and_left_alone(small, tiny, own_data):
    begin(small, "plastic", "a", 1)
    path = own_data / "runs" / "a.npz"
    good = path.read_bytes()
    with pytest.raises(FruitFlyError, match="another brain"):
        load(tiny, "a", 1, "plastic")
    with pytest.raises(FruitFlyError, match="belongs to the line"):
        load(small, "a", 1, "dqn")
    header, arrays = Learned.load(path)
    write_arrays(path, header | {"format": 2}, arrays)
    middle = len(good) // 2
    flipped = good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :]
    for content, reason in [
        (path.read_bytes(), "format 2"),
        (good[:-9], "damaged"),
        (flipped, "damaged"),
        (b"", "damaged"),
    ]:
        path.write_bytes(content)
        with pytest.raises(FruitFlyError, match=reason):
            load(small, "a", 1, "plastic")
        assert path.read_bytes() == content
    assert "damaged" in saved_runs()[0].error


def test_runs_never_overwrite_each_other(small, own_data):
    assert [begin(small, "plastic", None, 1).name for _ in range(2)] == ["plastic-1", "plastic-2"]
    for name, reason in [("Plastic-1", "exists already"), ("../x", "cannot be a name")]:
        with pytest.raises(FruitFlyError, match=reason):
            begin(small, "plastic", name, 1)
    one, other = (load(small, "plastic-1", 1, "plastic") for _ in range(2))
    one.claim()
    with pytest.raises(FruitFlyError, match="is training"):
        other.train(2, Progress())
    one.train(3, Progress())
    with pytest.raises(FruitFlyError, match="further"):
        other.train(2, Progress())


def test_a_full_disk_keeps_the_last_save(small, own_data, monkeypatch):
    practice = begin(small, "plastic", "a", 1)

    def full(_):
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NotSaved) as caught:
        practice.train(2, Progress())
    assert "disk is full" in explain(caught.value)
    assert saved_runs()[0].games == 1 and not list(own_data.rglob("*.part"))


def test_a_kill_while_saving_keeps_the_last_save(small, own_data):
    begin(small, "plastic", "a", 1)
    dying = "import os; os.fsync = lambda _: os._exit(9); from fruitfly.cli.main import entry_point; entry_point()"
    arguments = ["train", "--brain", "small", "--line", "plastic", "--games", "2"]
    assert subprocess.run([sys.executable, "-c", dying, *arguments], capture_output=True).returncode == 9
    assert saved_runs()[0].games == 1
    assert main(arguments) == 0
    assert saved_runs()[0].games == 2 and not list(own_data.rglob("*.part"))
