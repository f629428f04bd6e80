"""Most tests run on "small": the stand-in's plan at a twelfth of the size, imported from release files."""

import os
import shutil
import tomllib

import hypothesis
import pytest

from fruitfly.connectome import store
from fruitfly.connectome.importing import import_folder
from fruitfly.connectome.sources import standin
from fruitfly.lab.benchmark.serving import launched
from fruitfly.lines.setup import Setup
from fruitfly.parallel import take_over_threading
from fruitfly.progress import Progress
from fruitfly.tasks.tetris import training
from tests import releases
from tests.helpers import DODGE, ON_GLANCE, PILOT_OPTIONS, TETRIS, code_blocks, post, until_ready

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
hypothesis.settings.load_profile("seeded")
take_over_threading()


@pytest.fixture(scope="session", autouse=True)
def shared_data(tmp_path_factory):
    os.environ["FRUITFLY_DATA"] = str(folder := tmp_path_factory.mktemp("data"))
    return folder


@pytest.fixture(scope="session")
def small(shared_data, tmp_path_factory):
    release = releases.of_graph(standin.generate(Progress(), scale=0.08))
    return import_folder(releases.write(tmp_path_factory.mktemp("small"), release), "small", Progress()).graph


@pytest.fixture(scope="session")
def tiny(shared_data, tmp_path_factory):
    return import_folder(releases.write(tmp_path_factory.mktemp("tiny"), releases.tiny()), "tiny", Progress()).graph


@pytest.fixture(scope="session")
def fly(small):
    """So few DNs rank poorly. Trying other settings has a test of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "_ALTERNATIVES", {})
        return TETRIS.line("glance").trained(Setup(small, threads=2), Progress())


@pytest.fixture(scope="session")
def pilot(small):
    return TETRIS.line("pilot").trained(Setup(small, PILOT_OPTIONS, threads=2), Progress())


@pytest.fixture(scope="session")
def circuit80(shared_data):
    return store.load_brain("circuit80")


@pytest.fixture(scope="session")
def dodger(circuit80):
    return DODGE.line("cem").trained(Setup(circuit80, threads=2), Progress())


@pytest.fixture(scope="session")
def toy_game(tmp_path_factory):
    """The guide's game, laid out as pip would install it. Returns the folder for PYTHONPATH."""
    site = tmp_path_factory.mktemp("site")
    (site / "catch.py").write_text(code_blocks("extending.md", "python")[0])
    ((group, points),) = tomllib.loads(code_blocks("extending.md", "toml")[0])["project"]["entry-points"].items()
    (installed := site / "catch-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: catch\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(f"[{group}]\ncatch = {points['catch']}\n")
    return str(site)


@pytest.fixture
def own_data(shared_data, fly, tiny, tmp_path, monkeypatch):
    """A data folder for one test, with the small brain already trained."""
    folder = tmp_path / "数据 folder"
    shutil.copytree(
        shared_data,
        folder,
        ignore=shutil.ignore_patterns("runs", "results", "choices.json", "rewired*", "small-*", ".*"),
    )
    monkeypatch.setenv("FRUITFLY_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def server(shared_data, fly, dodger, tiny):
    with launched(*ON_GLANCE, "--threads", "2", FRUITFLY_DATA=str(shared_data)) as (_, client):
        yield client


@pytest.fixture
def app(server):
    """A client of a real server process, which is paused at the start of a game of glance."""
    for task, brain in ((DODGE, "circuit80"), (TETRIS, "small")):
        defaults = {name: option.default for name, option in task.options.items()} | task.page_rules
        post(server, "control", task=task.name, line=task.line().name, brain=brain, **defaults)
    post(server, "control", paused=True, vision=True, silenced=False, speed=2)
    until_ready(server)
    server.delete("/api/interventions")
    post(server, "control", seed=0)
    return server
