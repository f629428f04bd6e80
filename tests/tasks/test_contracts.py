"""What every game and every line must keep to, and a game added from outside by following the guide."""

import ast
import os
import subprocess
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from fruitfly.errors import FruitFlyError
from fruitfly.lab.benchmark.serving import launched
from fruitfly.lab.controls import CONTROLS
from fruitfly.tasks.registry import all_tasks
from tests.helpers import ROOT, code_blocks, command, episodes, finished, post, until_ready


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Tetris", {}),
        ("Tetris", {"rows": 10, "pieces": "uniform", "gravity": 4}),
        ("Dodge", {}),
        ("Dodge", {"mode": "arcade"}),
    ],
)
def test_gymnasium_accepts_each_game(name, rules):
    environment = gymnasium.make(f"FruitFly/{name}-v0", **rules)
    check_env(environment.unwrapped)
    environment.reset(seed=1)
    environment.action_space.seed(1)
    ended = False
    while not ended:
        observation, _, ended, truncated, _ = environment.step(environment.action_space.sample())
        assert observation in environment.observation_space and not truncated


def test_gymnasium_refuses_a_bad_rule():
    with pytest.raises(FruitFlyError, match="bag or uniform"):
        gymnasium.make("FruitFly/Tetris-v0", pieces="fair")


@pytest.mark.parametrize("task", all_tasks(), ids=lambda task: task.name)
def test_declarations_agree_with_the_game(task):
    environment = task.make(task.line(), {}, 5)
    environment.reset(seed=3)
    assert isinstance(environment.scene(), task.scene) and environment.scene().seed == 3
    assert all(measure.of(environment.measures()) == 0 for measure in task.measures)
    assert all(set(line.controls) <= set(CONTROLS) for line in task.lines)
    assert all(task.options[option.name] == option for line in task.lines for option in line.options)
    assert all(option.parse(option.default) == option.default for option in task.options.values())


def test_the_server_the_command_and_the_lab_name_no_line():
    """Besides the experiments that are about particular lines."""
    names = {line.name for task in all_tasks() for line in task.lines} - {"random"}
    folders = (ROOT / "server", ROOT / "fruitfly" / "cli")
    files = [*(path for folder in folders for path in folder.rglob("*.py")), *(ROOT / "fruitfly" / "lab").glob("*.py")]
    for path in (path for path in files if path.name != "reproduce.py"):
        compared = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Compare))
        constants = {part.value for node in compared for part in ast.walk(node) if isinstance(part, ast.Constant)}
        assert not constants & names, path
    assert len(files) > 30


def test_a_game_from_outside(toy_game, own_data, tmp_path):
    arguments = code_blocks("extending.md", "sh")[0].splitlines()[0].split()[1:-1]
    running = command(*arguments, tmp_path / "out", "--brain", "small", PYTHONPATH=toy_game)
    assert "balls caught" in running.communicate()[0] and running.returncode == 0
    rows = episodes(tmp_path / "out")
    assert {row["caught"] for row in rows if row["line"] == "chase"} == {"25"}
    assert {row["control"] for row in rows} == {"intact", "blind", "silenced", "rewired"}
    reporting = command("report", tmp_path / "out")  # without the game installed
    assert "index.html" in reporting.communicate()[0] and "Balls caught" in (tmp_path / "out/index.html").read_text()

    check = "import gymnasium.utils.env_checker as c, fruitfly; c.check_env(c.gym.make('FruitFly/Catch-v0').unwrapped)"
    subprocess.run([sys.executable, "-c", check], env=os.environ | {"PYTHONPATH": toy_game}, check=True)

    with launched("--task", "catch", "--line", "twitch", "--brain", "small", "--paused", PYTHONPATH=toy_game) as (
        _,
        app,
    ):
        until_ready(app)
        assert post(app, "step", ticks=4)["rates"]["photoreceptors"] > 0
        post(app, "interventions", action="silence")
        assert not any(post(app, "step")["rates"].values())
        post(app, "evaluate", episodes=2)
        assert finished(app, "evaluate")["result"]["summary"][0]["episodes"] == 2
        post(app, "control", line="chase", width=2, seed=0)
        assert post(app, "step", ticks=20)["game"]["caught"] == 10
        assert "CatchScene" in app.get("/openapi.json").text
