import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.errors import FruitFlyError
from fruitfly.learning.dqn import DoubleDqn, DqnSettings, Step
from fruitfly.learning.reinforce import Reinforce, ReinforceSettings
from fruitfly.lines.practice import Checkpoint, Practice, saved_runs
from fruitfly.lines.seeds import MAX_SEED, MAX_TRAINING_SEED, Purpose, private_seed
from fruitfly.lines.senses import Recipe
from fruitfly.progress import Progress
from fruitfly.server.cli import main
from fruitfly.server.jobs import explain
from fruitfly.storage import to_json

STORED = Path(__file__).parent / "stored" / "format-1"


def begin(graph, line, name, games):
    practice = Practice.new(graph, line, Recipe(), 1, Progress())
    practice.keep_as(name)
    practice.train(games, Progress())
    return practice


def test_the_three_factor_rule_learns_a_toy_task():
    """The right action is whichever of three inputs is active."""
    rng, learner, cues = np.random.default_rng(0), Reinforce(ReinforceSettings(), 3, 3, 0), np.eye(3, dtype=np.float32)
    rewards = []
    for _ in range(1_500):
        wanted = rng.integers(3, size=12)
        actions = np.array([learner.act(cues[cue], rng) for cue in wanted])
        learner.learn(cues[wanted], actions, 1.0 * (actions == wanted))
        rewards.append(np.mean(actions == wanted))
    assert np.mean(rewards[:30]) < 0.45 and np.mean(rewards[-100:]) > 0.65
    assert [learner.act(cue, None) for cue in cues] == [0, 1, 2]


def test_dqn_prefers_a_later_larger_reward():
    """Option 0 pays 1 and ends the game. Option 1 pays nothing, but leads to a state that pays 2."""
    encoder = {"centre": np.zeros(3, np.float32), "projection": np.eye(3, dtype=np.float32)}
    learner = DoubleDqn(DqnSettings(discount=0.9, rate=0.02, capacity=50, target_every=20), encoder, 0)
    first, second = learner.encode(np.eye(3)[:2]), learner.encode(np.eye(3)[2:])
    for _ in range(250):
        learner.learn([Step(first, 0, 1.0)], lost=True)
        learner.learn([Step(first, 1, 0.0), Step(second, 0, 2.0)], lost=True)
    assert learner.readout[1] - learner.readout[0] == pytest.approx(0.9 * 2 - 1, abs=0.1)
    assert learner.epsilon < 0.1


def test_dqn_learns_to_clear_lines_on_new_seeds(small, own_data):
    games = begin(small, "dqn", None, 70).games
    assert sum(game["lines"] for game in games[:5]) < 5 and sum(game["lines"] for game in games[-5:]) > 30
    assert len({game["seed"] for game in games}) == 70
    assert min(game["seed"] for game in games) > MAX_SEED


keys = st.tuples(st.sampled_from(Purpose), st.integers(0, MAX_TRAINING_SEED), st.integers(0, 2**32 - 1))


@given(keys, keys)
def test_training_seeds_never_meet_each_other_or_evaluation_seeds(one, other):
    assert private_seed(*one) > MAX_SEED
    assert (private_seed(*one) == private_seed(*other)) == (one == other)


@pytest.mark.parametrize("line", ["dqn", "plastic"])
def test_a_resumed_run_continues_exactly(line, small, own_data):
    whole, interrupted = begin(small, line, "whole", 5), begin(small, line, "parts", 2)
    interrupted.begin_game()
    interrupted.line.advance(500)
    interrupted.checkpoint().save(own_data / "runs" / "parts.npz")
    resumed = Practice.load(small, "parts", 2, line)
    resumed.train(5, Progress())
    assert to_json(resumed.checkpoint().header) == to_json(whole.checkpoint().header)
    np.testing.assert_equal(resumed.checkpoint().arrays, whole.checkpoint().arrays)
    assert resumed.line.learner.state["updates"] > 0


def test_bad_checkpoints_are_refused_and_left_alone(small, tiny, own_data):
    begin(small, "plastic", "a", 1)
    path = own_data / "runs" / "a.npz"
    good = path.read_bytes()
    with pytest.raises(FruitFlyError, match="another brain"):
        Practice.load(tiny, "a", 1, "plastic")
    with pytest.raises(FruitFlyError, match="belongs to the line"):
        Practice.load(small, "a", 1, "dqn")
    header, arrays = Checkpoint.load(path)
    Checkpoint(header | {"format": 2}, arrays).save(path)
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
            Practice.load(small, "a", 1, "plastic")
        assert path.read_bytes() == content
    assert "damaged" in saved_runs()[0]["error"]


def test_runs_never_overwrite_each_other(small, own_data):
    assert [begin(small, "plastic", None, 1).name for _ in range(2)] == ["plastic-1", "plastic-2"]
    for name, reason in [("Plastic-1", "exists already"), ("../x", "cannot be a name")]:
        with pytest.raises(FruitFlyError, match=reason):
            begin(small, "plastic", name, 1)
    one, other = (Practice.load(small, "plastic-1", 1, "plastic") for _ in range(2))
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
    with pytest.raises(OSError) as caught:
        practice.train(2, Progress())
    assert "disk is full" in explain(caught.value)
    assert saved_runs()[0]["games"] == 1 and not list(own_data.rglob("*.part"))


def test_a_kill_while_saving_keeps_the_last_save(small, own_data):
    begin(small, "plastic", "a", 1)
    dying = "import os; os.fsync = lambda _: os._exit(9); from fruitfly.server.cli import entry_point; entry_point()"
    arguments = ["train", "--brain", "small", "--line", "plastic", "--games", "2"]
    assert subprocess.run([sys.executable, "-c", dying, *arguments], capture_output=True).returncode == 9
    assert saved_runs()[0]["games"] == 1
    assert main(arguments) == 0
    assert saved_runs()[0]["games"] == 2 and not list(own_data.rglob("*.part"))


def test_what_format_1_stored_still_opens(tiny, own_data, tmp_path):
    stored = shutil.copytree(STORED, tmp_path / "stored")
    shutil.copytree(stored / "runs", own_data / "runs")
    for line in ("dqn", "plastic"):
        practice = Practice.load(tiny, line, 1, line)
        np.testing.assert_equal(practice.checkpoint().arrays, Checkpoint.load(stored / "runs" / f"{line}.npz").arrays)
        practice.train(3, Progress())
        assert len(practice.games) == 3
    assert main(["run", "--manifest", str(stored / "run" / "run_manifest.json"), "--out", str(tmp_path / "again")]) == 0
    before, after = (
        (folder / "episodes.csv").read_text().splitlines() for folder in (stored / "run", tmp_path / "again")
    )
    assert [row.split(",")[:7] for row in before] == [row.split(",")[:7] for row in after]
    assert main(["report", str(stored)]) == 0
    assert "Diagnosis: diagnosis" in (stored / "index.html").read_text("utf-8")
