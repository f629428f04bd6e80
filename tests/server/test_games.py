"""Choosing among games, lines, brains and options, in a real server process."""

import json
import struct

import numpy as np
import pytest

from fruitfly.lab.planning import Request, plan
from fruitfly.progress import Progress
from fruitfly.server.selection import Selection
from tests.helpers import DODGE, Player, finished, post, socket_of, state_of, until_ready, wait_for


@pytest.fixture
def dodging(app):
    post(app, "control", task="Dodge", brain="circuit80", mode="scored", seed=2)
    until_ready(app)
    return app


def test_one_request_starts_a_fly_on_measured_synapses_and_another_comes_back(app):
    state = post(app, "control", task="dodge")
    assert (state["line"], state["speed"], state["brain"]["name"]) == ("cem", 1, "circuit80")
    assert state["brain"]["measured"] and state["brain"]["extract_of"] == "MaleCNS v1.0"
    back = post(app, "control", task="tetris")
    assert (back["line"], back["speed"], back["brain"]["name"], back["health"]["ready"]) == ("glance", 2, "small", True)


def test_the_page_opens_with_pilot_and_run_keeps_glance(small):
    assert Selection.of("tetris", brain="small").line.name == "pilot"
    assert Selection.of("dodge").changed(task="tetris", brain="small").line.name == "pilot"
    assert plan(Request(brain="small"), Progress()).lines == ("glance",)


def test_stepping_matches_the_headless_line_and_frames_carry_every_level(dodging, circuit80, dodger):
    assert [post(dodging, "step", ticks=n)["game"]["frames"] for n in (1, 699)] == [1, 700]
    player, state = Player(DODGE, "cem", circuit80, dodger), state_of(dodging)
    episode = player.begin(2, 700)
    episode.finish()
    assert state["game"] | {"over": True} == episode.environment.scene().model_dump(mode="json")
    assert len(state["senses"]) == 8 and "fire" in state["keys"] and state["learning"]["games"] > 1_000
    with socket_of(dodging) as socket:
        frame = socket.recv()
    levels = np.frombuffer(frame[4 + struct.unpack_from("<I", frame)[0] :], np.int8) / 127
    assert levels == pytest.approx(player.line.activity([], sampled=False).levels, abs=0.005)


def test_a_lesion_and_the_evidence_on_a_circuit(dodging):
    cell = dodging.get("/api/search", params={"q": "DNp01"}).json()["cells"][0]
    assert cell["body"] == "10010"
    assert dodging.get("/api/neuron", params={"index": cell["index"]}).json()["chosen"]["role"] == "output"
    assert len(dodging.get("/api/graph").json()["diagram"]["edges"]) == 1_296
    assert post(dodging, "step", ticks=300)["evidence"]["seeing"]["frames"] >= 300
    assert len(dodging.get("/api/decision").json()["contributions"]) == 16
    assert len(post(dodging, "interventions", action="silence", name="Output")["interventions"][0]["members"]) == 16
    assert post(dodging, "step", ticks=3)["keys"] == []
    post(dodging, "measure", episodes=8, max_steps=1_500)
    assert finished(dodging, "measure")["result"]["summary"][1]["against_intact"]["verdict"] == "worse"


def test_cem_plays_while_it_trains(dodging):
    state = post(dodging, "control", generations=5_000, paused=False)
    wait_for(lambda: len((state_of(dodging)["training"] or {"curve": []})["curve"]) > 2)
    state = state_of(dodging)
    assert state["health"]["playing"] and not state["health"]["ready"] and state["learning"]["on"] and state["tick"] > 0
    post(dodging, "control", generations=DODGE.options["generations"].default)
    until_ready(dodging)


def test_a_person_holds_keys_beside_the_fly(dodging):
    state = post(dodging, "control", line="human", paused=False)
    assert state["waiting"] and state["game"]["frames"] == 0
    assert post(dodging, "key", key="Left")["game"]["fly"] == [225, 500]
    post(dodging, "key", key="up", down=True)
    before = post(dodging, "key", key="focus", down=True) and post(dodging, "step")["game"]["fly"]
    assert post(dodging, "step", ticks=10)["game"]["fly"] == [225, before[1] - 30]
    post(dodging, "key", key="up", down=False)
    state = post(dodging, "step", ticks=10)
    assert state["game"]["fly"] == [225, before[1] - 30] and state["rival"]["frames"] - state["game"]["frames"] in (
        0,
        1,
    )


def test_a_key_held_in_a_pause_counts_until_its_socket_closes(dodging):
    def moves():
        return state_of(dodging)["game"]["fly"] != post(dodging, "step")["game"]["fly"]

    post(dodging, "control", line="human", paused=True)
    with socket_of(dodging) as socket:
        socket.send(json.dumps({"key": "up", "down": True}))
        wait_for(moves)
    wait_for(lambda: not moves())
    assert state_of(dodging)["game"]["fly"][1] > 300  # it did not stop for the wall


def test_the_arcade_is_no_game_for_experiments(dodging):
    for job in ("controls", "evaluate"):
        refusal = dodging.post(f"/api/{job}", json={"mode": "arcade"})
        assert refusal.is_client_error and "Use the mode scored" in refusal.json()["detail"]


def test_the_page_can_cut_a_circuit_and_play_on_it(app):
    post(app, "control", task="dodge", generations=1)
    post(app, "circuit")
    assert finished(app, "circuit")["result"]["neurons"] == 600
    until_ready(app)
    state = post(app, "step", ticks=5)
    assert (state["brain"]["name"], state["brain"]["measured"], state["line"]) == ("small-600", False, "cem")


@pytest.mark.parametrize(
    ("changes", "would_work"),
    [
        ({"task": "chess"}, "tetris, dodge"),
        ({"line": "cem"}, "glance, pilot, pure"),
        ({"task": "dodge", "line": "dqn"}, "cem, glance, idle, random, human"),
        ({"brain": "circuit80"}, "small, standin, tiny"),
        ({"task": "dodge", "brain": "small"}, "can use it: glance, idle, random. Brains that would work: circuit80"),
        ({"task": "dodge", "senses": 9}, "8 or 32"),
        ({"hebbian": True}, "pieces, rows"),
    ],
    ids=lambda value: json.dumps(value)[:30],
)
def test_a_choice_that_cannot_work_is_refused_and_the_game_goes_on(app, changes, would_work):
    post(app, "step", ticks=5)
    response = app.post("/api/control", json=changes | {"vision": False})
    assert response.status_code == 400 and would_work in response.json()["detail"]
    state = post(app, "step")
    assert (state["task"], state["line"], state["tick"], state["vision"]) == ("tetris", "glance", 6, True)


def test_every_answer_has_a_schema(app):
    schema = app.get("/openapi.json").json()
    for path, methods in schema["paths"].items():
        for method in methods.values():
            (content,) = next(iter(method["responses"].values()))["content"].values()
            assert content["schema"], path
    assert {"TetrisScene", "DodgeScene", "Results", "Diagnosis"} <= schema["components"]["schemas"].keys()
    assert "hebbian" in schema["components"]["schemas"]["Control"]["properties"]
