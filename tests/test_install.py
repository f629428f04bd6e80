"""The wheel, and start.sh."""

import shutil
import subprocess
import sys
import zipfile

from fruitfly.lab.benchmark.serving import launched
from tests.helpers import (
    ROOT,
    posix,
    post,
    state_of,
    wait_for,
)


def test_the_wheel_serves_from_outside_the_checkout(own_data, tmp_path):
    """Built as on Windows, where git writes a link as a file; and run beside a user's own tetris.py and server.py."""
    source, site = tmp_path / "source", tmp_path / "安装 here"
    left_out = shutil.ignore_patterns(".*", "data", "docs", "build", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, source, symlinks=True, ignore=left_out)
    for name in ("tetris", "server"):
        (source / "fruitfly" / name).unlink()
        (source / "fruitfly" / name).write_text(f"../{name}")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True)
    zipfile.ZipFile(next(tmp_path.glob("fruitfly_tetris-*.whl"))).extractall(site)
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["fruitfly"]
    for folder in ("fruitfly", "server", "tetris", "static", "templates"):
        inside = site / "fruitfly" / folder.removeprefix("fruitfly")
        assert all((inside / path.relative_to(source / folder)).exists() for path in (source / folder).rglob("*.*"))
    for name in ("tetris", "server"):
        (site / f"{name}.py").write_text("raise ImportError('this module is a user\\'s own')")
    with launched("--brain", "small", "--line", "greedy", PYTHONPATH=str(site), PYTHONSAFEPATH="1") as (_, client):
        (site / "fruitfly" / "static" / "mark.txt").write_text("the wheel's")
        assert "FruitFly" in client.get("/").text and client.get("/static/mark.txt").text == "the wheel's"
        wait_for(lambda: state_of(client)["game"]["lines"])
        assert post(client, "control", task="dodge", line="idle", brain="circuit80")["brain"]["measured"]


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
    working = f'[ "$1" = --version ] && echo Python 3.12; echo "$*" >> {log}; '
    working += 'if [ "$2" = venv ]; then mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; fi'
    without_wheels = '[ "$2" = pip ] && exit 1; ' + working.replace("3.12", "3.99")
    assert "failed with python3," in attempt(without_wheels).stderr
    log.write_text("")
    assert attempt(working).returncode == attempt().returncode == 0
    assert (log.read_text().count("-m venv"), log.read_text().count("pip install")) == (1, 1)
    (project / "requirements.txt").write_text("changed")
    attempt()
    assert (log.read_text().count("pip install"), log.read_text().count("fruitfly runs")) == (2, 3)

    shutil.rmtree(project / ".venv")
    shutil.copy(tools / "python3", tools / "python3.12")
    assert attempt(without_wheels).returncode == 0 and "3.99" not in (project / ".venv/bin/python").read_text()
