"""How a frame and the graph travel to clients."""

import base64
import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fruitfly.connectome.anatomy import drawn_positions
from fruitfly.connectome.cells import LAYERS, LEFT
from fruitfly.connectome.graph import BrainSummary, Graph
from fruitfly.connectome.queries import CellBrief, Index
from fruitfly.limits import MAX_DIAGRAM_CELLS
from fruitfly.lines.activity import Activity, Plan
from fruitfly.records import Record
from fruitfly.server.state import State
from fruitfly.tasks.environment import Scene

NOWHERE = -32_768
MAX_DIAGRAM_EDGES = 2_000


class EyeColumns(NamedTuple):
    """Photoreceptors in one column see the same, so a frame carries one brightness a column."""

    points: np.ndarray  # x, y, and 1 for the left eye
    of_receptor: np.ndarray
    receptors: np.ndarray  # in each column


@lru_cache(1)
def eye_columns(graph: Graph) -> EyeColumns:
    where = np.column_stack([graph.eye_xy, graph.cells.side[graph.photoreceptors] == LEFT])
    return EyeColumns(*np.unique(where, axis=0, return_inverse=True, return_counts=True))


@dataclass(frozen=True)
class Frame:
    state: State[Scene, Plan]
    graph: Graph | None = None
    activity: Activity | None = None

    @cached_property
    def json(self) -> bytes:
        return self.state.model_dump_json().encode()

    @cached_property
    def encoded(self) -> bytes:
        """A little-endian uint32 n, then n bytes of JSON state, then what `state.signal` announces.

        Spikes: a byte of brightness for each eye column, then a bit for each cell, lowest bit first.
        Levels: a signed byte for each cell, 127 × h.
        """
        parts, graph, activity = [struct.pack("<I", len(self.json)), self.json], self.graph, self.activity
        if activity and activity.levels is not None:
            parts.append(np.rint(activity.levels * 127).astype(np.int8).tobytes())
        elif activity and graph:
            columns, spikes = eye_columns(graph), np.zeros(graph.size, bool)
            light = np.zeros(len(graph.eye_xy)) if activity.light is None else activity.light
            brightness = np.bincount(columns.of_receptor, light) / columns.receptors
            spikes[[] if activity.fired is None else activity.fired] = True
            parts.append((brightness.clip(0, 1) * 255).astype(np.uint8).tobytes())
            parts.append(np.packbits(spikes, bitorder="little").tobytes())
        return b"".join(parts)


class Node(CellBrief):
    role: str


class Diagram(Record):
    """A small circuit, to be drawn as a graph."""

    input_types: tuple[str, ...]
    cells: list[Node]
    edges: list[tuple[int, int, int]]  # the strongest: source, target, signed synapses


class GraphView(Record):
    brain: BrainSummary
    layers: tuple[str, ...]
    drawn: int
    positions: str  # base64 of little-endian int16 triples, the longest half-axis 32,000; NOWHERE marks none
    layer: str  # base64 of a byte a cell
    eye_columns: list[tuple[float, float, float]]
    diagram: Diagram | None


@lru_cache(2)
def encode_graph(index: Index) -> bytes:
    graph = index.graph
    positions = drawn_positions(graph)
    known = ~np.isnan(positions).any(axis=1)
    packed = np.full(positions.shape, NOWHERE, "<i2")
    if known.any():
        low, high = np.percentile(positions[known][::7], [0, 100], axis=0)
        scaled = (positions[known] - (low + high) / 2) * (64_000 / max((high - low).max(), 1))
        packed[known] = scaled.clip(-32_767, 32_767)
    view = GraphView(
        brain=graph.summary,
        layers=LAYERS,
        drawn=int(known.sum()),
        positions=base64.b64encode(packed.tobytes()).decode(),
        layer=base64.b64encode(graph.cells.layer.tobytes()).decode(),
        eye_columns=eye_columns(graph).points.astype(float).round(2).tolist(),
        diagram=_diagram(index),
    )
    return view.model_dump_json().encode()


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
