"""Against a loopback server that misbehaves on cue."""

import shutil
import socket
import threading
from functools import partial
from socketserver import BaseRequestHandler, ThreadingTCPServer
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from fruitfly.cli.main import main
from fruitfly.connectome import store
from fruitfly.connectome.importing import fetch_brain
from fruitfly.connectome.sources import official, transfer
from fruitfly.connectome.sources.downloads import DOWNLOADS
from fruitfly.errors import FruitFlyError
from fruitfly.jobs import Job
from fruitfly.progress import Progress
from fruitfly.server.app import create_app
from tests import releases
from tests.helpers import (
    finished,
    paused_on,
    wait_for,
)
from tests.mirrors import as_served, serving


@pytest.fixture
def mirror(own_data, tmp_path, monkeypatch):
    """Serves the tiny release as the official one."""
    folder = releases.write(tmp_path / "release", releases.tiny())
    with serving(folder, monkeypatch) as served:
        files = tuple(as_served(file, served) for file in official.FILES)
        monkeypatch.setattr(official, "FILES", files)
        monkeypatch.setitem(DOWNLOADS, "malecns", DOWNLOADS["malecns"]._replace(files=files))
        yield served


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
        monkeypatch.setattr(transfer, "STALL_SECONDS", 0.4)
    mirror.faults += faults
    graph = fetch_brain("malecns", Progress())
    assert (graph.name, graph.measured, graph.fingerprint) == ("malecns", True, tiny.fingerprint)
    assert mirror.starts[: len(starts)] == starts


def test_giving_up_keeps_what_arrived(mirror):
    mirror.faults += ["cut"] + ["error"] * 7
    with pytest.raises(FruitFlyError, match="Could not download.*503.*resume"):
        fetch_brain("malecns", Progress())
    assert fetch_brain("malecns", Progress()).measured
    assert mirror.starts[8] == 500 and sum(mirror.pauses) > 60


def test_it_waits_as_long_as_it_is_asked_to_and_does_not_retry_a_missing_file(mirror):
    mirror.faults += ["busy", "missing"]
    with pytest.raises(FruitFlyError, match="404 Not Found.*fruitfly import") as refusal:
        fetch_brain("malecns", Progress())
    assert mirror.pauses == [7] and len(mirror.starts) == 2 and "network" not in str(refusal.value)


def test_it_can_be_cancelled_while_the_server_hangs(mirror, monkeypatch):
    monkeypatch.setattr(transfer, "STALL_SECONDS", 3_600)
    mirror.faults.append("hang")
    job = Job(partial(fetch_brain, "malecns"))
    wait_for(lambda: mirror.starts)
    job.progress.cancel()
    assert job.state.stage in ("cancelling", "cancelled")
    wait_for(lambda: job.status == "cancelled")
    assert fetch_brain("malecns", Progress()).measured


class Socks(BaseRequestHandler):
    """Just enough of SOCKS 5 to reach the mirror."""

    def handle(self):
        self.request.recv(64), self.request.sendall(b"\x05\x00")
        self.server.requests.append(self.request.recv(64))
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self.server.mirror) as onward:
            onward.sendall(self.request.recv(4_096))
            while answer := onward.recv(65_536):
                self.request.sendall(answer)


@pytest.mark.parametrize("scheme", ["socks5", "socks", "socks5h"])
def test_through_a_socks_proxy(mirror, scheme, monkeypatch):
    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.requests, proxy.mirror = [], mirror.server.server_address
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}/")
        monkeypatch.setenv("NO_PROXY", "localhost,::1,[::1],fe80::/10")
        assert fetch_brain("malecns", Progress()).measured
        proxy.shutdown()
    assert len(proxy.requests) == 4


def test_a_proxy_that_cannot_be_used_is_named(mirror, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "gopher://user:secret@127.0.0.1:1")
    monkeypatch.setenv("NO_PROXY", "")
    with pytest.raises(FruitFlyError, match="ALL_PROXY") as refusal:
        fetch_brain("malecns", Progress())
    assert "secret" not in str(refusal.value)


def test_a_wrong_hash_never_becomes_a_brain(mirror):
    mirror.faults += ["corrupt"] * 2
    with pytest.raises(FruitFlyError, match="SHA-256"):
        fetch_brain("malecns", Progress())
    assert "malecns" not in store.brain_names()


def test_no_network(mirror):
    mirror.server.shutdown()
    mirror.server.server_close()
    with pytest.raises(FruitFlyError, match="Check the network"):
        fetch_brain("malecns", Progress())


def test_a_full_disk_is_noticed_first(mirror, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(FruitFlyError, match="disk is too full"):
        fetch_brain("malecns", Progress())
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
