"""The command as users run it, and the faults that only a real process can meet."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from fruitfly.connectome import store
from fruitfly.lines.practice import saved_runs
from fruitfly.server.cli import main
from fruitfly.server.serving_benchmark import launched
from tests import releases
from tests.conftest import wait_for

ROOT = Path(__file__).parents[1]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or bash")


def start(*arguments, before="", **environment):
    code = f"{before}\nfrom fruitfly.server.cli import entry_point; entry_point()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "errors": "replace"}
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], env=os.environ | environment, **pipes)


def test_run_takes_names_as_people_type_them(own_data, tmp_path, capsys):
    arguments = ["--brain", " Small", "--line", "Glance, baseline,", "--pieces", "Uniform", "--episodes", "2"]
    assert main(["run", *arguments, "--max-pieces", "20", "--seed", "7", "--out", str(tmp_path)]) == 0
    rows = (tmp_path / "episodes.csv").read_text().splitlines()
    assert rows[0].startswith("line,control,seed,pieces,lines,score,topped_out,seconds")
    assert [row.split(",")[:3] for row in rows[1:3]] == [["glance", "intact", "7"], ["glance", "intact", "8"]]
    assert len(rows) == 9 and "not known to be measured" in capsys.readouterr().out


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
        ("report .", "holds no results"),
    ],
)
def test_bad_requests_name_their_cause(arguments, cause, own_data, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(arguments.split()) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "x").exists()


def test_bench_reports_the_promised_figures(own_data, capsys, monkeypatch):
    monkeypatch.setattr("fruitfly.lab.benchmark._ROUNDS", 1)
    monkeypatch.setattr("fruitfly.lab.benchmark._SECONDS", 0.01)
    assert main(["bench", "--brain", "small", "--threads", "1", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert all(found[key] > 0 for key in ("tick_ms", "scipy_tick_ms", "move_ms"))


def test_a_busy_port(own_data, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1]), "--brain", "small"]) == 1
    assert "--port" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_narrow_console(encoding, own_data, tmp_path):
    folder = releases.write(tmp_path / "果蝇 ∂", releases.tiny())
    process = start("import", folder, "--name", "果蝇é", PYTHONIOENCODING=encoding)
    assert "15 neurons" in process.communicate()[0] and process.returncode == 0


def test_a_kill_during_import_or_training_loses_nothing(own_data, tiny, tmp_path):
    release = releases.tiny()
    release["weights"]["weight"][0] += 1
    importing = ["import", releases.write(tmp_path / "release", release), "--name", "tiny", "--replace"]
    training = ["train", "--brain", "tiny", "--readout", "spikes"]
    quick = "from fruitfly.lines import training; training.POOR_REGRET['spikes'] = 100"
    for arguments in (importing, training):
        killed = start(*arguments, before=f"import os; os.fsync = lambda _: os._exit(9); {quick}")
        killed.communicate()
        assert killed.returncode == 9
        assert store.load_brain("tiny").fingerprint == tiny.fingerprint
    for arguments in (importing, training):
        twins = [start(*arguments, before=quick) for _ in range(2)]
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
    assert saved_runs()[0]["games"] >= games
    socket.create_server(("127.0.0.1", client.base_url.port)).close()

    games, training = saved_runs()[0]["games"], start("train", "--brain", "small", "--line", "dqn", "--games", 9_999)
    next(line for line in training.stdout if line.startswith("practising") and "game" in line)
    training.send_signal(signal.SIGINT)
    assert "Traceback" not in training.communicate()[0] and training.returncode == 130
    assert saved_runs()[0]["games"] >= games


def test_the_wheel_serves_from_outside_the_checkout(own_data, tmp_path):
    source, site = tmp_path / "source", tmp_path / "安装 here"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "data", "docs", "build", "__pycache__", "*.egg-info")
    )
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True)
    zipfile.ZipFile(next(tmp_path.glob("fruitfly_tetris-*.whl"))).extractall(site)
    for folder, inside in (
        ("fruitfly", "fruitfly"),
        ("server", "fruitfly/server"),
        ("tetris", "fruitfly/tetris"),
        ("static", "fruitfly/static"),
    ):
        files = (path.relative_to(source / folder) for path in (source / folder).rglob("*.*"))
        assert all((site / inside / file).exists() for file in files)
    with launched("--brain", "small", "--line", "greedy", PYTHONPATH=str(site), PYTHONSAFEPATH="1") as (_, client):
        (site / "fruitfly" / "static" / "mark.txt").write_text("the wheel's")
        assert "FruitFly" in client.get("/").text and client.get("/static/mark.txt").text == "the wheel's"
        wait_for(lambda: client.get("/api/state").json()["game"]["lines"])


@posix
def test_start_sh_explains_an_old_python_and_mends_its_environment(tmp_path):
    """With a fake Python that logs what it is asked to do."""
    project, tools, log = tmp_path / "my project", tmp_path / "bin", tmp_path / "log"
    project.mkdir(), tools.mkdir(), log.touch()
    for name in ("start.sh", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, project)
    for name in ("bash", "cat", "cksum", "dirname", "mkdir", "cp"):
        (tools / name).symlink_to(shutil.which(name))

    def attempt(python=None):
        if python:
            (tools / "python3").write_text(f"#!{tools}/bash\n{python}\n")
            (tools / "python3").chmod(0o755)
        return subprocess.run([project / "start.sh", "runs"], env={"PATH": str(tools)}, capture_output=True, text=True)

    assert "3.11 or newer (found: none)" in attempt().stderr
    assert "found: Python 3.8" in attempt('[ "$1" = --version ] && echo Python 3.8').stderr
    (project / ".venv").mkdir()
    working = f'echo "$*" >> {log}; if [ "$2" = venv ]; then mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; fi'
    assert attempt(working).returncode == attempt().returncode == 0
    assert (log.read_text().count("-m venv"), log.read_text().count("pip install")) == (1, 1)
    (project / "requirements.txt").write_text("changed")
    attempt()
    assert (log.read_text().count("pip install"), log.read_text().count("fruitfly runs")) == (2, 3)
