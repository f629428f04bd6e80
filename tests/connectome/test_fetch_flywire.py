"""`fetch flywire`, against a loopback server that holds a small brain in Codex's layout."""

import pytest
from fastapi.testclient import TestClient

import fruitfly
from fruitfly.cli.main import main
from fruitfly.connectome import store
from fruitfly.connectome.importing import fetch_brain, import_folder
from fruitfly.connectome.sources.downloads import DOWNLOADS
from fruitfly.connectome.sources.release_file import sha256_of
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.server.app import create_app
from tests import codex
from tests.helpers import finished, paused_on, wait_for

TABLES = codex.tables()
CLASSES = TABLES["classification"]


@pytest.fixture
def mirror(own_data, tmp_path, monkeypatch):
    with codex.served_as_official(tmp_path / "codex", monkeypatch) as served:
        yield served


def test_it_states_its_terms_first_and_becomes_the_default(mirror, capsys):
    assert main(["fetch", " FlyWire"]) == 0
    said = capsys.readouterr().out
    assert said.index("non-commercial") < said.index("Dorkenwald") < said.index("Built flywire: the measured")
    brain = fruitfly.load_brain()
    assert brain.name == "flywire" and brain.measured and "CC BY-NC 4.0" in brain.credit
    assert brain.subcircuit("lamina", keep_normalisation=True).credit == brain.rewired().credit == brain.credit
    imported = import_folder(mirror.folder, "by-hand", Progress()).graph
    assert (imported.fingerprint, imported.source) == (brain.graph.fingerprint, "flywire")
    assert store.resolve_brain(None) == "flywire"


def test_other_edges_keep_the_credit_and_are_not_called_measured(mirror, tmp_path):
    folder = codex.write(tmp_path / "other", TABLES | {"connections": TABLES["connections"][1:]})
    graph = import_folder(folder, "other", Progress()).graph
    assert not graph.measured and "CC BY-NC 4.0" in graph.credit
    assert store.resolve_brain(None) == "standin"


def test_the_full_one_downloads_only_shius_files_more_and_its_photoreceptors_still_inhibit(mirror):
    usual = fetch_brain("flywire", Progress())
    mirror.names.clear()
    full = fetch_brain("flywire-full", Progress())
    assert mirror.names == ["Completeness_783.csv", "Connectivity_783.parquet"]
    assert full.source == "flywire-full" and full.summary.edges == usual.summary.edges + 1
    assert full.matrix(full.photoreceptors).data.max() < 0 and "Shiu" in full.credit
    assert fetch_brain("flywire", Progress()).fingerprint == usual.fingerprint


def test_a_later_version_is_taken_and_its_hash_recorded(mirror):
    codex.write(mirror.folder, {"classification": CLASSES.assign(new_column="x")})
    mirror.faults += ["", "", "cut"]
    graph = fetch_brain("flywire", Progress())
    assert graph.measured and mirror.starts[2:4] == [0, 0]  # two versions are never joined
    assert graph.summary.files["classification.csv.gz"] == sha256_of(mirror.folder / "classification.csv.gz")


@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("classification", CLASSES.drop(columns="super_class"), "lacks the column 'super_class'"),
        ("classification", CLASSES.assign(root_id=CLASSES.root_id + 1), "not in release 783"),
        ("classification", CLASSES[:100], "lists only 100"),
        ("column_assignment", TABLES["column_assignment"].drop(columns="q"), "lacks the column 'p'|'q'"),
        ("consolidated_cell_types", CLASSES[:0], "cannot be read"),
        ("connections", TABLES["connections"][:50], "bytes, and the official one"),
    ],
)
def test_a_wrong_file_is_refused_with_the_way_round_and_costs_nothing(mirror, own_data, name, table, cause):
    before = fetch_brain("flywire", Progress()).fingerprint
    (own_data / "downloads" / "flywire" / f"{name}.csv.gz").unlink()
    codex.write(mirror.folder, {name: table})
    with pytest.raises(FruitFlyError, match=f"{name}.*({cause}).*fruitfly import.*--from"):
        fetch_brain("flywire", Progress())
    assert store.load_brain("flywire").fingerprint == before
    codex.write(mirror.folder)
    mirror.names.clear()
    assert fetch_brain("flywire", Progress()).name == "flywire" and mirror.names == [f"{name}.csv.gz"]


def test_a_sign_in_page_does_not_spoil_what_has_arrived(mirror):
    mirror.faults += ["cut", "portal"]
    with pytest.raises(FruitFlyError, match="has 23 bytes"):
        fetch_brain("flywire", Progress())
    assert fetch_brain("flywire", Progress()).measured and mirror.starts[:3] == [0, 500, 500]


def test_a_users_own_brain_of_that_name_stays(mirror, tiny, capsys):
    store.store_brain(tiny, "flywire", Progress())
    assert main(["fetch", "flywire"]) == main(["fetch", "flywire"]) == 0
    assert "This one is 'flywire-2'" in capsys.readouterr().out
    assert store.load_brain("flywire").fingerprint == tiny.fingerprint
    assert list(store.measured_brains()) == ["flywire-2"]


def test_a_mirror_replaces_every_address(mirror, monkeypatch, capsys):
    files = tuple(file._replace(folder_url=f"{mirror.url}gone/") for file in DOWNLOADS["flywire"].files)
    monkeypatch.setitem(DOWNLOADS, "flywire", DOWNLOADS["flywire"]._replace(files=files))
    for wrong in (str(mirror.folder), "http://127.0.0.1:x/", "http://"):
        assert main(["fetch", "flywire", "--from", wrong]) == 1
        assert "starts with http://" in capsys.readouterr().err
    assert main(["fetch", "flywire", "--from", mirror.url.rstrip("/")]) == 0
    assert main(["fetch", "hemibrain"]) == 1
    assert "Choose from: flywire, flywire-full, malecns" in capsys.readouterr().err


def test_the_app_offers_it_fetches_only_when_asked_and_switches(mirror):
    with TestClient(create_app(paused_on("greedy")), "http://127.0.0.1") as client:
        offer = client.get("/api/about").json()["downloads"][0]
        assert (offer["name"], offer["non_commercial"], offer["here"]) == ("flywire", True, False)
        assert client.post("/api/fetch", json={"brain": "hemibrain"}).status_code == 400
        assert not mirror.names
        assert client.post("/api/fetch", json={"brain": "flywire"}).status_code == 202
        assert finished(client, "fetch")["status"] == "done"
        wait_for(lambda: client.get("/api/state").json()["brain"]["source"] == "flywire")
        about = client.get("/api/about").json()
        assert about["downloads"][0]["here"] and about["circuit_differences"] is None
        assert about["counts"][0] == ["neurons", len(CLASSES), 139_255]
