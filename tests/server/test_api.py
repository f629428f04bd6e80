"""A real server process, over HTTP and WebSocket."""

import json
import struct
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest
from fastapi.testclient import TestClient
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fruitfly.lab.benchmark.serving import launched
from fruitfly.server.app import create_app
from fruitfly.server.messages import MAX_CLIENTS
from fruitfly.tasks.tetris.glance import GlanceLine
from tests.helpers import (
    ON_GLANCE,
    TETRIS,
    Player,
    finished,
    paused_on,
    post,
    socket_of,
    wait_for,
)


def next_text(socket):
    return json.loads(next(message for message in socket if isinstance(message, str)))


def test_stepping_is_exact_and_matches_the_headless_line(app, small, fly):
    assert [post(app, "step", ticks=n)["tick"] for n in (1, 6, 200)] == [1, 7, 207]
    assert app.post("/api/step").json()["tick"] == 208
    stepped = post(app, "step", ticks=2_792)
    post(app, "control", seed=0)
    at_once = post(app, "step", ticks=3_000)
    assert all(stepped[key] == at_once[key] for key in ("game", "plan", "rates", "tick"))
    headless = Player(TETRIS, "glance", small, fly).played(0, stepped["game"]["pieces"])
    assert headless.colours() == stepped["game"]["board"] and headless.lines > 0


@pytest.mark.parametrize("line", ["pure", "random", "greedy", "dellacherie"])
def test_switching_lines_while_running(app, line):
    assert post(app, "control", line=line.upper(), paused=False, speed="max")["line"] == line
    wait_for(lambda: app.get("/api/state").json()["game"]["pieces"] > 2)


def test_switching_brains(app):
    post(app, "control", brain="Tiny", line="pure")
    wait_for(lambda: app.get("/api/health").json()["ready"])
    assert post(app, "step", ticks=20)["brain"]["neurons"] == 15


def test_the_rival_gets_the_same_pieces_and_keeps_pace(app):
    post(app, "control", line="human", paused=False)
    kinds = set()
    for _ in range(4):
        state = post(app, "step", ticks=100)
        game, rival = state["game"], state["rival"]
        assert (rival["pieces"], rival["kind"]) == (game["pieces"] + 1, game["next_kind"])
        kinds.add(game["kind"])
        post(app, "control", paused=False)
        assert post(app, "key", key="hard_drop")["game"]["pieces"] == game["pieces"] + 1
    assert len(kinds) == 4


def test_evidence_on_pure(app):
    post(app, "control", line="pure")
    wait_for(lambda: app.get("/api/health").json()["ready"])
    for vision in (True, False):
        post(app, "control", vision=vision)
        evidence = post(app, "step", ticks=600)["evidence"]
    seeing, blind = (np.array(evidence[key]["mean"]) for key in ("seeing", "blind"))
    assert seeing[0] - blind[0] > evidence["seeing"]["margin"][0] + evidence["blind"]["margin"][0]
    assert seeing[6] == pytest.approx(blind[6], rel=0.1)
    post(app, "control", silenced=True)
    assert not any(post(app, "step", ticks=3)["rates"].values())


def test_a_frame_carries_every_spike_and_a_watched_voltage(app, small):
    state, columns = post(app, "step", ticks=7), len(app.get("/api/graph").json()["eye_columns"])
    with socket_of(app) as socket:
        frame = socket.recv()
        (length,) = struct.unpack_from("<I", frame)
        assert json.loads(frame[4 : 4 + length])["game"] == state["game"]
        spikes = np.unpackbits(np.frombuffer(frame[4 + length + columns :], np.uint8), bitorder="little")
        assert len(spikes) - small.size in range(8) and 0.01 < spikes.mean() < 0.5
        socket.send('{"watch": 3}')
        assert len(next_text(socket)["voltages"]) == 7
        socket.send("{nonsense")
        assert "JSON" in next_text(socket)["error"]


