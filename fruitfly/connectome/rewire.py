"""The null model: the same cells, wired at random."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.graph import TARGET_BITS, Graph
from fruitfly.progress import Progress

_REPAIRS = 40
_SWAP_ROUNDS = 200


def rewire(graph: Graph, seed: int, progress: Progress) -> Graph:
    """Shuffles the sources of all edges that share a sign, a source superclass and a target superclass.

    Every cell keeps its number of edges in and out, and each incoming edge its synapse count and sign.
    """
    rng, cells = np.random.default_rng(seed), graph.cells
    wiring = graph.matrix().tocoo()
    sources, targets, codes = wiring.row, wiring.col, cells.superclass.codes
    kinds = len(cells.superclass.names)
    sign, mix = (cells.certain_sign, _swapped) if graph.has_roles else (cells.sign, _shuffled)
    group = (codes * 3 + 1 - sign)[sources] * kinds + codes[targets]
    order = np.argsort(group.astype(np.min_scalar_type(3 * kinds**2)), kind="stable")
    ends = np.unique(np.cumsum(np.bincount(group)))
    del group
    for members, end in zip(np.split(order, ends[:-1]), ends.tolist(), strict=True):
        progress.report("rewiring", (end - len(members)) / len(order))
        sources[members] = mix(sources[members], targets[members], rng, progress)
    synapses = sparse.csr_array((np.abs(wiring.data), (sources, targets)), wiring.shape)
    del wiring, order, sources, targets
    rewired = assemble(f"{graph.name}-rewired", "rewired", cells, synapses, graph.eye_xy, graph.eye_tier, graph.extract)
    return replace(rewired, notes=graph.notes, credit=graph.credit)


def _shuffled(sources: np.ndarray, targets: np.ndarray, rng: np.random.Generator, progress: Progress) -> np.ndarray:
    """For a sparse graph. A pair drawn twice is drawn again; if it still is after many tries, the two edges merge."""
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


def _swapped(sources: np.ndarray, targets: np.ndarray, rng: np.random.Generator, progress: Progress) -> np.ndarray:
    """For a circuit, which is too dense to shuffle: two edges trade sources, unless that would repeat a pair."""
    sources = sources.astype(np.int64)
    for _ in range(_SWAP_ROUNDS):
        progress.check()
        couples = rng.permutation(len(sources))[: len(sources) // 2 * 2].reshape(-1, 2)
        proposed = sources[couples[:, ::-1]] << TARGET_BITS | targets[couples]
        every_pair = np.append(proposed, sources << TARGET_BITS | targets)
        _, which, counts = np.unique(every_pair, return_inverse=True, return_counts=True)
        free = (counts[which[: proposed.size]] == 1).reshape(-1, 2).all(axis=1)
        trading = couples[free & (rng.random(len(couples)) < 0.9)]  # or a group of two would always end where it began
        sources[trading] = sources[trading[:, ::-1]]
    return sources
