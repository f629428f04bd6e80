"""The null model: the same cells, wired at random."""

import numpy as np
from scipy import sparse

from fruitfly.connectome.graph import TARGET_BITS, Graph, assemble
from fruitfly.progress import Progress

_REPAIRS = 40


def rewire(graph: Graph, seed: int, progress: Progress) -> Graph:
    """Shuffles the sources of all edges that share a sign, a source superclass and a target superclass.

    Every cell keeps its number of edges in and out, and each incoming edge its synapse count and sign.
    A pair drawn twice is drawn again; if it still is after many tries, the two edges merge.
    """
    rng, cells = np.random.default_rng(seed), graph.cells
    wiring = graph.matrix().tocoo()
    sources, targets, codes = wiring.row, wiring.col, cells.superclass.codes
    kinds = len(cells.superclass.names)
    group = (codes * 2 + (cells.sign < 0))[sources] * kinds + codes[targets]
    order = np.argsort(group.astype(np.min_scalar_type(2 * kinds**2)), kind="stable")
    ends = np.unique(np.cumsum(np.bincount(group)))
    del group
    for members, end in zip(np.split(order, ends[:-1]), ends.tolist(), strict=True):
        progress.report("rewiring", (end - len(members)) / len(order))
        sources[members] = _shuffled(sources[members], targets[members], rng, progress)
    synapses = sparse.csr_array((np.abs(wiring.data), (sources, targets)), wiring.shape)
    del wiring, order, sources, targets
    return assemble(f"{graph.name}-rewired", "rewired", cells, synapses, graph.eye_xy, graph.eye_tier)


def _shuffled(sources: np.ndarray, targets: np.ndarray, rng: np.random.Generator, progress: Progress) -> np.ndarray:
    sources = rng.permutation(sources)
    position_bits = 63 - 2 * TARGET_BITS
    for _ in range(_REPAIRS):
        progress.check()
        pairs = np.sort((sources.astype(np.int64) << TARGET_BITS | targets) << position_bits | np.arange(len(sources)))
        repeats = pairs[1:][np.diff(pairs >> position_bits) == 0] & (1 << position_bits) - 1
        if not len(repeats):
            break
        again = np.union1d(repeats, rng.integers(len(sources), size=len(repeats)))
        sources[again] = rng.permutation(sources[again])
    return sources
