"""How a frame travels to clients."""

import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fruitfly.connectome.cells import LEFT
from fruitfly.connectome.graph import Graph
from fruitfly.lines.activity import Activity, Plan
from fruitfly.server.state import State
from fruitfly.tasks.environment import Scene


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
            columns = eye_columns(graph)
            light = np.zeros(len(graph.eye_xy)) if activity.light is None else activity.light
            brightness = np.bincount(columns.of_receptor, light) / columns.receptors
            parts.append((brightness.clip(0, 1) * 255).astype(np.uint8).tobytes())
            parts.append(spike_bits(graph, activity.fired))
        return b"".join(parts)


def spike_bits(graph: Graph, fired: np.ndarray | None) -> bytes:
    spikes = np.zeros(graph.size, bool)
    spikes[[] if fired is None else fired] = True
    return np.packbits(spikes, bitorder="little").tobytes()
