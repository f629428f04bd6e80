"""Changing a scene, and rewiring a circuit as it plays."""

import pytest

from tests.helpers import finished, post, state_of, until_ready


@pytest.fixture
def foraging(app):
    post(app, "control", task="forage", line="reflex", brain="circuit80", seed=0)
    until_ready(app)
    return app


def test_rewiring_loses_the_way_and_switching_back_finds_it(foraging):
    measured = foraging.get("/api/graph").json()["diagram"]
    before = post(foraging, "step", ticks=100)
    rewired = post(foraging, "control", rewired=True, rewiring=0)
    assert rewired["game"] == before["game"] and rewired["rewiring"]["fingerprint"] != rewired["brain"]["fingerprint"]
    diagram = foraging.get("/api/graph").json()["diagram"]
    assert diagram["cells"] == measured["cells"] and diagram["edges"] != measured["edges"]
    lost = post(foraging, "step", ticks=700)["game"]["food"]
    assert lost <= 1
    assert post(foraging, "control", rewired=False)["rewiring"] is None
    assert post(foraging, "step", ticks=700)["game"]["food"] >= lost + 3


def test_lesions_and_gains_carry_over_to_the_other_wiring_and_back(foraging):
    post(foraging, "control", rewired=True, rewiring=1)
    post(foraging, "interventions", action="silence", name="DNp09")
    post(foraging, "control", rewired=False)
    pools = [post(foraging, "step", ticks=5)["pools"] for _ in range(20)]
    assert not any(pool[side]["value"] for pool in pools for side in ("towards_left", "towards_right"))


def test_only_a_line_that_trains_nothing_is_rewired_in_play(foraging):
    assert post(foraging, "control", rewired=True)["rewiring"]
    refusal = foraging.post("/api/control", json={"line": "rule", "rewired": True})
    assert refusal.status_code == 409 and "reflex" in refusal.text and state_of(foraging)["line"] == "reflex"
    assert not post(foraging, "control", line="rule")["rewired"]


def test_a_changed_scene_is_not_scored(foraging):
    post(foraging, "step", ticks=10)
    post(foraging, "edit", x=300, y=300, obstacle=2)
    state = post(foraging, "edit", x=20, y=20)
    assert state["edited"] and state["game"]["food_at"] == [20, 20] and state["game"]["discs"][2][:2] == [300, 300]
    after = post(foraging, "step", ticks=1_800 + 100)
    assert after["game"]["seed"] == 1 and not after["edited"] and after["finished"] == []
    assert after["evidence"]["seeing"]["steps"] == state["evidence"]["seeing"]["steps"]
    assert len(post(foraging, "step", ticks=1_800 + 100)["finished"]) == 1


def test_a_changed_scene_is_not_learned_from(foraging):
    post(foraging, "control", line="dqn", brain="small")
    until_ready(foraging)
    games = post(foraging, "learning", action="start")["learning"]["games"]
    post(foraging, "step", ticks=300)
    assert not post(foraging, "edit", x=20, y=20)["learning"]["learns_from_this_game"]
    assert post(foraging, "step", ticks=1_900)["learning"]["games"] == games
    assert post(foraging, "step", ticks=1_900)["learning"]["games"] == games + 1


@pytest.mark.parametrize(
    ("change", "cause"), [({"x": 901, "y": 5}, "900"), ({"x": 5}, "y"), ({"x": 5, "y": 5, "obstacle": 7}, "obstacle")]
)
def test_a_bad_change_is_refused_and_leaves_the_scene_scored(foraging, change, cause):
    refusal = foraging.post("/api/edit", json=change)
    assert refusal.is_client_error and cause in refusal.json()["detail"] and not state_of(foraging)["edited"]


def test_other_games_cannot_be_changed(app):
    assert "cannot be changed" in app.post("/api/edit", json={"x": 1, "y": 1}).json()["detail"]


def test_a_whole_brain_stays_chosen_and_its_lesions_can_be_measured(foraging):
    post(foraging, "control", brain="small")
    until_ready(foraging)
    state = post(foraging, "control", vision=False)
    assert state["brain"]["name"] == "small.pathways" and state["caveats"][0]["key"] == "unmeasured"
    post(foraging, "measure", episodes=2, max_steps=30)
    assert finished(foraging, "measure")["result"]["complete"]
    assert post(foraging, "control", task="dodge")["brain"]["name"] == "circuit80"


def test_a_whole_brain_chosen_for_the_reflex_is_remembered(foraging):
    post(foraging, "control", line="rule", brain="tiny")
    post(foraging, "control", line="reflex", brain="small")
    post(foraging, "control", line="rule")
    assert post(foraging, "control", line="reflex")["brain"]["name"] == "small.pathways"
    assert foraging.get("/api/about").json()["whole_brain"] == "small"


def test_nothing_of_a_rewired_game_is_put_down_to_the_measured_wiring(foraging):
    post(foraging, "control", rewired=True)
    post(foraging, "step", ticks=50)
    assert "switch the rewiring off" in foraging.post("/api/evaluate", json={}).json()["detail"]
    post(foraging, "control", line="rule")
    assert post(foraging, "control", line="reflex")["evidence"]["seeing"]["steps"] == 0


def test_a_person_and_the_rival_keep_the_same_stones(foraging):
    post(foraging, "control", line="human", paused=False)
    post(foraging, "key", key="left")
    x, y, _ = post(foraging, "step", ticks=80)["rival"]["fly"]
    assert not post(foraging, "edit", x=x, y=y, obstacle=0)["edited"]  # it would bury the rival
    state = post(foraging, "edit", x=0, y=0, obstacle=0)
    assert state["edited"] and state["game"]["discs"] == state["rival"]["discs"]
