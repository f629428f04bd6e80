"""What outlasts a server: the choice of brain and run, and the history."""

import shutil

from fastapi.testclient import TestClient

from fruitfly.lab.benchmark.serving import launched
from fruitfly.lab.results import read_results
from fruitfly.server import history
from fruitfly.server.app import create_app
from fruitfly.server.memory import Memory
from fruitfly.server.selection import Selection
from tests.helpers import ROOT, finished, paused_on, post, state_of, until_ready


def playing(client):
    until_ready(client)
    state = state_of(client)
    return state["line"], state["brain"]["name"], state["learning"] and state["learning"]["run"]


def test_a_restart_takes_up_the_brain_and_the_loaded_run_and_starts_no_other(own_data):
    with launched("--brain", "small", "--line", "pure", "--paused") as (_, client):
        post(client, "control", brain="tiny", line="plastic")
        until_ready(client)
        post(client, "step", ticks=3_000)
        post(client, "learning", action="new", name="newer")
        post(client, "learning", action="load", name="plastic-1")
        assert client.delete("/api/learning", params={"name": "Plastic-1"}).status_code == 409
    with launched() as (_, client):
        assert playing(client) == ("plastic", "tiny", "plastic-1") and not state_of(client)["learning"]["on"]
        post(client, "control", line="pure")
        until_ready(client)
        assert [run["name"] for run in client.get("/api/learning").json()["runs"]] == ["newer", "plastic-1"]
    with launched("--line", "plastic") as (_, client):
        assert playing(client) == ("plastic", "tiny", "plastic-1")
        post(client, "control", line="pure")
        assert client.delete("/api/learning", params={"name": "plastic-1"}).json()["runs"][0]["name"] == "newer"
        post(client, "control", line="plastic")
        assert playing(client) == ("plastic", "tiny", "newer")


def test_flags_override_the_memory_and_a_brain_that_is_gone_is_forgotten(own_data):
    memory = Memory()
    memory.keep_brains(Selection.of("tetris", "pure", "tiny"))
    memory.keep_run("deleted")
    assert (opening := Memory().opening(None, None, None)).brain == "tiny" and opening.line.name == "pilot"
    assert Memory().opening(None, None, "small").brain == "small"
    assert Memory().opening("dodge", None, None).changed(task="tetris").brain == "tiny"
    (own_data / "brains" / "tiny.graph").unlink()
    assert Memory().opening(None, None, None).brain == "standin"
    (own_data / "choices.json").write_text("damaged")
    assert Memory().opening(None, None, None).brain == "standin"


def test_a_finished_experiment_enters_the_history_and_a_cancelled_one_does_not(app):
    before = app.get("/api/history").json()
    post(app, "controls", controls=["intact"], episodes=10_000)
    app.delete("/api/controls")
    post(app, "measure", silence="lamina", episodes=2, max_steps=10)
    assert finished(app, "controls")["status"] == "cancelled"
    result = finished(app, "measure")["result"]
    entry, *earlier = app.get("/api/history").json()
    assert earlier == before and (entry["kind"], entry["line"], entry["about"]) == ("measure", "glance", "lamina")
    assert app.get(f"/api/history/{entry['id']}").json() == result
    assert state_of(app)["interventions"] == []
    assert app.delete(f"/api/history/{entry['id']}").json() == before
    assert "no entry" in app.get(f"/api/history/{entry['id']}").json()["detail"]


def test_a_stored_history_opens(own_data):
    shutil.copytree(ROOT / "tests" / "stored" / "format-1" / "history", own_data / "results" / "history")
    (entry,) = history.entries()
    assert (entry.kind, entry.task, entry.brain.name, entry.finished.year) == ("evaluate", "forage", "circuit80", 2027)
    assert read_results(history.result_path(entry.id)).summary[0].episodes == 2


def test_a_result_that_cannot_be_kept_is_still_given(own_data):
    (own_data / "results").write_text("in the way")
    with TestClient(create_app(paused_on("greedy")), "http://localhost") as client:
        until_ready(client)
        post(client, "evaluate", episodes=2, max_steps=10)
        job = finished(client, "evaluate")
        assert job["status"] == "done" and job["result"]["complete"] and "results" in job["not_kept"]
        assert client.get("/api/history").json() == []
