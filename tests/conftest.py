"""Most tests run on "small": the stand-in's plan at a twelfth of the size, imported from release files."""

import os
import shutil
import time

import hypothesis
import pytest

from fruitfly.connectome import store
from fruitfly.connectome.sources import standin
from fruitfly.lines import training
from fruitfly.lines.senses import Recipe
from fruitfly.parallel import take_over_threading
from fruitfly.progress import Progress
from fruitfly.server.serving_benchmark import launched
from tests import releases

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
hypothesis.settings.load_profile("seeded")
take_over_threading()


def wait_for(condition, seconds=120):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return result


def finished(client, kind):
    wait_for(lambda: client.get(f"/api/{kind}").json()["status"] != "running")
    return client.get(f"/api/{kind}").json()


@pytest.fixture(scope="session", autouse=True)
def shared_data(tmp_path_factory):
    os.environ["FRUITFLY_DATA"] = str(folder := tmp_path_factory.mktemp("data"))
    return folder


@pytest.fixture(scope="session")
def small(shared_data, tmp_path_factory):
    release = releases.of_graph(standin.generate(Progress(), scale=0.08))
    return store.import_brain(releases.write(tmp_path_factory.mktemp("small"), release), "small", Progress())


@pytest.fixture(scope="session")
def tiny(shared_data, tmp_path_factory):
    return store.import_brain(releases.write(tmp_path_factory.mktemp("tiny"), releases.tiny()), "tiny", Progress())


@pytest.fixture(scope="session")
def fly(small):
    """So few DNs rank poorly. Trying other settings has a test of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(training.POOR_REGRET, "input", 100)
        return training.trained(small, Recipe(), 2, Progress())


@pytest.fixture
def own_data(shared_data, fly, tiny, tmp_path, monkeypatch):
    """A data folder for one test, with the small brain already trained."""
    folder = tmp_path / "数据 folder"
    shutil.copytree(shared_data, folder, ignore=shutil.ignore_patterns("runs", "results", "rewired*", ".*"))
    monkeypatch.setenv("FRUITFLY_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def server(shared_data, fly, tiny):
    with launched("--brain", "small", "--paused", "--threads", "2", FRUITFLY_DATA=str(shared_data)) as (_, client):
        yield client


@pytest.fixture
def app(server):
    """A client of a real server process, which is paused at the start of a game of glance."""
    start = {"brain": "small", "line": "glance", "paused": True, "vision": True, "silenced": False, "speed": 2}
    server.post("/api/control", json=start | {"tonic": 0.18, "gain": 1.5, "noise_hz": 1.2}).raise_for_status()
    wait_for(lambda: server.get("/api/health").json()["ready"])
    server.delete("/api/interventions")
    server.post("/api/control", json={"seed": 0})
    return server
