"""The command as users run it, and the faults that only a real process can meet."""

import json
import re
import shutil
import signal
import socket

import pytest

from fruitfly.cli.main import main
from fruitfly.connectome import store
from fruitfly.lab.benchmark.serving import launched
from fruitfly.lab.saved_runs import saved_runs
from tests import releases
from tests.helpers import (
    ROOT,
    command,
    episodes,
    posix,
    wait_for,
)


def test_run_takes_names_as_people_type_them(own_data, tmp_path, capsys):
    arguments = ["--brain", " Small", "--line", "Glance, baseline,", "--pieces", "Uniform", "--episodes", "2"]
    assert main(["run", *arguments, "--max-pieces", "20", "--seed", "7", "--out", str(tmp_path)]) == 0
    rows = (tmp_path / "episodes.csv").read_text().splitlines()
    assert rows[0].startswith("line,control,seed,pieces,lines,score,topped_out,seconds")
    assert [row.split(",")[:3] for row in rows[1:3]] == [["glance", "intact", "7"], ["glance", "intact", "8"]]
    assert len(rows) == 9 and "not known to be measured" in capsys.readouterr().out


def test_cutting_a_circuit_and_dodging_on_it(own_data, tmp_path, capsys):
    assert main(["circuit", "--brain", "small", "--cells", "120", "--name", "Mine"]) == 0
    assert "has no LC15 that can take part" in capsys.readouterr().out
    common = ["--task", "Dodge", "--brain", "mine", "--generations", "2", "--hebbian", "--senses", "32"]
    assert main(["train", *common]) == 0
    assert main(["run", *common, "--episodes", "2", "--max-steps", "80", "--out", str(tmp_path)]) == 0
    assert [(row["line"], row["frames"]) for row in episodes(tmp_path)] == [("cem", "80")] * 2
    said = capsys.readouterr().out
    assert "mine: an extract of imported files" in said and "senses 32, hebbian True" in said


def test_help_lists_every_documented_flag_and_the_first_screen_loads_no_engine(capsys):
    assert main(["tasks"]) == main(["--help"]) == 0
    commands = re.findall(r"^  ([a-z]+)  ", capsys.readouterr().out.partition("Commands:")[2], re.M)
    assert len(commands) > 10 and not any(main([name, "--help"]) for name in commands)
    pages = [
        *ROOT.glob("README*.md"),
        *(path for path in ROOT.glob("docs/*.md") if path.name not in ("extending.md", "architecture.md")),
    ]
    documented = {flag for page in pages for flag in re.findall(r"(?<![\w-])--[a-z][a-z-]+", page.read_text("utf-8"))}
    assert documented <= set(re.findall(r"--[a-z][a-z-]+", capsys.readouterr().out)) and len(documented) > 20
    asking = command("--help", before="import sys; sys.modules['numba'] = sys.modules['fastapi'] = None")
    assert "circuit" in asking.communicate()[0] and asking.returncode == 0


def test_a_run_keeps_its_own_training_seed(own_data, tmp_path, capsys):
    common = ["--brain", "tiny", "--line", "plastic"]
    assert main(["train", *common, "--new", "--training-seed", "1", "--games", "1"]) == 0
    assert main(["run", *common, "--episodes", "1", "--out", str(tmp_path / "a")]) == 0
    assert episodes(tmp_path / "a")[0]["training_seed"] == "1"
    assert main(["train", *common, "--training-seed", "0"]) == 1
    assert main(["run", *common, "--training-seed", "0", "--out", str(tmp_path / "b")]) == 1
    assert capsys.readouterr().err.count("has the training seed 1, not 0") == 2


def test_no_result_depends_on_the_cache_and_a_poor_readout_is_called_so(own_data, tmp_path, capsys):
    """On this brain, the self-check of glance changes a setting."""
    assert main(["run", "--brain", "tiny", "--examples", "100", "--episodes", "1", "--out", str(tmp_path / "g")]) == 0
    assert (
        "ranks poorly" in capsys.readouterr().out and '"kept": true' in (tmp_path / "g/run_manifest.json").read_text()
    )
    readouts = []
    for out in (tmp_path / "with", tmp_path / "without"):
        assert (
            main(["run", "--brain", "tiny", "--line", "dqn", "--games", "2", "--episodes", "1", "--out", str(out)]) == 0
        )
        readouts.append(json.loads((out / "run_manifest.json").read_text())["readouts"])
        shutil.rmtree(own_data / "cache")
    assert readouts[0] == readouts[1]


