"""What the page draws of a graph: its cells in 3D with a sample of their edges, its eyes, and a small one's diagram."""

import base64
from functools import lru_cache

import numpy as np

from fruitfly.connectome.cells import LAYERS, Layer
from fruitfly.connectome.graph import TARGET_BITS, TARGET_MASK, BrainSummary, Graph
from fruitfly.connectome.layout import lay_out
from fruitfly.connectome.queries import CellBrief, Index
from fruitfly.limits import MAX_DIAGRAM_CELLS
from fruitfly.records import Record
from fruitfly.server.frames import eye_columns

NOWHERE = -32_768
MAX_DIAGRAM_EDGES = 2_000
_SAMPLED_EDGES = 220  # into each layer

Edge = tuple[int, int, int]
"""Source, target, signed synapses."""


class Node(CellBrief):
    role: str


class Diagram(Record):
    """A small circuit, to be drawn as a graph."""

    input_types: tuple[str, ...]
    cells: list[Node]
    edges: list[Edge]  # the strongest


class GraphView(Record):
    brain: BrainSummary
    layers: tuple[str, ...]
    drawn: int
    estimated: int  # of those, the cells that have no position of their own
    by_layer: bool  # whether none has, so that the picture is a schematic
    has_cord: bool
    positions: str  # base64 of little-endian int16 triples, the longest half-axis 32,000; NOWHERE marks an added cell
    layer: str  # base64 of a byte a cell
    eye_columns: list[tuple[float, float, float]]
    sampled_edges: list[Edge]  # from one layer to a later one
    diagram: Diagram | None


@lru_cache(2)
def encode_graph(index: Index) -> bytes:
    graph = index.graph
    positions, estimated, by_layer = lay_out(graph)
    known = ~np.isnan(positions).any(axis=1)
    packed = np.full(positions.shape, NOWHERE, "<i2")
    low, high = positions[known].min(axis=0), positions[known].max(axis=0)
    packed[known] = (positions[known] - (low + high) / 2) * (64_000 / ((high - low).max() or 1))
    view = GraphView(
        brain=graph.summary,
        layers=LAYERS,
        drawn=int(known.sum()),
        estimated=estimated,
        by_layer=by_layer,
        has_cord=not by_layer and any(name.startswith("vnc_") for name in graph.cells.superclass.trimmed().names),
        positions=base64.b64encode(packed.tobytes()).decode(),
        layer=base64.b64encode(graph.cells.layer.tobytes()).decode(),
        eye_columns=eye_columns(graph).points.astype(float).round(2).tolist(),
        sampled_edges=_sampled_edges(graph, known),
        diagram=_diagram(index),
    )
    return view.model_dump_json().encode()


def _sampled_edges(graph: Graph, placed: np.ndarray) -> list[Edge]:
    """For random cells of each layer, the strongest input from an earlier one. Into the cord, only DNs count."""
    layer, sources, synapses = graph.cells.layer, graph.upstream & TARGET_MASK, graph.upstream >> TARGET_BITS
    rng, edges = np.random.default_rng(0), []
    for into in Layer:
        targets = rng.permutation(np.flatnonzero(placed & (layer == into)))[: 20 * _SAMPLED_EDGES]
        earlier = layer[sources[targets]] == Layer.descending if into is Layer.cord else layer[sources[targets]] < into
        usable = earlier & placed[sources[targets]] & (synapses[targets] != 0)
        rows = np.flatnonzero(usable.any(axis=1))[:_SAMPLED_EDGES]
        chosen = targets[rows], usable[rows].argmax(axis=1)
        edges += np.column_stack([sources[chosen], targets[rows], synapses[chosen]]).tolist()
    return edges


def _diagram(index: Index) -> Diagram | None:
    graph = index.graph
    if not graph.extract or not graph.has_roles or graph.size > MAX_DIAGRAM_CELLS:
        return None
    wiring = graph.matrix().tocoo()
    strongest = np.argsort(-np.abs(wiring.data), kind="stable")[:MAX_DIAGRAM_EDGES]
    return Diagram(
        input_types=graph.extract.input_types,
        cells=[Node(**dict(index.brief(cell)), role=graph.roles[cell]) for cell in range(graph.size)],
        edges=np.column_stack([wiring.row, wiring.col, wiring.data])[strongest].tolist(),
    )
