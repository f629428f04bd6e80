"""Lays cells and synapse counts out as a `Graph`. A brain's fingerprint covers this layout, so it must not change."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy import sparse

from fruitfly.connectome.cells import Cells, Labels, Layer, layers_of
from fruitfly.connectome.extract import Extract
from fruitfly.connectome.graph import CACHE_LINE, FAR, MAX_SYNAPSES, STRONGEST, TARGET_BITS, TARGET_MASK, Graph, Source
from fruitfly.errors import FruitFlyError
from fruitfly.eye.placement import TIERS
from fruitfly.limits import MAX_CELLS
from fruitfly.storage import digest

SLOT_SYNAPSES = np.iinfo(np.int16).max
_PARTS = 256
_NO_EYE_XY, _NO_EYE_TIER = np.empty((0, 2)), np.empty(0, np.uint8)


def assemble(
    name: str,
    source: Source,
    cells: Cells,
    synapses: sparse.csr_array | sparse.csc_array,
    eye_xy: np.ndarray = _NO_EYE_XY,
    eye_tier: np.ndarray = _NO_EYE_TIER,
    extract: Extract | None = None,
) -> Graph:
    """`synapses` holds positive int32 counts, source × target, each pair once. Eye arrays are by photoreceptor."""
    if len(cells.body) > MAX_CELLS:
        raise FruitFlyError(f"The graph has {len(cells.body):,} neurons; the limit is {MAX_CELLS:,}.")
    if synapses.data.max(initial=0) > MAX_SYNAPSES:
        raise FruitFlyError(f"An edge has {synapses.data.max():,} synapses; the limit is {MAX_SYNAPSES:,}.")
    hops = _hops(cells.layer, synapses.dot)
    inputs = np.ones(len(hops), np.int32) @ synapses
    order = _order(cells, hops, inputs > SLOT_SYNAPSES)
    cells, is_receptor = cells.take(order), cells.layer == Layer.photoreceptors
    on_eye = (np.cumsum(is_receptor) - 1)[order[: is_receptor.sum()]]
    synapses = synapses.tocsc()  # each of these steps lets go of the copy before it, to keep the peak of memory low
    incoming = synapses[:, order]
    del synapses
    new_index = np.argsort(order).astype(np.int32)
    for part in np.array_split(incoming.indices, _PARTS):
        part[:] = new_index[part]
    sign = cells.sign
    upstream = _strongest_inputs(incoming, sign, cells.added)
    slots, borders = _slots(incoming, inputs[order])
    outgoing = sparse.csc_array((incoming.data, incoming.indices, borders), (len(sign), slots[-1])).tocsr()
    del incoming
    starts, edges, degrees = _packed(outgoing, sign)
    eye_xy, eye_tier = eye_xy[on_eye].astype(np.float32), eye_tier[on_eye]
    fingerprint = digest(starts, edges, slots, cells.body, cells.layer, cells.side, eye_xy)
    if extract:  # roles and transmitters decide what rate units do
        roles = {str(member.body): member.role for member in extract.cells}
        transmitters = [cells.transmitter[cell] for cell in range(len(sign))]
        fingerprint = digest(fingerprint, roles, extract.input_types, transmitters)
    if cells.outside_inputs is not None:
        fingerprint = digest(fingerprint, cells.outside_inputs)
    by_cell = inputs[order], hops[order], upstream
    return Graph(name, source, fingerprint, cells, starts, edges, degrees, slots, *by_cell, eye_xy, eye_tier, extract)


def is_consistent(graph: Graph) -> bool:
    """For a whole brain's file that has no checksum: whether its arrays match its fingerprint, and each other."""
    cells = graph.cells
    if graph.fingerprint != digest(
        graph.starts, graph.edges, graph.slots, cells.body, cells.layer, cells.side, graph.eye_xy
    ):
        return False
    labels = (cells.type, cells.superclass, cells.cell_class, cells.transmitter, Labels(graph.eye_tier, TIERS))
    return bool(
        all(np.isin(each.codes, range(len(each.names))).all() for each in labels)
        and np.array_equal(layers_of(cells.superclass, cells.type), cells.layer)
        and (graph.upstream & TARGET_MASK).max() < graph.size
        and np.array_equal(graph.degrees + -graph.degrees % CACHE_LINE, np.diff(graph.starts))
        and np.array_equal(graph.inputs, sum(np.abs(block).sum(axis=0) for _, block in graph.blocks()))
        and np.array_equal(graph.hops, _hops(cells.layer, graph.synapses_onto))
    )


def _hops(layer: np.ndarray, synapses_onto: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    hops = np.where(layer == Layer.descending, 0, FAR).astype(np.uint8)
    for step in range(1, FAR):
        hops[(synapses_onto(hops < step) > 0) & (hops == FAR)] = step
    return hops


def _slots(incoming: sparse.csc_array, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's first slot, and where each slot's edges begin in `incoming`. It sorts a hub's edges there."""
    counts, borders = np.ones(len(inputs), np.int32), [incoming.indptr]
    for hub in np.flatnonzero(inputs > SLOT_SYNAPSES):
        first, stop = incoming.indptr[hub : hub + 2]
        by_source = first + np.argsort(incoming.indices[first:stop])
        incoming.indices[first:stop], incoming.data[first:stop] = incoming.indices[by_source], incoming.data[by_source]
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


def _strongest_inputs(incoming: sparse.csc_array, sign: np.ndarray, added: np.ndarray) -> np.ndarray:
    packed = incoming.data << TARGET_BITS
    packed |= incoming.indices
    if added.any():
        packed[added[incoming.indices]] = 0
    top = np.zeros((len(sign), STRONGEST), np.int32)
    for row, (first, stop) in zip(top, pairwise(incoming.indptr.tolist()), strict=True):
        inputs = packed[first:stop]
        inputs.sort()
        row[: len(inputs)] = inputs[: -STRONGEST - 1 : -1]
    sources = top & TARGET_MASK
    return (top >> TARGET_BITS) * sign[sources] << TARGET_BITS | sources
