"""Machines unlike ours."""

import errno
import os
import sys

import pytest

from fruitfly import parallel, storage
from fruitfly.cli import main as cli
from fruitfly.errors import Cancelled
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.progress import Progress
from tests.helpers import command, episodes


def test_no_more_threads_than_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    assert [parallel.usable_threads(asked) for asked in (None, 1, 64)] == [2, 1, 2]


def test_a_read_only_data_folder_plays_what_is_trained_and_trains_the_rest_in_memory(own_data, tmp_path, monkeypatch):
    def guarded(original):
        def write(path, *arguments, **keywords):
            if own_data in path.parents:
                raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(path))
            return original(path, *arguments, **keywords)

        return write

    monkeypatch.setattr(storage, "claim", guarded(storage.claim))
    monkeypatch.setattr(storage, "replacing", guarded(storage.replacing))
    monkeypatch.setattr("fruitfly.connectome.graph_file.replacing", storage.replacing)
    before, stages = sorted(own_data.rglob("*")), []
    run(
        plan(Request(brain="small", episodes=1, max_steps=30), Progress()),
        tmp_path / "a",
        1,
        Progress(lambda p: stages.append(p.stage)),
    )
    assert int(episodes(tmp_path / "a")[0]["lines"]) > 3 and "training" not in stages
    dodging = "run --task dodge --generations 1 --control rewired --episodes 1 --max-steps 9 --out"
    assert cli.main([*dodging.split(), str(tmp_path / "b")]) == 0
    assert sorted(own_data.rglob("*")) == before


def test_it_runs_with_nowhere_to_cache_compiled_code(own_data):
    nowhere = "from numba.core import caching; caching.CacheImpl._locator_classes = []"
    process = command("train", "--task", "dodge", "--line", "idle", "--evaluate", before=nowhere)
    assert "idle  intact" in process.communicate()[0] and process.returncode == 0


def test_apples_blas_is_limited_by_starting_again_and_windows_gets_a_whole_millisecond(monkeypatch):
    calls = []
    monkeypatch.setattr(os, "execve", lambda *arguments: calls.append(arguments[2]["VECLIB_MAXIMUM_THREADS"]))
    monkeypatch.setattr(sys, "setswitchinterval", calls.append)
    monkeypatch.setattr(parallel, "threadpool_limits", lambda *_: None)
    monkeypatch.delenv("VECLIB_MAXIMUM_THREADS", raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        cli._limit_accelerate()
        patch.setenv("VECLIB_MAXIMUM_THREADS", "1")
        cli._limit_accelerate()
        patch.setattr(sys, "platform", "win32")
        parallel.take_over_threading()
    assert calls == ["1", 0.001]


def test_a_run_at_the_limits_starts_at_once_and_can_be_cancelled(own_data, tmp_path):
    """A million games."""
    request = Request(lines=("pure",), brain="tiny", episodes=10_000, training_seeds=100, max_steps=2)
    with pytest.raises(Cancelled):
        run(plan(request, Progress()), tmp_path, 2, Progress(lambda p: p.fraction > 2e-5 and p.cancel()))
    assert 20 < len(episodes(tmp_path)) < 60
