"""What the server gives those who watch: single ticks, the dark, past decisions, and frames at their pace."""

import base64
import json

import numpy as np
import pytest

from fruitfly.connectome.cells import Layer
from tests.helpers import post, socket_of, state_of, until_ready, wait_for


def bits(packed, size):
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")[:size].astype(bool)


def spikes_on_show(app, size):
    with socket_of(app) as socket:
        return bits(socket.recv()[-((size + 7) // 8) :], size)


def test_the_rates_of_single_ticks_average_to_those_of_the_glance(app):
    ticks = [post(app, "step", ticks=1) for _ in range(7)]
    assert [state["glance_tick"] for state in ticks] == [1, 2, 3, 4, 5, 6, 7]
    assert np.mean([list(state["tick_rates"].values()) for state in ticks], axis=0) == pytest.approx(
        list(ticks[0]["rates"].values()), abs=1e-5
    )


def test_a_places_running_score_ends_at_its_score(app):
    ends = [post(app, "step", ticks=7) for _ in range(3)]
    running = [state["pools"]["this_place"]["value"] for state in ends]
    assert np.diff(running) == pytest.approx(np.diff(ends[-1]["plan"]["scores"]), abs=0.02)
    assert ends[-1]["pools"]["best_place"]["value"] == max(running)


def test_only_the_eye_differs_from_the_dark_at_first_and_nothing_does_when_blind(app, small):
    post(app, "step", ticks=1)
    dark = [bits(base64.b64decode(tick), small.size) for tick in app.get("/api/dark").json()["ticks"]]
    assert set(small.cells.layer[spikes_on_show(app, small.size) != dark[1]]) == {Layer.photoreceptors}
    post(app, "control", vision=False)
    assert post(app, "step", ticks=4)["dark"] == app.get("/api/dark").json()["fingerprint"]
    assert (spikes_on_show(app, small.size) == dark[5]).all()


def test_a_past_decision_is_explained_as_it_was_and_asking_changes_no_play(app):
    def play(asking):
        app.delete("/api/interventions")
        post(app, "control", seed=0)
        moment, then = post(app, "step", ticks=300)["moment"], app.get("/api/decision").json()
        post(app, "interventions", action="silence", name="Tm*")
        assert not asking or app.get("/api/decision", params={"moment": moment}).json() == then
        return post(app, "step", ticks=500)["plan"]

    assert play(asking=True) == play(asking=False)
    assert app.get("/api/decision", params={"moment": -1}).status_code == 409


def test_sampled_edges_are_real_and_reach_the_cord_from_the_dns(app, small):
    sources, targets, synapses = np.transpose(app.get("/api/graph").json()["sampled_edges"])
    assert (small.matrix()[sources, targets] == synapses).all()
    assert set(small.cells.layer[sources[small.cells.layer[targets] == Layer.cord]]) == {Layer.descending}


def test_a_client_gets_no_more_frames_than_it_allows_ahead(app):
    with socket_of(app, "?ahead=2") as socket:
        socket.recv(), socket.recv()
        post(app, "step", ticks=9)
        socket.send('{"received": true}')
        frame = socket.recv()
        assert json.loads(frame[4 : 4 + int.from_bytes(frame[:4], "little")])["tick"] == 9


def test_the_same_intervention_twice_is_one(app):
    for name in ("DNa02 L", "dna02 left"):
        active = post(app, "interventions", action="stimulate", name=name)["interventions"]
    assert len(active) == 1 and active[0]["neuron"]["type"] == "DNa02"
    assert len(post(app, "interventions", action="stimulate", name="DNa02 L", current=2)["interventions"]) == 2


@pytest.mark.parametrize(
    ("choice", "winner"),
    [
        ({"task": "dodge", "mode": "scored"}, "fly"),
        ({"task": "forage"}, "fly"),
        ({"task": "forage", "silenced": True}, "draw"),
    ],
)
def test_who_wins_against_a_person_who_does_nothing(app, choice, winner):
    post(app, "control", line="human", paused=False, **choice)
    until_ready(app)
    assert post(app, "key", key="left")["winner"] is None
    assert wait_for(lambda: post(app, "step", ticks=600)["winner"]) == winner
    assert post(app, "control", seed=1)["winner"] is None and state_of(app)["waiting"]
