"""The compiled engine: one tick of a leaky integrate-and-fire network, event by event.

Spikes are pushed along outgoing edges into integer synapse counts, which are exact in any order,
and scaled once a cell. Targets are cut into blocks and each block has one owner in a tick, so no
result depends on the number of threads.

A vector holds either 32 cells of one run (`Run`), or one cell of 32 runs (`Variants`).
"""

from typing import Any, NamedTuple

import numpy as np
from numba import float32, int32, njit, uint32, uint64
from numba.extending import overload

from fruitfly.brain.simd import (
    WIDTH,
    convert,
    fetch_add,
    fetch_max,
    load,
    lowest_bit,
    peek,
    prefetch,
    select,
    splat,
    store,
)
from fruitfly.connectome.graph import TARGET_BITS, TARGET_MASK

ALL_LANES = (1 << WIDTH) - 1
LINE = 16  # edges in a cache line
QUEUE = 8192  # entries of scratch space for each list of a worker
ROUND, FINISHED, SOURCES, CLAIMS = 0, 16, 32, 48  # slots of `Blocks.signals`, a cache line or two apart
_PATIENCE = 400_000  # polls, a fraction of a millisecond, before an idle helper leaves

kernel = njit(nogil=True, cache=True, error_model="numpy")
inner = njit(error_model="numpy", _nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Blocks(NamedTuple):
    edges: np.ndarray
    bounds: np.ndarray  # block b owns the cells bounds[b] to bounds[b + 1]
    cuts: np.ndarray  # (blocks + 1, cells): cell i's edges into block b are cuts[b, i] to cuts[b + 1, i]
    signals: np.ndarray
    sources: np.ndarray  # the cells that send in this tick, ascending
    found: np.ndarray  # those that will in the next, each block's from its first cell on
    counts: np.ndarray  # how many each block found
    scratch: np.ndarray  # (workers, 4, QUEUE)
    lanes: np.ndarray  # 0, 1, ... 31


class Run(NamedTuple):
    """Arrays are by cell, padded to whole vectors."""

    v: np.ndarray
    sums: np.ndarray  # signed synapse counts; zero between ticks
    heard: np.ndarray  # what `sums` held in the last tick, for cells from settings[2] on
    scale: np.ndarray  # voltage for each synapse
    drive: np.ndarray  # tonic, eye and injected current
    constants: np.ndarray  # decay, floor, noise amplitude
    settings: np.ndarray  # this tick's noise key, noise chance × 2³², first cell to keep in `heard`


class Variants(NamedTuple):
    """32 runs, held as their differences from a reference run that saw another picture."""

    v: np.ndarray  # (cells, 32), valid where `diverged`
    diverged: np.ndarray
    narrow: np.ndarray  # (workers, cells in a block × 32) int16 differences of input; zero between blocks
    wide: np.ndarray  # the same in int32, for blocks with hubs
    is_wide: np.ndarray  # by block
    flips: np.ndarray  # (2, cells): for even and odd ticks, the lanes in which a cell differs
    scale: np.ndarray
    drive: np.ndarray
    eye_drive: np.ndarray  # (photoreceptors, 32), in place of `drive`
    constants: np.ndarray
    reference_v: np.ndarray  # (ticks + 1, cells)
    reference_sums: np.ndarray
    reference_fired: np.ndarray
    hops: np.ndarray
    block_hops: np.ndarray  # the least of each block
    heard: np.ndarray  # (ticks + 1, DNs, 32) out: signed synapse counts
    spoke: np.ndarray  # (ticks + 1, DNs) out: the lanes that fired
    clock: np.ndarray  # this tick, the last tick


@inner
def _integrate(v: Any, sums: Any, scale: Any, drive: Any, constants: np.ndarray) -> tuple[Any, Any]:
    """The neuron model. Returns the new voltages and a mask of the lanes that fired."""
    v = v * constants[0] + convert(sums, float32) * scale + drive
    v = select(v < constants[1], constants[1], v)
    fired = uint32((v < float32(1)) ^ ALL_LANES)
    return select(fired, float32(0), v), fired


@inner
def _noisy(cells: Any, key: int, chance: int) -> Any:
    """A Bernoulli draw for each cell, from a hash of its index and the tick's key."""
    h = (cells + key) * 0x7FEB352D
    h = (h ^ (h >> 15)) * 0x846CA68B
    return (h ^ (h >> 16)) * 0x2C1B3C6D < chance


@inner
def _segments(blocks: Blocks, block: int, first: int, scratch: np.ndarray) -> tuple[int, int]:
    """Lists the next sources that reach this block, as rows of start, end and source in `scratch`."""
    starts, ends, sources = blocks.cuts[block], blocks.cuts[block + 1], blocks.sources
    last, count = min(first + QUEUE // WIDTH * 2 - 2, blocks.signals[SOURCES]), uint64(0)
    for k in range(uint64(first), uint64(last)):
        source = uint32(sources[k])
        start, end = starts[source], ends[source]
        scratch[0, count], scratch[1, count], scratch[2, count] = start, end, source
        count += uint64(end > start)
    return last, int32(count)


@inner
def _deliver(edges: np.ndarray, start: int, count: int, sums: np.ndarray) -> None:
    for k in range(count):
        edge = edges[uint64(start) + uint64(k)]
        sums[uint32(edge & TARGET_MASK)] += edge >> TARGET_BITS


@inner
def _push(blocks: Blocks, block: int, scratch: np.ndarray, sums: np.ndarray) -> None:
    """Queues whole lines of edges, so that the loop over them has no branch and can prefetch exactly."""
    edges, queue, offsets = blocks.edges, scratch[3], load(blocks.lanes, 0) * LINE
    done = 0
    while done < blocks.signals[SOURCES]:
        done, segments = _segments(blocks, block, done, scratch)
        k = 0
        while k < segments:
            lines = 0
            while k < segments and lines < QUEUE - 4 * WIDTH:
                start = scratch[0, uint64(k)]
                whole = min((scratch[1, uint64(k)] - start) // LINE, WIDTH)
                store(queue, lines, offsets + start)
                lines += whole
                scratch[0, uint64(k)] += whole * LINE
                k += whole < WIDTH
            for line in range(min(WIDTH, lines)):
                prefetch(edges, queue[line])
            for line in range(lines):
                prefetch(edges, queue[uint64(line + WIDTH)])
                prefetch(edges, queue[uint64(line + WIDTH)] + LINE)
                _deliver(edges, queue[uint64(line)], LINE, sums)
        left = 0
        for k in range(segments):
            start, end = scratch[0, uint64(k)], scratch[1, uint64(k)]
            prefetch(edges, scratch[1, uint64(k + 8)] - 1)
            if start + WIDTH > len(edges):
                _deliver(edges, start, end - start, sums)
            else:
                store(queue, left, load(edges, start))
                left += end - start
        _deliver(queue, 0, left, sums)


@inner
def _run_block(blocks: Blocks, run: Run, block: int, worker: int) -> int:
    _push(blocks, block, blocks.scratch[worker], run.sums)
    key, chance, watched = run.settings[0], run.settings[1], run.settings[2]
    lanes, found, count = load(blocks.lanes, 0), blocks.found, uint64(blocks.bounds[block])
    for cell in range(blocks.bounds[block], blocks.bounds[block + 1], WIDTH):
        sums, drive = load(run.sums, cell), load(run.drive, cell)
        store(run.sums, cell, 0)
        if cell + WIDTH > watched:
            store(run.heard, cell, sums)
        if chance:
            drive = select(_noisy(lanes + cell, key, chance), drive + run.constants[2], drive)
        v, fired = _integrate(load(run.v, cell), sums, load(run.scale, cell), drive, run.constants)
        store(run.v, cell, v)
        mask = uint64(fired)
        while True:
            for _ in range(4):  # most vectors hold four spikes or fewer: no branch to mispredict
                found[count + uint64(block * WIDTH)] = cell + lowest_bit(mask)
                count += uint64(mask != 0)
                mask &= mask - uint64(1)
            if not mask:
                break
    return int32(count - uint64(blocks.bounds[block]))


@inner
def _push_flips(blocks: Blocks, variants: Variants, block: int, scratch: np.ndarray, sums: np.ndarray) -> None:
    """A source adds its weights in the lanes where only it fired, or takes them back where only the reference did."""
    edges, first, tick = blocks.edges, blocks.bounds[block], variants.clock[0] - 1
    flips, expected, zero = variants.flips[tick & 1], variants.reference_fired[tick], load(sums, 0) * 0
    done = 0
    while done < blocks.signals[SOURCES]:
        done, segments = _segments(blocks, block, done, scratch)
        for k in range(uint64(segments)):
            ahead = k + uint64(6)
            for edge in range(scratch[0, ahead], min(scratch[1, ahead] + LINE - 1, scratch[0, ahead] + 128), LINE):
                prefetch(edges, edge)
            source = uint32(scratch[2, k])
            change = select(flips[source], zero + (1 - 2 * expected[source]), zero)
            for e in range(uint64(scratch[0, k]), uint64(scratch[1, k])):
                slot = ((edges[e] & TARGET_MASK) - first) * WIDTH
                store(sums, slot, load(sums, slot) + change * (edges[e] >> TARGET_BITS))


@inner
def _vary_cells(blocks: Blocks, variants: Variants, block: int, worker: int, sums: np.ndarray) -> int:
    _push_flips(blocks, variants, block, blocks.scratch[worker], sums)
    tick, first, count = variants.clock[0], blocks.bounds[block], 0
    reach, receptors = variants.clock[1] - tick, len(variants.eye_drive)
    first_dn = len(variants.hops) - variants.spoke.shape[1]
    for index in range(first, blocks.bounds[block + 1]):
        cell = uint64(index)
        change = load(sums, (index - first) * WIDTH)
        touched = (change < 1) != ALL_LANES
        if touched:
            store(sums, (index - first) * WIDTH, 0)
        if variants.hops[cell] > reach or not (touched or variants.diverged[cell] or not receptors <= index < first_dn):
            continue
        v = load(variants.v, index * WIDTH) if variants.diverged[cell] else splat(variants.reference_v[tick - 1, cell])
        drive = load(variants.eye_drive, index * WIDTH) if index < receptors else splat(variants.drive[cell])
        heard = convert(change, int32) + variants.reference_sums[tick, cell]
        v, fired = _integrate(v, heard, variants.scale[cell], drive, variants.constants)
        if variants.hops[cell] < reach:
            store(variants.v, index * WIDTH, v)
            variants.diverged[cell] = True
        if index >= first_dn:
            store(variants.heard[tick], (index - first_dn) * WIDTH, heard)
            variants.spoke[tick, index - first_dn] = fired
        flips = fired ^ (ALL_LANES * variants.reference_fired[tick, cell])
        variants.flips[tick & 1, cell] = flips
        blocks.found[uint64(first + block * WIDTH + count)] = index
        count += flips != 0
    return count


@inner
def _vary_block(blocks: Blocks, variants: Variants, block: int, worker: int) -> int:
    if variants.block_hops[block] > variants.clock[1] - variants.clock[0]:
        return 0  # nothing that happens here now can reach a DN in time
    if variants.is_wide[block]:
        return _vary_cells(blocks, variants, block, worker, variants.wide[worker])
    return _vary_cells(blocks, variants, block, worker, variants.narrow[worker])


def _advance_block(blocks: Blocks, state: Run | Variants, block: int, worker: int) -> int:
    raise TypeError("only compiled code calls this")


@overload(_advance_block, strict=False, jit_options={"_nrt": False})
def _by_state(blocks: Any, state: Any, block: Any, worker: Any) -> Any:
    chosen = _run_block if state.instance_class is Run else _vary_block
    return lambda blocks, state, block, worker: chosen(blocks, state, block, worker)


@kernel
def work(blocks: Blocks, state: Run | Variants, worker: int) -> None:
    """Worker 0 advances one tick and returns. Other workers help with ticks for as long as they keep coming.

    Anyone may take any unclaimed block, so a helper that is late or absent costs only time.
    """
    signals, total = blocks.signals, len(blocks.counts)
    if worker == 0:
        fetch_add(signals, ROUND, 1)
    seen = idle = 0
    while idle < _PATIENCE:
        now = peek(signals, ROUND)
        idle += 1
        if now == seen:
            continue
        seen, idle = now, 0
        for step in range(total):
            block = (worker * total // len(blocks.scratch) + step) % total
            if fetch_max(signals, CLAIMS + block, now) < now:
                blocks.counts[block] = _advance_block(blocks, state, block, worker)
                fetch_add(signals, FINISHED, 1)
        if worker == 0:
            while peek(signals, FINISHED) < now * total:
                pass
            count = 0
            for block in range(total):
                found = blocks.found[blocks.bounds[block] + block * WIDTH :]
                for k in range(uint64(blocks.counts[block])):
                    blocks.sources[uint64(count) + k] = found[k]
                count += blocks.counts[block]
            signals[SOURCES] = count
            return


@kernel
def cut_rows(starts: np.ndarray, edges: np.ndarray, bounds: np.ndarray, cuts: np.ndarray) -> None:
    for cell in range(len(starts) - 1):
        edge, end = starts[cell], starts[cell + 1]
        cuts[0, cell], cuts[-1, cell] = edge, end
        for block in range(1, len(bounds) - 1):
            for stride in (LINE, 1):
                while edge + stride <= end and edges[uint64(edge + stride - 1)] & TARGET_MASK < bounds[block]:
                    edge += stride
            cuts[block, cell] = edge
