import numpy as np
import pyarrow as pa
import pytest

from fruitfly.connectome import store
from fruitfly.connectome.cells import LAYERS, SIDES
from fruitfly.connectome.importing import import_folder
from fruitfly.connectome.sources import official
from fruitfly.connectome.sources.release import read_release
from fruitfly.errors import FruitFlyError
from fruitfly.eye.lattice import hex_to_xy
from fruitfly.progress import Progress
from tests import releases

DN = 1_571_863_634


def read(folder, change):
    release = releases.tiny()
    change(release)
    return read_release(releases.write(folder, release), "t", Progress())


def test_cells_and_edges(tiny):
    at = {body: k for k, body in enumerate(tiny.cells.body.tolist())}
    assert (tiny.size, tiny.summary.edges, tiny.summary.synapses, tiny.measured) == (15, 13, 177, False)
    layers = {6: "medulla", 10: "lamina", 12: "medulla", 13: "lobula", 14: "projection", DN: "descending"}
    layers |= {1: "photoreceptors", 21: "central", 22: "central", 23: "cord"}
    assert {body: LAYERS[tiny.cells.layer[at[body]]] for body in layers} == layers
    assert [SIDES[tiny.cells.side[at[body]]] for body in (1, 10, 13, 21, 22, 3)] == ["R", "L", "R", "M", "", "R"]
    pairs = [(2, 10), (10, 12), (14, DN), (13, 14), (DN, 23), (22, 22)]
    assert [tiny.matrix()[at[a], at[b]] for a, b in pairs] == [-30, -5, -4, 8, 2, 1]
    assert tiny.cells.position[[at[12], at[13]]].tolist() == [[12, 2, 3], [7, 8, 9]]
    assert np.isnan(tiny.cells.position[at[1]]).all()


def test_the_placement_chain(tiny):
    placed = {
        int(body): (tier, xy) for body, tier, xy in zip(tiny.cells.body, tiny.eye_tier, tiny.eye_xy, strict=False)
    }
    for body, tier, column in [(1, 0, (10, 6)), (2, 1, (15, 17)), (3, 2, (20, 18)), (5, 2, (15, 17))]:
        assert placed[body][0] == tier
        assert placed[body][1] == pytest.approx(hex_to_xy(np.array(column)))
    assert list(tiny.summary.placed_by.values()) == [1, 1, 2, 1]


def test_hex_neighbours_are_one_apart():
    assert np.hypot(*hex_to_xy(np.array([[1, 0], [0, 1], [1, 1], [1, -1]])).T) == pytest.approx([1, 1, 1, 3**0.5])


def recast(table, column, make):
    return lambda release: release[table].update({column: make(release[table][column])})


def resave(make):
    return lambda release: release.update(columns=make(release["columns"]))


VARIATIONS = {
    "capitals": recast("transmitters", "consensus_nt", lambda names: [f" {name.upper()} " for name in names]),
    "dictionary": recast("annotations", "superclass", lambda names: pa.array(names).dictionary_encode()),
    "large string": recast("annotations", "type", lambda names: pa.array(names, pa.large_string())),
    "uint64 ids": recast("annotations", "bodyId", lambda ids: pa.array(ids, pa.uint64())),
    "int32 ids": recast("weights", "body_pre", lambda ids: pa.array(ids, pa.int32())),
    "int16 weights": recast("weights", "weight", lambda weights: pa.array(weights, pa.int16())),
    "float weights": recast("weights", "weight", lambda weights: pa.array(weights, pa.float32())),
    "extra column": lambda release: release["weights"].update(roi=["x"] * 15),
    "title and gaps": resave(lambda rows: [["Optic columns"], [], rows[0], [], *rows[1:], [None, "total"]]),
    "text cells": resave(lambda rows: [[f" {cell} ".upper() for cell in row] for row in rows]),
    "moved columns": resave(lambda rows: [[None, *row[::-1]] for row in rows]),
}


@pytest.mark.parametrize("name", VARIATIONS)
def test_ordinary_variation_loads_the_same(name, tiny, tmp_path):
    assert read(tmp_path, VARIATIONS[name]).fingerprint == tiny.fingerprint


def test_only_three_annotation_columns_are_needed(tmp_path):
    def strip(release):
        release["annotations"] = {key: release["annotations"][key] for key in ("bodyId", "superclass", "type")}

    assert read(tmp_path, strip).summary.edges == 13


FAULTS = {
    "lacks the column 'weight'": lambda release: release["weights"].pop("weight"),
    "lacks the column 'body'": lambda release: release["transmitters"].pop("body"),
    "no descending": recast("annotations", "superclass", lambda names: [n and n.replace("desc", "x") for n in names]),
    "no photoreceptors": recast("annotations", "type", lambda names: [n and n.replace("R", "Q") for n in names]),
    "repeats the body id 2": recast("annotations", "bodyId", lambda ids: [2, *ids[1:]]),
    "null in the column 'weight'": recast("weights", "weight", lambda weights: [None, *weights[1:]]),
    "negative weight: -3": recast("weights", "weight", lambda weights: [-3, *weights[1:]]),
    "the limit is": recast("weights", "weight", lambda weights: [2**33, *weights[1:]]),
    "wrong kind of values": recast("weights", "weight", lambda weights: [1.5, *weights[1:]]),
    "no edge between": recast("weights", "body_pre", lambda ids: [777] * len(ids)),
    "no sheet with rows": resave(lambda rows: rows[1:]),
    "not a column name": resave(lambda rows: [*rows, ["ME_L_01", 11, -99, "", -99]]),
    "not a body id": resave(lambda rows: [*rows, ["ME_L_col_01_01", "1.2e5", -99, "", -99]]),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_release_is_refused_with_its_cause(message, tmp_path):
    with pytest.raises(FruitFlyError, match=message):
        read(tmp_path, FAULTS[message])


@pytest.mark.parametrize("file", official.FILES, ids=lambda file: file.name[:12])
def test_a_cut_or_missing_file_is_named_and_the_old_brain_stays(file, own_data, tiny, tmp_path):
    path = releases.write(tmp_path / "release", releases.tiny()) / file.name
    for damage in (lambda: path.write_bytes(path.read_bytes()[:-40]), path.unlink):
        damage()
        with pytest.raises(FruitFlyError, match=file.name):
            import_folder(path.parent, "tiny", Progress(), replace=True)
    assert store.load_brain("tiny").fingerprint == tiny.fingerprint


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "a\\b", "", "..", "nul", "x" * 65, "standin", "circuit80", "MaleCNS", "small"]
)
def test_names_that_an_import_may_not_take(name, own_data, tmp_path):
    with pytest.raises(FruitFlyError, match="name"):
        import_folder(releases.write(tmp_path / "release", releases.tiny()), name, Progress())
    assert store.brain_names() == ["circuit80", "small", "standin", "tiny"]


def test_a_damaged_cache_is_reported(own_data):
    path = own_data / "brains" / "tiny.graph"
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(FruitFlyError, match="import it"):
        store.load_brain(" Tiny ")
