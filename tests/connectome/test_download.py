"""Against a loopback server that misbehaves on cue."""

import hashlib
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from fruitfly.cli.main import main
from fruitfly.connectome import store
from fruitfly.connectome.sources import download, official
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.server.app import create_app
from tests import releases
from tests.helpers import (
    finished,
    paused_on,
    wait_for,
)


@pytest.fixture
def mirror(own_data, tmp_path, monkeypatch):
    """Serves the tiny release as the official one. Each request takes the next of `faults`."""
    folder, faults, starts = releases.write(tmp_path / "release", releases.tiny()), [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fault, whole = faults.pop(0) if faults else "", (folder / self.path[1:]).read_bytes()
            starts.append(int(self.headers["Range"][6:-1]))
            body = whole if fault == "no range" else whole[starts[-1] :]
            self.send_response({"no range": 200, "error": 503}.get(fault, 206))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write({"cut": body[:500], "stall": body[:500], "corrupt": body[::-1]}.get(fault, body))
            time.sleep(0.6 * (fault == "stall"))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url, contents = (
            f"http://127.0.0.1:{server.server_port}/",
            {f.name: (folder / f.name).read_bytes() for f in official.FILES},
        )
        files = [official.ReleaseFile(url, name, len(c), hashlib.sha256(c).hexdigest()) for name, c in contents.items()]
        monkeypatch.setattr(official, "FILES", files)
        monkeypatch.setattr(download, "PAUSE_SECONDS", 0)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield SimpleNamespace(faults=faults, starts=starts, server=server)
        server.shutdown()


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        (["cut", "cut"], [0, 500, 1000]),
        (["stall"], [0, 500]),
        (["cut", "no range"], [0, 500]),
        (["corrupt"], [0, 0]),
        (["error", "error"], [0, 0, 0]),
    ],
)
def test_it_recovers(mirror, faults, starts, tiny, monkeypatch):
    if "stall" in faults:
        monkeypatch.setattr(download, "STALL_SECONDS", 0.4)
    mirror.faults += faults
    graph = store.fetch_brain(Progress())
    assert (graph.name, graph.measured, graph.fingerprint) == ("malecns", True, tiny.fingerprint)
    assert mirror.starts[: len(starts)] == starts


def test_giving_up_keeps_what_arrived(mirror):
    mirror.faults += ["cut"] + ["error"] * 4
    with pytest.raises(FruitFlyError, match="Could not download.*503.*resume"):
        store.fetch_brain(Progress())
    assert store.fetch_brain(Progress()).measured
    assert mirror.starts[5] == 500


def test_a_wrong_hash_never_becomes_a_brain(mirror):
    mirror.faults += ["corrupt"] * 2
    with pytest.raises(FruitFlyError, match="SHA-256"):
        store.fetch_brain(Progress())
    assert "malecns" not in store.brain_names()


def test_no_network(mirror):
    mirror.server.shutdown()
    mirror.server.server_close()
    with pytest.raises(FruitFlyError, match="Check the network"):
        store.fetch_brain(Progress())


def test_a_full_disk_is_noticed_first(mirror, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(FruitFlyError, match="disk is too full"):
        store.fetch_brain(Progress())
    assert not mirror.starts


def test_the_command_reports_differences_and_goes_on(mirror, capsys):
    assert main(["fetch"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "15 166,700 differs" in said and "differ from the bundled circuit80" in said
    assert store.resolve_brain(None) == "malecns"


def test_the_app_fetches_only_when_asked_then_switches(mirror):
    with TestClient(create_app(paused_on("greedy")), "http://127.0.0.1") as client:
        wait_for(lambda: client.get("/api/health").json()["ready"])
        assert not mirror.starts
        assert client.post("/api/fetch").status_code == 202
        assert finished(client, "fetch")["status"] == "done"
        wait_for(lambda: client.get("/api/state").json()["brain"]["measured"])
        assert client.get("/api/about").json()["counts"][0] == ["neurons", 15, 166_700]
