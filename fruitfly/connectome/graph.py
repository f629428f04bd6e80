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
MAX_CELLS = 250_000
MAX_SYNAPSES = (1 << (31 - TARGET_BITS)) - 1
STRONGEST = 12
FAR = 3
SLOT_SYNAPSES = np.iinfo(np.int16).max
CACHE_LINE = 16  # edges in a cache line


@dataclass(frozen=True, eq=False)
class Graph:
    """Photoreceptors come first and descending neurons (DNs) last. All arrays are read-only.

    An edge ends in a slot, whose synapses add up within 16 bits. A cell has one slot; a hub has several.
    """

    name: str
    source: str  # "generated", "imported", "official" or "rewired"
    fingerprint: str
    cells: Cells
    starts: np.ndarray  # cell i's row is edges[starts[i] : starts[i + 1]]: by slot, padded to whole cache lines
    edges: np.ndarray  # int32: signed synapse count << TARGET_BITS | slot; padding is 0 synapses into a spare slot
    degrees: np.ndarray  # edges in each row, without padding
    slots: np.ndarray  # cell i has the slots from slots[i] to slots[i + 1]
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
        edges = edges[edges >> TARGET_BITS != 0]
        rows = np.append(0, np.cumsum(self.degrees[first:stop])).astype(np.int32)
        parts = edges >> TARGET_BITS, self._owners[edges & TARGET_MASK], rows
        return sparse.csr_array(parts, (stop - first, self.size))

    @cached_property
    def _owners(self) -> np.ndarray:
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.slots))

    @cached_property
    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "source": self.source,
            "measured": self.measured,
            "fingerprint": self.fingerprint,
            "neurons": self.size,
            "edges": int(self.degrees.sum()),
            "synapses": int(self.inputs.sum()),
            "layers": dict(zip(LAYERS, self.layer_sizes.tolist(), strict=True)),
            "placed_by": dict(zip(TIERS, np.bincount(self.eye_tier, minlength=len(TIERS)).tolist(), strict=True)),
        }


def assemble(
    name: str, source: str, cells: Cells, synapses: sparse.csr_array, eye_xy: np.ndarray, eye_tier: np.ndarray
) -> Graph:
    """`synapses` holds positive int32 counts, source × target, each pair once. Eye arrays are by photoreceptor."""
    if len(cells.body) > MAX_CELLS:
        raise FruitFlyError(f"The graph has {len(cells.body):,} neurons; the limit is {MAX_CELLS:,}.")
    if synapses.data.max(initial=0) > MAX_SYNAPSES:
        raise FruitFlyError(f"An edge has {synapses.data.max():,} synapses; the limit is {MAX_SYNAPSES:,}.")
    reached = cells.layer == Layer.descending
    hops = np.where(reached, 0, FAR).astype(np.uint8)
    for step in range(1, FAR):
        hops[(synapses @ (hops < step).astype(np.int32) > 0) & (hops == FAR)] = step

    inputs = np.ones(len(hops), np.int32) @ synapses
    order = _order(cells, hops, inputs > SLOT_SYNAPSES)
    cells, is_receptor = cells.take(order), cells.layer == Layer.photoreceptors
    on_eye = (np.cumsum(is_receptor) - 1)[order[: is_receptor.sum()]]
    synapses = synapses[order]
    synapses.indices = np.argsort(order).astype(np.int32)[synapses.indices]
    incoming = synapses.tocsc()
    del synapses
    sign = cells.sign
    upstream = _strongest_inputs(incoming, sign)
    slots, borders = _slots(incoming, inputs[order])
    outgoing = sparse.csc_array((incoming.data, incoming.indices, borders), (len(sign), slots[-1])).tocsr()
    del incoming
    starts, edges, degrees = _packed(outgoing, sign)
    eye_xy, eye_tier = eye_xy[on_eye].astype(np.float32), eye_tier[on_eye]
    fingerprint = digest(starts, edges, slots, cells.body, cells.layer, cells.side, eye_xy)
    by_cell = inputs[order], hops[order], upstream
    return Graph(name, source, fingerprint, cells, starts, edges, degrees, slots, *by_cell, eye_xy, eye_tier)


def _slots(incoming: sparse.csc_array, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's first slot, and where each slot's edges begin in `incoming`."""
    counts, borders = np.ones(len(inputs), np.int32), [incoming.indptr]
    for hub in np.flatnonzero(inputs > SLOT_SYNAPSES):
        first, stop = incoming.indptr[hub : hub + 2]
        part = np.cumsum(incoming.data[first:stop]) // (SLOT_SYNAPSES - MAX_SYNAPSES)
        borders.append(first + 1 + np.flatnonzero(np.diff(part)))
        counts[hub] += len(borders[-1])
    if counts.sum() > TARGET_MASK:
        raise FruitFlyError(f"The graph has too many synapses ({inputs.sum():,}) for the engine.")
    return np.append(0, np.cumsum(counts)).astype(np.int32), np.sort(np.concatenate(borders)).astype(np.int32)


def _packed(outgoing: sparse.csr_array, sign: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    degrees, real = np.diff(outgoing.indptr).astype(np.int32), outgoing.data
    real *= np.repeat(sign.astype(np.int8), degrees)
    real <<= TARGET_BITS
    real |= outgoing.indices
    lengths = np.column_stack([degrees, -degrees % CACHE_LINE])
    edges = np.full(lengths.sum(), outgoing.shape[1], np.int32)
    edges[np.repeat(np.tile([True, False], len(degrees)), lengths.ravel())] = real
    return np.append(0, np.cumsum(lengths.sum(axis=1))).astype(np.int32), edges, degrees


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
