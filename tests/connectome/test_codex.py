"""A folder of Codex's files becomes the brain that a fly scientist would expect."""

import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fruitfly
from fruitfly.cli.main import main
from fruitfly.connectome import store
from fruitfly.connectome.cells import LEFT, Layer
from fruitfly.connectome.importing import import_folder, import_tables
from fruitfly.connectome.queries import Index
from fruitfly.connectome.sources.user_tables.build import read_tables
from fruitfly.errors import FruitFlyError
from fruitfly.eye.filling import RECEPTORS_A_COLUMN, fill_eye
from fruitfly.eye.lattice import hex_to_xy
from fruitfly.progress import Progress
from tests import codex

TABLES = codex.tables()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FRUITFLY_DATA", str(tmp_path / "data"))
    return codex.write(tmp_path / "codex")


@pytest.fixture
def brain(folder):
    import_folder(folder, "mine", Progress())
    return fruitfly.load_brain("mine")


def types_of(brain, name):
    return set(brain.cells(name)["type"].to_pylist())


def test_the_folder_gives_what_its_tables_do_in_any_order_and_unpacked(folder, brain):
    cells = sorted(set(folder.iterdir()) - {folder / "connections.csv.gz"})
    for order in (cells, cells[::-1]):
        spelled = import_tables(order, folder / "connections.csv.gz", "mine", Progress()).graph
        assert spelled.fingerprint == brain.graph.fingerprint
    (folder / "neurons.csv").write_bytes(gzip.decompress((folder / "neurons.csv.gz").read_bytes()))
    (folder / "neurons.csv.gz").unlink()
    assert import_folder(folder, "unpacked", Progress()).graph.fingerprint == brain.graph.fingerprint


def test_files_that_are_not_flywires_are_not_called_measured(brain):
    assert not brain.measured and brain.credit is None
    assert store.resolve_brain(None) == "standin"


def test_a_folder_says_what_it_lacks(folder, capsys):
    (folder / "classification.csv.gz").unlink()
    assert main(["import", str(folder), "--name", "mine"]) == 1
    assert "lacks classification.csv.gz" in capsys.readouterr().err
    with pytest.raises(FruitFlyError, match="MaleCNS's files.*Codex's"):
        import_folder(folder.parent, "mine", Progress())


def test_photoreceptors_inhibit_and_a_blank_transmitter_is_its_types(brain):
    assert set(brain.cells("R1-6")["transmitter"].to_pylist()) == {"histamine"}
    assert set(brain.cells("L1")["transmitter"].to_pylist()) == {"glutamate"}
    assert max(brain.edges("R1-6, L1")["synapses"].to_pylist()) < 0 < min(brain.edges("L2")["synapses"].to_pylist())


def test_a_sign_that_the_user_gives_a_photoreceptor_holds():
    cells = {"id": [1, 2], "type": ["R7", "Dm8"], "sign": [1, -1]}
    graph = read_tables([cells], {"pre": [1], "post": [2], "weight": [5]}, "own", Progress()).graph
    assert graph.matrix().sum() == 5


def test_photoreceptors_look_where_their_lamina_column_does_and_x_and_y_are_no_position(brain):
    graph, columns = brain.graph, TABLES["column_assignment"].set_index("root_id")
    strongest = graph.matrix(graph.photoreceptors).argmin(axis=1)
    hexes = columns.loc[graph.cells.body[strongest], ["p", "q"]].to_numpy() + [19, 20]
    assert np.allclose(graph.eye_xy, hex_to_xy(hexes))
    assert set(brain.cells("L1")["x"].to_pylist()) == {None}
    assert not any("position" in note for note in brain.notes)


@pytest.mark.parametrize(
    ("name", "types"),
    [
        ("sugar/water", {"LB3"}),
        ("Sugar", {"LB3"}),
        ("bitter", {"LB1"}),
        ("MDN", {"DNp50"}),
        ("MN9", {"CB0701"}),
        ("giant fibre", {"DNp01"}),
        ("Giant Fiber left", {"DNp01"}),
        ("giant_fiber", {"DNp01"}),
        ("T4", {"T4a", "T4b"}),
        ("T4a", {"T4a"}),  # and not the cell that merely has it among its other names
        ("HS", {"HSN", "HSE"}),
        ("HS R, giant fibre, MN9", {"HSN", "HSE", "DNp01", "CB0701"}),
        ("R1-R6", {"R1-6"}),
    ],
)
def test_names_select_what_people_mean(brain, name, types):
    assert types_of(brain, name) == types


