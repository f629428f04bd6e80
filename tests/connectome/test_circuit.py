import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fruitfly.connectome import circuit, store
from fruitfly.connectome.extract import INPUT_TYPES
from fruitfly.connectome.importing import import_folder
from fruitfly.connectome.rewire import rewire
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from tests import releases


def by_the_rule(graph, types):
    """The published rule for 80 cells, in plain Python on body ids."""
    body, counts = graph.cells.body.tolist(), abs(graph.matrix())
    placed = [k for k in range(graph.size) if graph.cells.has_soma[k]]
    dns = [k for k in placed if graph.cells.superclass[k] == "descending_neuron"]

    def top(cells, scores, count):
        return sorted(cells, key=lambda k: (-scores[k], body[k]))[:count]

    onto_dns = counts[:, dns].sum(axis=1)
    groups = [top([k for k in placed if graph.cells.type[k] == name], onto_dns, 4) for name in types]
    inputs = sum(groups, [])
    outputs = {k for group in groups for k in top(dns, counts[group].sum(axis=0), 2) if counts[group][:, [k]].sum()}
    from_inputs = counts[inputs].sum(axis=0)
    outputs |= set(top(set(dns) - outputs, from_inputs, 16 - len(outputs)))
    bridges = top(
        set(placed) - set(inputs) - outputs, np.minimum(from_inputs, counts[:, list(outputs)].sum(axis=1)), 32
    )
    return [sorted(body[k] for k in cells) for cells in (inputs, bridges, outputs)]


def test_the_bundled_circuit_is_measured_and_credited(circuit80):
    summary = circuit80.summary
    assert (summary.neurons, summary.edges, summary.synapses) == (80, 1_296, 26_029)
    assert summary.measured and summary.extract_of == "MaleCNS v1.0"
    assert "CC BY 4.0" in summary.credit and "Mert Cobanov" in summary.credit
    assert [(circuit80.roles == role).sum() for role in ("input", "bridge", "output")] == [32, 32, 16]
    assert set(circuit80.cells.side[circuit80.cells.type.among("LC4", "DNp01")]) == {0}


def test_a_cut_follows_the_rule_and_keeps_every_edge(small, own_data):
    cut = store.cut_circuit(small, 80, "Cut", Progress())
    roles = [cut.extract.bodies(role) for role in ("input", "bridge", "output")]
    assert roles == by_the_rule(small, cut.extract.input_types)
    in_parent = np.argsort(small.cells.body)[np.sort(small.cells.body).searchsorted(cut.cells.body)]
    assert np.array_equal(cut.matrix().toarray(), small.matrix()[in_parent][:, in_parent].toarray())
    assert not cut.measured and cut.summary.extract_of == "small"

    manifest = json.loads(store.manifest_path("cut").read_text())
    assert (manifest["format"], manifest["parent_fingerprint"], len(manifest["cells"])) == (1, small.fingerprint, 80)
    assert "LC4 with most synapses onto DNs" in manifest["cells"][0]["reason"]
    substituted = [wanted for wanted, used in zip(INPUT_TYPES, manifest["input_types"], strict=True) if wanted != used]
    assert substituted == ["LC15", "LC21"]


@settings(max_examples=8)
@given(st.integers(10, 3_000))
def test_any_size_can_be_cut(small, size):
    cut = circuit.cut(small, size, "cut", Progress())
    assert cut.size == len(cut.extract.cells) == size
    assert {cut.cells.type[cell] for cell in cut.sensory} == set(cut.extract.input_types)
    assert 2 <= (cut.roles == "output").sum() <= 16


def test_600_cells_have_the_published_shape(small):
    cut = circuit.cut(small, 600, "cut", Progress())
    assert [(cut.roles == role).sum() for role in ("input", "output")] == [56, 16]


def test_the_check_against_the_bundled_circuit(circuit80, own_data, tmp_path):
    """On a release that holds the measured circuit among weaker cells, and one stronger cell with no soma."""
    release = releases.around(circuit80)
    found = import_folder(releases.write(tmp_path / "same", release), "same", Progress()).graph
    assert found.size > 80 and circuit.differences_from_bundled(found, Progress()) == []
    release["weights"]["weight"][0] += 1
    found = import_folder(releases.write(tmp_path / "other", release), "other", Progress()).graph
    assert circuit.differences_from_bundled(found, Progress()) == ["edges: 1 of 1,296 missing, 1 extra"]


@pytest.mark.parametrize(
    ("brain", "size", "name", "cause"),
    [
        ("circuit80", 81, "x", "has 80 to choose from"),
        ("tiny", 10, "x", "cannot be cut"),
        ("small", 80, "circuit80", "built-in"),
        ("small", 80, "tiny", "--replace"),
        ("circuit80", 40, "malecns", "official files"),
    ],
)
def test_a_cut_that_cannot_be_made_names_its_cause(brain, size, name, cause, own_data):
    with pytest.raises(FruitFlyError, match=cause):
        store.cut_circuit(store.load_brain(brain), size, name, Progress())
    assert store.brain_names() == ["circuit80", "small", "standin", "tiny"]


@settings(max_examples=5)
@given(st.integers(0, 1_000))
def test_rewiring_a_circuit_keeps_every_degree_and_sign(circuit80, seed):
    def census(graph):
        order = np.argsort(graph.cells.body)
        signed = (abs(graph.matrix().toarray()) * graph.cells.certain_sign[:, None])[np.ix_(order, order)]
        return signed, [(signed != 0).sum(axis=1), np.sort(signed, axis=0), graph.roles[order]]

    rewired = rewire(circuit80, seed, Progress())
    (before, kept), (after, still) = census(circuit80), census(rewired)
    np.testing.assert_equal(kept, still)
    assert (before == after)[before != 0].mean() < 0.25 and not rewired.measured
