"""The graph as the kernels want it, and how one is assembled from cells and synapse counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from fruitfly.connectome.cells import LAYERS, Cells, Layer
from fruitfly.errors import FruitFlyError
from fruitfly.eye.placement import TIERS
from fruitfly.storage import digest

TARGET_BITS = 18
TARGET_MASK = (1 << TARGET_BITS) - 1
MAX_CELLS = 1 << TARGET_BITS
MAX_SYNAPSES = (1 << (31 - TARGET_BITS)) - 1
STRONGEST = 12
FAR = 3
HUB_SYNAPSES = np.iinfo(np.int16).max


@dataclass(frozen=True, eq=False)
class Graph:
    """Photoreceptors come first. Last come the hubs, whose input could overflow 16 bits, then the
    descending neurons (DNs). All arrays are read-only."""

    name: str
    source: str  # "generated", "imported", "official" or "rewired"
    fingerprint: str
    cells: Cells
    starts: np.ndarray  # cell i's outgoing edges are edges[starts[i] : starts[i + 1]], by target
    edges: np.ndarray  # int32: signed synapse count << TARGET_BITS | target
    inputs: np.ndarray  # synapses onto each cell
    hops: np.ndarray  # synapses from each cell to the nearest DN; FAR stands for that or more
    upstream: np.ndarray  # (n, STRONGEST) strongest incoming edges, packed with their source; 0 pads
    eye_xy: np.ndarray  # (photoreceptors, 2)
    eye_tier: np.ndarray  # index into TIERS

    def __post_init__(self) -> None:
        for value in (*vars(self).values(), *vars(self.cells).values()):
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def size(self) -> int:
        return len(self.hops)

    @property
    def measured(self) -> bool:
        return self.source == "official"

    @cached_property
    def layer_sizes(self) -> np.ndarray:
        return np.bincount(self.cells.layer, minlength=len(LAYERS))

    @property
    def photoreceptors(self) -> slice:
        return slice(0, len(self.eye_xy))

    @property
    def descending(self) -> slice:
        return slice(self.size - int(self.layer_sizes[Layer.descending]), self.size)

    @cached_property
    def _stretches(self) -> tuple[np.ndarray, np.ndarray]:
        """The bounds of each run of cells in one layer, and what a spike in it adds to each layer's rate."""
        firsts = np.flatnonzero(np.diff(self.cells.layer, prepend=-1))
        worth = np.eye(len(LAYERS))[self.cells.layer[firsts]] / np.maximum(self.layer_sizes, 1)
        return np.append(firsts, self.size).astype(np.int32), worth

    def rates(self, fired: np.ndarray) -> np.ndarray:
        """Spikes per cell in each layer, from the ascending indices of the cells that fired."""
        bounds, worth = self._stretches
        before = fired.searchsorted(bounds)
        return (before[1:] - before[:-1]) @ worth

    def matrix(self, sources: slice = slice(None)) -> sparse.csr_array:
        """Signed synapse counts, source × target."""
        first, stop, _ = sources.indices(self.size)
        starts = self.starts[first : stop + 1]
        edges = self.edges[starts[0] : starts[-1]]
        return sparse.csr_array(
            (edges >> TARGET_BITS, edges & TARGET_MASK, starts - starts[0]), (stop - first, self.size)
        )

    @cached_property
    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "source": self.source,
            "measured": self.measured,
            "fingerprint": self.fingerprint,
            "neurons": self.size,
            "edges": len(self.edges),
            "synapses": int(self.inputs.sum()),
            "layers": dict(zip(LAYERS, self.layer_sizes.tolist(), strict=True)),
            "placed_by": dict(zip(TIERS, np.bincount(self.eye_tier, minlength=len(TIERS)).tolist(), strict=True)),
        }


def assemble(
    name: str, source: str, cells: Cells, synapses: sparse.csr_array, eye_xy: np.ndarray, eye_tier: np.ndarray
) -> Graph:
    """`synapses` holds unsigned int32 counts, source × target. The eye arrays follow the photoreceptors' order."""
    if len(cells.body) > MAX_CELLS:
        raise FruitFlyError(f"The graph has {len(cells.body):,} neurons; the limit is {MAX_CELLS:,}.")
    if synapses.data.max(initial=0) > MAX_SYNAPSES:
        raise FruitFlyError(f"An edge has {synapses.data.max():,} synapses; the limit is {MAX_SYNAPSES:,}.")
    reached = cells.layer == Layer.descending
    hops = np.where(reached, 0, FAR).astype(np.uint8)
    for step in range(1, FAR):
        hops[(synapses @ (hops < step).astype(np.int32) > 0) & (hops == FAR)] = step

    inputs = np.ones(len(hops), np.int32) @ synapses
    order = _order(cells, hops, inputs > HUB_SYNAPSES)
    cells, is_receptor = cells.take(order), cells.layer == Layer.photoreceptors
    on_eye = (np.cumsum(is_receptor) - 1)[order[: is_receptor.sum()]]
    synapses = synapses[order]
    synapses.indices = np.argsort(order).astype(np.int32)[synapses.indices]
    incoming = synapses.tocsc()
    del synapses
    sign = cells.sign
    upstream = _strongest_inputs(incoming, sign)
    outgoing = incoming.tocsr()
    del incoming
    starts, edges = outgoing.indptr.astype(np.int32), outgoing.data
    edges *= np.repeat(sign.astype(np.int8), np.diff(starts))
    edges <<= TARGET_BITS
    edges |= outgoing.indices
    eye_xy, eye_tier = eye_xy[on_eye].astype(np.float32), eye_tier[on_eye]
    fingerprint = digest(starts, edges, cells.body, cells.layer, cells.side, eye_xy)
    return Graph(
        name, source, fingerprint, cells, starts, edges, inputs[order], hops[order], upstream, eye_xy, eye_tier
    )


def _order(cells: Cells, hops: np.ndarray, hub: np.ndarray) -> np.ndarray:
    """Keeps a cell's targets close together in memory, and cells that touch no DN apart from those that do."""
    layer = cells.layer
    region = np.where(layer == Layer.cord, 3, np.where((layer <= Layer.lobula) & (hops > 1), 1, 2))
    region[hub] = 4
    region[layer == Layer.photoreceptors] = 0
    region[layer == Layer.descending] = 5
    return np.lexsort((cells.body, cells.type.codes, layer, cells.side, region))


def _strongest_inputs(incoming: sparse.csc_array, sign: np.ndarray) -> np.ndarray:
    packed = incoming.data << TARGET_BITS
    packed |= incoming.indices
    top = np.zeros((len(sign), STRONGEST), np.int32)
    for row, inputs in zip(top, np.split(packed, incoming.indptr[1:-1]), strict=True):
        inputs.sort()
        row[: len(inputs)] = inputs[: -STRONGEST - 1 : -1]
    sources = top & TARGET_MASK
    return (top >> TARGET_BITS) * sign[sources] << TARGET_BITS | sources