def test_known_names_work_on_other_brains_and_name_nothing_that_is_not_there(small, circuit80):
    assert types_of(fruitfly.Brain(small), "T4") == {"T4a", "T4b", "T4c", "T4d"}
    assert types_of(fruitfly.Brain(circuit80), "giant fibre") == {"DNp01"}
    with pytest.raises(FruitFlyError, match="No type, class or layer is called 'mn9'"):
        fruitfly.Brain(circuit80).cells("MN9")


def test_every_lamina_cell_of_a_blind_patch_gets_full_input(brain):
    graph = brain.graph
    lamina = graph.cells.layer == Layer.lamina
    assert set(graph.inputs[lamina]) == {3 * codex.SYNAPSES_A_RECEPTOR}
    blind_columns = sum(codex.is_blind("left", p) for p, _ in codex.COLUMNS)
    assert graph.summary.added_receptors == RECEPTORS_A_COLUMN * blind_columns
    assert set(graph.cells.side[graph.cells.added]) == {LEFT}
    assert (graph.traced_inputs[lamina] == 0).sum() == 2 * blind_columns


def test_added_photoreceptors_are_in_no_answer_about_wiring(brain):
    summary, edges = brain.graph.summary, TABLES["connections"]
    assert len(brain) == summary.neurons == len(brain.cells()) == len(TABLES["neurons"])
    assert (summary.edges, summary.synapses) == (len(edges), edges.syn_count.sum())
    for wiring in (brain, brain.rewired()):
        assert min(wiring.edges()["pre"].to_pylist()) > 0
        assert np.abs(wiring.edges()["synapses"]).sum() == summary.synapses
    traced = summary.layers["photoreceptors"]
    assert len(brain.cells("photoreceptors")) == Index(brain.graph).search("r1").total == traced
    in_patch = int(np.argmax((brain.graph.traced_inputs == 0) & (brain.graph.cells.layer == Layer.lamina)))
    described = Index(brain.graph).describe(in_patch)
    assert (described.synapses_in, described.upstream) == (0, [])
    fired = brain.activate("photoreceptors", trials=1, seconds=0.2).rates["body"].to_pylist()
    assert len(fired) == traced and min(fired) > 0


def test_a_lesion_of_the_photoreceptors_takes_the_added_ones_too(brain):
    simulation = brain.simulate("glance-spikes")
    pictures = np.random.default_rng(0).random((8, 6, 6))
    assert np.ptp(simulation.glance(left=pictures).astype(int), axis=0).any()
    simulation.show(pictures[0])
    assert min(simulation.run(0.1).spikes["body"].to_pylist()) > 0
    simulation.silence("R1-6 L")
    assert not np.ptp(simulation.glance(left=pictures).astype(int), axis=0).any()
    assert np.array_equal(Index(brain.graph).select("photoreceptors"), brain.graph.sensory)


@given(st.integers(0, 10**6))
def test_filling_tops_up_to_the_upper_quartile_and_stays_within_a_column(seed):
    rng = np.random.default_rng(seed)
    received = rng.integers(0, 300, 60) * (rng.random(60) < 0.7)
    column_of, types = np.tile(np.arange(30), 2), np.split(np.arange(60), 2)
    synapses, beside = fill_eye(received, types, column_of)
    receptor, cell = synapses.nonzero()
    assert np.array_equal(column_of[beside[receptor]], column_of[cell])
    assert np.bincount(column_of[beside]).max() <= RECEPTORS_A_COLUMN
    for cells in types:
        full, now = np.quantile(received[cells], 0.75), (received + synapses.sum(axis=0))[cells]
        assert (now >= full * (1 - 0.5 / RECEPTORS_A_COLUMN) - 1).all()
        assert (now <= np.maximum(received[cells], full)).all()