def test_interventions_can_be_measured_and_undone(app):
    def scores():
        post(app, "control", seed=0)
        return post(app, "step", ticks=60)["plan"]["scores"]

    before = scores()
    post(app, "interventions", action="stimulate", name="LC10A", side="left")
    active = post(app, "interventions", action="Silence", name="projection")["interventions"]
    assert scores() != before
    post(app, "measure", episodes=2, max_pieces=50, rows=20, pieces="bag")
    assert finished(app, "measure")["result"]["summary"][1]["against_intact"]["lines"]["mean"] < -5
    for item in active:
        left = app.delete("/api/interventions", params={"id": item["id"]}).json()["interventions"]
    assert left == [] and scores() == before


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("control", '{"line": "chess", "vision": false}', "chess"),
        ("control", '{"brain": "../../etc"}', "cannot be a name"),
        ("control", '{"speed": NaN}', "speed"),
        ("control", '{"gain": Infinity}', "gain"),
        ("control", '{"speed": 0}', "speed"),
        ("control", '{"seed": -1}', "seed"),
        ("control", '{"pause": true}', "pause"),
        ("control", "{", "JSON"),
        ("control", '{"line": "%s"}' % ("x" * 9_000), "4096 bytes"),
        ("step", '{"ticks": 10001}', "10000"),
        ("step", '{"ticks": 0}', "ticks"),
        ("key", '{"key": "left"}', "human"),
        ("interventions", '{"action": "silence", "name": "DNa0"}', "DNa02"),
        ("interventions", '{"action": "silence", "cell": 99999}', "no cell"),
        ("learning", '{"action": "start"}', "dqn"),
        ("measure", "{}", "no intervention"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(app, path, body, cause):
    response = app.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert 400 <= response.status_code < 500 and cause in response.json()["detail"]
    state = post(app, "step", ticks=1)
    assert (state["tick"], state["line"], state["vision"], state["interventions"]) == (1, "glance", True, [])


def test_measure_leaves_the_vision_switch_out_and_says_so(app):
    post(app, "control", vision=False)
    games = {"episodes": 2, "max_pieces": 40, "rows": 20}
    post(app, "measure", **games)
    blindness = finished(app, "measure")["result"]
    assert (blindness["vision"], blindness["summary"][1]["lines"]["mean"]) == (False, 0)
    assert post(app, "interventions", action="silence", name="DNg100 L, DNg100 R")["interventions"][0]["cells"] == 2
    post(app, "measure", **games)
    lesion = finished(app, "measure")["result"]
    assert lesion["vision"] and lesion["interventions"][0]["name"] == "DNg100 L, DNg100 R"
    assert lesion["summary"][1]["lines"]["mean"] > 5 and lesion["settings"]["rules"] == {
        "pieces": "uniform",
        "rows": 20,
    }


def test_a_line_that_skips_ticks_reports_moves(app):
    state = post(app, "step", ticks=2_000)
    assert state["ticks_per_second"] is None and state["moves_per_second"] > 0


def test_foreign_hosts_and_origins_are_refused(app):
    for headers in (
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert app.post("/api/step", headers=headers).status_code == 403
    assert app.get("/api/state", headers={"Host": "localhost:9"}).json()["tick"] == 0
    with pytest.raises(InvalidStatus, match="403"), socket_of(app, origin="http://evil.example"):
        pass


def test_beyond_loopback_needs_the_token(own_data):
    app = create_app(paused_on("greedy"), "0.0.0.0", "secret")
    with TestClient(app, "http://192.0.2.1") as client:
        assert [client.get(path).status_code for path in ("/", "/api/state", "/?token=wrong")] == [401] * 3
        assert client.get("/?token=secret", headers={"Host": "evil.example"}).status_code == 403
        assert client.get("/api/state", headers={"Authorization": "Bearer secret"}).status_code == 200
        assert client.get("/?token=secret").status_code == client.get("/api/state").status_code == 200


def test_limits_on_clients_messages_and_interventions(app):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket_of(app, max_queue=None)) for _ in range(MAX_CLIENTS + 1)]
        with pytest.raises(ConnectionClosed, match="At most"):
            sockets[-1].recv()
        sockets[0].send("x" * 5_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            next_text(sockets[0])
    statuses = [app.post("/api/interventions", json={"action": "silence", "cell": k}).status_code for k in range(65)]
    assert statuses == [200] * 64 + [400]
    assert app.get("/api/search", params={"q": "x" * 2_001}).status_code == 422


def test_a_failure_in_the_simulation_is_shown_and_can_be_recovered_from(own_data, monkeypatch):
    with TestClient(create_app(paused_on("glance")), "http://localhost") as client:
        wait_for(lambda: client.get("/api/health").json()["ready"])
        with monkeypatch.context() as patch:
            patch.setattr(GlanceLine, "evaluate", lambda _: 1 / 0)
            assert "ZeroDivisionError" in client.post("/api/step").json()["detail"]
        assert "ZeroDivisionError" in wait_for(lambda: client.get("/api/health").json()["error"])
        post(client, "control", seed=1)
        wait_for(lambda: client.get("/api/health").json()["ready"])
        assert post(client, "step", ticks=400)["game"]["pieces"] > 0


def test_everything_at_once_on_the_workqueue_layer(own_data):
    with launched(*ON_GLANCE, NUMBA_THREADING_LAYER="workqueue") as (_, client):
        wait_for(lambda: client.get("/api/health").json()["ready"])
        post(client, "interventions", action="cover", side="L")
        before = post(client, "step", ticks=900)
        for kind in ("diagnosis", "measure"):
            post(client, kind)
        post(client, "controls", controls=["intact", "rewired"])
        assert client.post("/api/diagnosis").status_code == 409
        wait_for(lambda: client.get("/api/diagnosis").json()["result"].get("ceiling"))
        assert client.get("/api/state").json()["game"] == before["game"]
        client.delete("/api/interventions")
        post(client, "control", line="dqn", paused=False, speed="max")
        wait_for(lambda: (client.get("/api/state").json()["learning"] or {}).get("games"))
        client.delete("/api/controls"), client.delete("/api/diagnosis")
        assert finished(client, "measure")["status"] == "done"
        assert {finished(client, kind)["status"] for kind in ("controls", "diagnosis")} <= {"cancelled", "done"}


def test_no_request_that_schemathesis_invents_is_a_500(own_data, tmp_path):
    """All routes but the one that would reach the internet."""
    with launched(*ON_GLANCE, "--threads", "1") as (_, client):
        wait_for(lambda: client.get("/api/health").json()["ready"])
        options = "--checks not_a_server_error --exclude-path /api/fetch --phases fuzzing -n 15 --seed 1"
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{client.base_url}openapi.json", *options.split()]
        fuzzing = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
        assert fuzzing.returncode == 0 and "passed" in fuzzing.stdout, fuzzing.stdout
        assert client.get("/api/health").json()["error"] is None
