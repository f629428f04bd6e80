"""Every finished game is kept, or the user is told plainly that it was not."""

import errno
import os
import signal

import pytest
from fastapi.testclient import TestClient

from fruitfly.cli.main import main
from fruitfly.errors import Cancelled
from fruitfly.lab import practice
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.lab.saved_runs import saved_runs
from fruitfly.progress import Progress
from fruitfly.server.app import create_app
from tests.helpers import command, episodes, finished, paused_on, posix, post, state_of, until_ready, wait_for

PLASTIC = ["--brain", "tiny", "--line", "plastic"]
LOG_GAMES = """
import os, sys, time
from fruitfly.lab.practice import Practice
finish, sync = Practice.finish_game, os.fsync
def logged(self, episode):
    finish(self, episode)
    print("finished", len(self.games), flush=True)
    os.fsync = slow
def slow(file):
    print("saving", flush=True)
    {fault}
    sync(file)
Practice.finish_game = logged
"""


def full(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def saved_games():
    return {saved.name: saved.games for saved in saved_runs()}


def learn_some(client, games):
    post(client, "control", paused=False)
    wait_for(lambda: state_of(client)["learning"]["games"] >= games)
    return post(client, "step")["learning"]["games"]


@pytest.fixture
def learning(own_data):
    app = create_app(paused_on("plastic", "tiny"))
    with TestClient(app, "http://localhost") as client:
        until_ready(client)
        yield client


def test_a_server_that_could_not_save_never_overwrites_later_training(learning, monkeypatch):
    games = learn_some(learning, 3)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        refusal = learning.post("/api/learning", json={"action": "stop"})
        assert refusal.status_code == 507 and f"last {games} game(s)" in refusal.json()["detail"]
    assert main(["train", *PLASTIC, "--games", str(games + 40)]) == 0
    learning.app.state.services.close()
    assert saved_games() == {"plastic-1": games + 40, "plastic-2": games}


def test_a_failed_autosave_keeps_the_learner_and_can_be_retried(learning, monkeypatch):
    monkeypatch.setattr(practice, "SAVE_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        games = learn_some(learning, 4)
        assert "disk is full" in state_of(learning)["learning"]["notice"]
        assert learning.post("/api/control", json={"line": "greedy"}).status_code == 507
        assert (state_of(learning)["line"], saved_games()) == ("plastic", {"plastic-1": 0})
    assert post(learning, "learning", action="save")["learning"]["notice"] is None
    assert saved_games() == {"plastic-1": games}


def test_a_run_that_leaves_play_unsaved_is_saved_at_the_next_chance(learning, monkeypatch):
    games = learn_some(learning, 3)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        learning.app.state.services.loop.ask(lambda session: session.fail("It broke.")).result()
        assert learning.post("/api/control", json={"line": "greedy"}).status_code == 507
    post(learning, "control", line="greedy")
    assert saved_games() == {"plastic-1": games}


def test_another_board_does_not_stop_the_learning_and_controls_play_that_run(learning):
    assert post(learning, "control", rows=12)["learning"]["on"]
    games = learn_some(learning, 2)
    post(learning, "controls", lines=["plastic"], controls=["intact"], episodes=2, max_steps=3)
    assert finished(learning, "controls")["result"]["settings"]["entrants"]["plastic"]["practice_games"] == games


def test_the_page_resumes_the_newest_run_whatever_its_readout(own_data):
    assert main(["train", "--line", "dqn", "--brain", "small", "--readout", "spikes", "--games", "1"]) == 0
    with TestClient(create_app(paused_on("dqn")), "http://localhost") as client:
        until_ready(client)
        assert state_of(client)["options"]["readout"] == "spikes" and saved_games() == {"dqn-1": 1}
        post(client, "control", readout="input")
        until_ready(client)
    assert main(["train", "--line", "dqn", "--brain", "small", "--readout", "spikes", "--games", "2"]) == 0
    assert saved_games() == {"dqn-1": 2, "dqn-2": 0}


@posix
@pytest.mark.parametrize("program", ["train", "serve"])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_a_slow_save_survives_a_closed_terminal_and_a_second_ctrl_c(program, stop, own_data):
    more = ["--games", 9_999] if program == "train" else ["--no-browser", "--port", 0]
    process = command(program, *PLASTIC, *more, before=LOG_GAMES.format(fault="time.sleep(1.6)"))
    next(line for line in process.stdout if line.startswith("finished 2"))
    process.send_signal(getattr(signal, stop))
    log = ["finished 2"]
    while (line := process.stdout.readline()) and not line.startswith("saving"):
        log += [line] * line.startswith("finished")
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[0]
    assert saved_games() == {"plastic-1": int(log[-1].split()[1])}


@posix
@pytest.mark.parametrize("program", ["train", "serve"])
def test_ctrl_c_on_a_full_disk_says_what_was_not_saved(program, own_data):
    more = ["--games", 9_999] if program == "train" else ["--no-browser", "--port", 0]
    process = command(program, *PLASTIC, *more, before=LOG_GAMES.format(fault="raise OSError(28, 'full')"))
    next(line for line in process.stdout if line.startswith("finished 2"))
    process.send_signal(signal.SIGINT)
    said = process.communicate()[0]
    assert "The disk is full" in said and "are not saved" in said and "Stopped." not in said and "Traceback" not in said
    assert process.returncode == 1


def test_an_interrupted_run_carries_on_with_its_practice(own_data, tmp_path):
    experiment = plan(Request(lines=("plastic",), brain="tiny", episodes=2, practice_games=12), Progress())
    fractions = []

    def note(progress):
        fractions.extend([progress.fraction] * (progress.stage == "practising"))
        if len(fractions) == 7:
            progress.cancel()

    with pytest.raises(Cancelled):
        run(experiment, tmp_path / "parts", 1, Progress(note))
    run(experiment, tmp_path / "parts", 1, Progress(note))
    assert [round(12 * fraction) for fraction in fractions] == [*range(7), *range(6, 12)]
    run(experiment, tmp_path / "whole", 1, Progress())
    readouts = [
        (tmp_path / name / "run_manifest.json").read_text().split('"readouts"')[1] for name in ("parts", "whole")
    ]
    assert episodes(tmp_path / "parts") == episodes(tmp_path / "whole")
    assert len({readout.split('"fingerprint"')[1][:24] for readout in readouts}) == 1


def test_a_damaged_checkpoint_is_passed_over_aloud(own_data, tmp_path, capsys):
    for name in ("older", "newer"):
        assert main(["train", *PLASTIC, "--games", "2", "--run", name]) == 0
    path = own_data / "runs" / "newer.npz"
    damaged = path.read_bytes()[:-900] + bytes(200) + path.read_bytes()[-700:]
    path.write_bytes(damaged)
    assert main(["run", *PLASTIC, "--episodes", "1", "--out", str(tmp_path)]) == 0
    assert "'newer' is passed over" in (said := capsys.readouterr().out) and "plays the saved run 'older'" in said
    with TestClient(create_app(paused_on("plastic", "tiny")), "http://localhost") as client:
        until_ready(client)
        assert state_of(client)["learning"]["run"] == "older" and "newer" in state_of(client)["learning"]["notice"]
    assert path.read_bytes() == damaged


def test_a_new_experiment_is_a_new_one(learning):
    learn_some(learning, 1)
    first = learning.get("/api/learning").json()["games"][0]
    post(learning, "learning", action="new")
    until_ready(learning)
    learn_some(learning, 1)
    second = learning.get("/api/learning").json()
    assert second["run"] == "plastic-2" and second["games"][0]["seed"] != first["seed"]