def test_run_plays_the_saved_learning_run(own_data, tmp_path, capsys):
    common = ["--brain", "small", "--line", "dqn"]
    assert main(["train", *common, "--games", "2"]) == main(["runs"]) == 0
    assert (
        main(["run", *common, "--control", "all", "--episodes", "1", "--max-pieces", "9", "--out", str(tmp_path)]) == 0
    )
    assert "plays the saved run 'dqn-1' (2 games)" in capsys.readouterr().out
    assert {r["games"] for r in json.loads((tmp_path / "run_manifest.json").read_text())["readouts"].values()} == {2}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run --brain small --line human --out x", "no line that plays by itself called 'human'"),
        ("run --brain small --line greedy --control blind --out x", "does not apply"),
        ("run --brain small --seed 4294967295 --out x", "seeds end at"),
        ("run --manifest nothing.json --out x", "nothing.json"),
        ("train --brain malecns", "fruitfly fetch"),
        ("serve --line tetris", "Choose from"),
        ("import nowhere --name x", "lacks"),
        ("run --task chess --out x", "Choose from: tetris, dodge"),
        ("run --task dodge --line dqn --out x", "Choose from: cem, glance, idle, random"),
        ("run --task dodge --brain small --out x", "Brains that would work: circuit80"),
        ("run --task dodge --pieces uniform --out x", "no option of dodge called 'pieces'"),
        ("run --task dodge --senses 9 --out x", "8 or 32"),
        ("run --manifest nothing.json --episodes 50 --out x", "cannot take --episodes"),
        ("serve --brain circuit80", "needs a whole brain"),
        ("diagnose --brain circuit80 --out x", "needs a whole brain"),
        ("train --task dodge --games 3", "dodge has none"),
        ("report .", "holds no results"),
    ],
)
def test_bad_requests_name_their_cause(arguments, cause, own_data, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(arguments.split()) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "x").exists()


def test_bench_reports_the_promised_figures(own_data, capsys, monkeypatch):
    monkeypatch.setattr("fruitfly.lab.benchmark.engine._ROUNDS", 1)
    monkeypatch.setattr("fruitfly.lab.benchmark.engine._SECONDS", 0.01)
    monkeypatch.setattr("fruitfly.lab.benchmark.shiu._LEVELS", (20_000,))
    assert main(["bench", "--brain", "small", "--threads", "1", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert all(found[key] > 0 for key in ("tick_ms", "one_thread_tick_ms", "scipy_tick_ms", "move_ms"))
    (firing,) = (row for row in found["rows"] if row["what"] == "cells firing a tick")
    assert firing["references"]["scipy"] == pytest.approx(firing["value"], rel=0.05)


def test_a_busy_port(own_data, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1]), "--brain", "small"]) == 1
    assert "--port" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_narrow_console(encoding, own_data, tmp_path):
    folder = releases.write(tmp_path / "果蝇 ∂", releases.tiny())
    process = command("import", folder, "--name", "果蝇é", PYTHONIOENCODING=encoding)
    assert "15 neurons" in process.communicate()[0] and process.returncode == 0


def test_a_kill_during_import_or_training_loses_nothing(own_data, tiny, tmp_path):
    release = releases.tiny()
    release["weights"]["weight"][0] += 1
    importing = ["import", releases.write(tmp_path / "release", release), "--name", "tiny", "--replace"]
    teaching = ["train", "--brain", "tiny", "--readout", "spikes"]
    quick = "from fruitfly.tasks.tetris import training; training.POOR_REGRET['spikes'] = 100"
    for arguments in (importing, teaching):
        killed = command(*arguments, before=f"import os; os.fsync = lambda _: os._exit(9); {quick}")
        killed.communicate()
        assert killed.returncode == 9
        assert store.load_brain("tiny").fingerprint == tiny.fingerprint
    for arguments in (importing, teaching):
        twins = [command(*arguments, before=quick) for _ in range(2)]
        outputs = [twin.communicate()[0] for twin in twins]
        assert [twin.returncode for twin in twins] == [0, 0]
        assert outputs[0].splitlines()[-1] == outputs[1].splitlines()[-1]
    assert sum("training" in output for output in outputs) == 1
    assert store.load_brain("tiny").fingerprint != tiny.fingerprint
    assert not list((own_data / "brains").glob("*.part"))


@posix
def test_ctrl_c_saves_and_frees_the_port(own_data):
    with launched("--brain", "small", "--line", "dqn") as (process, client):
        games = wait_for(lambda: (client.get("/api/state").json()["learning"] or {}).get("games"))
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert saved_runs()[0].games >= games
    socket.create_server(("127.0.0.1", client.base_url.port)).close()
