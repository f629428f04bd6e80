"""Every cell of any brain has a place in the 3D view."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.connectome.cells import LEFT, RIGHT, Layer
from fruitfly.connectome.circuit import cut
from fruitfly.connectome.layout import lay_out
from fruitfly.connectome.sources.user_tables.build import read_tables
from fruitfly.progress import Progress
from tests import codex
from tests.graphs import random_graph


@pytest.fixture(scope="module")
def graph():
    tables = codex.tables()
    edges = tables.pop("connections")
    return read_tables(list(tables.values()), edges, "codex", Progress()).graph


def with_positions(graph, position):
    return replace(graph, cells=replace(graph.cells, position=position, has_soma=~np.isnan(position[:, 0])))


def test_real_positions_stay_but_for_the_mirror(graph):
    layout, placed = lay_out(graph), graph.cells.has_soma
    assert np.array_equal(layout.positions[placed], graph.cells.position[placed] * [-1, 1, 1])
    assert np.array_equal(np.isnan(layout.positions[:, 0]), graph.cells.added)
    assert layout.estimated == (~placed & ~graph.cells.added).sum() and not layout.by_layer


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_columns_lie_in_order_behind_their_eye(graph, side):
    positions, cells = lay_out(graph).positions, graph.cells
    outward = 1 if side == LEFT else -1
    layers = [(cells.layer == layer) & (cells.side == side) for layer in (Layer.lamina, Layer.lobula, Layer.central)]
    eye = cells.has_soma & (cells.layer == Layer.photoreceptors) & (cells.side == side)
    assert (np.diff([outward * positions[each, 0].mean() for each in (eye, *layers)]) < 0).all()
    assert np.corrcoef(cells.column[layers[0], 1], positions[layers[0], 1])[0, 1] < -0.8  # dorsal is up


def test_a_cell_with_no_column_lies_by_its_partners(graph):
    position = graph.cells.position.copy()
    lacking = graph.cells.type.among("CB0701")
    position[lacking] = np.nan
    positions = lay_out(with_positions(graph, position)).positions
    assert np.allclose(positions[lacking], positions[graph.cells.type.among("LB3")], atol=25_000)


def test_with_no_positions_layers_lie_in_order_and_a_circuit_can_still_be_cut(small):
    bare = with_positions(small, np.full((small.size, 3), np.nan, np.float32))
    layout = lay_out(bare)
    heights = [layout.positions[small.cells.layer == layer, 1].mean() for layer in Layer]
    assert layout.by_layer and (np.diff(heights) > 0).all()
    circuit = cut(bare, 80, "cut", Progress())
    assert circuit.size == 80 and (circuit.roles == "output").sum() == 16


@given(st.integers(0, 10**6), st.sampled_from([0, 0.02, 0.5, 1]), st.sampled_from([0.01, 0.2]))
def test_no_cell_is_left_out(seed, share, density):
    rng, graph = np.random.default_rng(seed), random_graph(seed, density=density)
    position = np.where(rng.random((graph.size, 1)) < share, rng.normal(size=(graph.size, 3)), np.nan)
    assert np.isfinite(lay_out(with_positions(graph, position)).positions).all()
