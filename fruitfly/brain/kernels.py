"""The compiled engine: one tick of a leaky integrate-and-fire network, event by event.

Spikes are pushed along outgoing edges into integer synapse counts, which are exact in any order,
and scaled once a cell. So no result depends on the number of threads, or on which does what.

A vector holds either 32 cells of one run (`Run`), or one cell of 32 runs (`Variants`).
"""

from typing import Any, NamedTuple

import numpy as np
from numba import float32, int32, uint32, uint64
from numba.extending import overload

from fruitfly.brain.simd import (
    ALL_LANES,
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
from fruitfly.compiled import inner, kernel
from fruitfly.connectome.graph import CACHE_LINE, TARGET_BITS, TARGET_MASK

QUEUE = 16_384  # entries of scratch space for each list of a worker
ROUND, FINISHED, SOURCES, CLAIMS = 0, 16, 32, 48  # places in `Shared.signals`, on separate cache lines
KEY, CHANCE = 0, 1  # places in `Run.noise`
LEAK, FLOOR, NOISE_AMPLITUDE = 0, 1, 2  # places in `constants`
NOW, LAST = 0, 1  # places in `Variants.clock`
_AHEAD = 48  # cache lines of edges between prefetching one and using it
_PATIENCE = 400_000  # polls, a fraction of a millisecond, before an idle helper leaves


class Shared(NamedTuple):
    """A tick is one or two rounds, and a round is one task for each block."""

    starts: np.ndarray
    edges: np.ndarray
    slots: np.ndarray
    bounds: np.ndarray  # block b holds the cells bounds[b] to bounds[b + 1]
    rounds: int
    signals: np.ndarray
    sources: np.ndarray  # the cells that send in this tick, ascending
    found: np.ndarray  # (blocks, cells + 1): those that will in the next
    counts: np.ndarray  # how many each block found
    sums: np.ndarray  # (workers, ...) int16 signed synapse counts by slot; zero between ticks
    scratch: np.ndarray  # (workers, 3, QUEUE)
    lanes: np.ndarray  # 0, 1, ... 31


class Run(NamedTuple):
    """Workers share out the spikes in one round, and the cells in the next. Arrays are padded to whole vectors."""

    v: np.ndarray
    received: np.ndarray  # signed synapse counts of the last tick, for cells from `first_recorded` on
    scale: np.ndarray  # voltage for each synapse
    drive: np.ndarray  # tonic, eye and injected current
    constants: np.ndarray  # decay, floor, noise amplitude
    noise: np.ndarray  # this tick's key, and the chance × 2³²
    first_recorded: int


class Variants(NamedTuple):
    """32 runs, held as their differences from a reference run that saw another picture.

    A block's input fits the cache, and one worker both gathers it and updates the block's cells.
    """

    v: np.ndarray  # (cells, 32), valid where `diverged`
    diverged: np.ndarray
    cuts: np.ndarray  # (blocks + 1, cells): cell i's edges into block b are cuts[b, i] to cuts[b + 1, i]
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
    received: np.ndarray  # (ticks + 1, DNs, 32) out: signed synapse counts
    dn_spikes: np.ndarray  # (ticks + 1, DNs) out: the lanes that fired
    clock: np.ndarray  # this tick, the last tick


@inner
def _integrate(v: Any, sums: Any, scale: Any, drive: Any, constants: np.ndarray) -> tuple[Any, Any]:
    """The neuron model. Returns the new voltages and a mask of the lanes that fired."""
    v = v * constants[LEAK] + convert(sums, float32) * scale + drive
    v = select(v < constants[FLOOR], constants[FLOOR], v)
    fired = uint32((v < float32(1)) ^ ALL_LANES)
    return select(fired, float32(0), v), fired


@inner
def _noisy(cells: Any, key: int, chance: int) -> Any:
    """A Bernoulli draw for each cell, from a hash of its index and the tick's key."""
    h = (cells + key) * 0x7FEB352D
    h = (h ^ (h >> 15)) * 0x846CA68B
    return (h ^ (h >> 16)) * 0x2C1B3C6D < chance


@inner
def _deliver(edges: np.ndarray, start: int, sums: np.ndarray) -> None:
    """Four edges of one source. Their slots differ (or are padding), so all can be read before any is written."""
    at = uint64(start)
    a, b, c, d = edges[at], edges[at + uint64(1)], edges[at + uint64(2)], edges[at + uint64(3)]
    i, j, k, m = uint32(a & TARGET_MASK), uint32(b & TARGET_MASK), uint32(c & TARGET_MASK), uint32(d & TARGET_MASK)
    sums[i], sums[j], sums[k], sums[m] = (
        sums[i] + (a >> TARGET_BITS),
        sums[j] + (b >> TARGET_BITS),
        sums[k] + (c >> TARGET_BITS),
        sums[m] + (d >> TARGET_BITS),
    )


@inner
def _push(shared: Shared, task: int, worker: int) -> None:
    """Queues the cache lines of some spikes, so that the loop over them has no branch and prefetches exactly."""
    edges, sums, queue = shared.edges, shared.sums[worker], shared.scratch[worker, 0]
    offsets, spikes, tasks = load(shared.lanes, 0) * CACHE_LINE, shared.signals[SOURCES], len(shared.counts)
    k, last = spikes * task // tasks, spikes * (task + 1) // tasks
    start = end = 0
    while k < last or start < end:
        lines = 0
        while (k < last or start < end) and lines < QUEUE - WIDTH - _AHEAD:
            if start >= end:
                source = uint64(shared.sources[uint64(k)])
                start, end, k = shared.starts[source], shared.starts[source + uint64(1)], k + 1
            store(queue, lines, offsets + start)
            lines += min((end - start) // CACHE_LINE, WIDTH)
            start += WIDTH * CACHE_LINE
        for line in range(min(lines, _AHEAD)):
            prefetch(edges, queue[line])
        for line in range(lines):
            prefetch(edges, queue[uint64(line + _AHEAD)])
            first = queue[uint64(line)]
            for quarter in range(0, CACHE_LINE, 4):
                _deliver(edges, first + quarter, sums)


@inner
def _collect(shared: Shared, received: np.ndarray, first: int) -> Any:
    """Takes the input of 32 cells out of every worker's sums."""
    sums, slots, stop = shared.sums, shared.slots, min(first + WIDTH, len(shared.slots) - 1)
    if slots[stop] - slots[first] == WIDTH == stop - first:
        total = splat(int32(0))
        for worker in range(len(sums)):
            total = total + convert(load(sums[worker], slots[first]), int32)
            store(sums[worker], slots[first], 0)
        return total
    for cell in range(first, stop):  # one of them is a hub with several slots, or the cells end here
        received[cell] = 0
        for worker in range(len(sums)):
            for slot in range(slots[cell], slots[cell + 1]):
                received[cell] += sums[worker, slot]
                sums[worker, slot] = 0
    return load(received, first)


@inner
def _run_task(shared: Shared, run: Run, updating: bool, block: int, worker: int) -> int:
    if not updating:
        _push(shared, block, worker)
        return 0
    key, chance = run.noise[KEY], run.noise[CHANCE]
    lanes, found, count = load(shared.lanes, 0), shared.found[block], uint64(0)
    for cell in range(shared.bounds[block], shared.bounds[block + 1], WIDTH):
        received, drive = _collect(shared, run.received, cell), load(run.drive, cell)
        if cell + WIDTH > run.first_recorded:
            store(run.received, cell, received)
        if chance:
            drive = select(_noisy(lanes + cell, key, chance), drive + run.constants[NOISE_AMPLITUDE], drive)
        v, fired = _integrate(load(run.v, cell), received, load(run.scale, cell), drive, run.constants)
        store(run.v, cell, v)
        mask = uint64(fired)
        while True:
            for _ in range(4):  # most vectors hold four spikes or fewer: no branch to mispredict
                found[count] = cell + lowest_bit(mask)
                count += uint64(mask != 0)
                mask &= mask - uint64(1)
            if not mask:
                break
    return int32(count)


@inner
def _push_flips(shared: Shared, variants: Variants, block: int, worker: int) -> None:
    """A source adds its weights in the lanes where only it fired, or takes them back where only the reference did."""
    edges, sums, queue = shared.edges, shared.sums[worker], shared.scratch[worker]
    first, tick = shared.slots[shared.bounds[block]], variants.clock[NOW] - 1
    flips, expected, zero = variants.flips[tick & 1], variants.reference_fired[tick], load(sums, 0) * 0
    for done in range(0, shared.signals[SOURCES], QUEUE - WIDTH):
        reaching = uint64(0)
        for k in range(uint64(done), uint64(min(done + QUEUE - WIDTH, shared.signals[SOURCES]))):
            source = uint32(shared.sources[k])
            start, end = variants.cuts[block, source], variants.cuts[block + 1, source]
            queue[0, reaching], queue[1, reaching], queue[2, reaching] = start, end, source
            reaching += uint64(end > start)
        for k in range(reaching):
            ahead = k + uint64(6)
            for edge in range(
                queue[0, ahead], min(queue[1, ahead] + CACHE_LINE - 1, queue[0, ahead] + 8 * CACHE_LINE), CACHE_LINE
            ):
                prefetch(edges, edge)
            source = uint32(queue[2, k])
            change = select(flips[source], zero + (1 - 2 * expected[source]), zero)
            for e in range(uint64(queue[0, k]), uint64(queue[1, k])):
                at = ((edges[e] & TARGET_MASK) - first) * WIDTH
                store(sums, at, load(sums, at) + change * (edges[e] >> TARGET_BITS))


@inner
def _variants_task(shared: Shared, variants: Variants, updating: bool, block: int, worker: int) -> int:
    tick, reach = variants.clock[NOW], variants.clock[LAST] - variants.clock[NOW]
    if variants.block_hops[block] > reach:
        return 0  # nothing that happens here now can reach a DN in time
    _push_flips(shared, variants, block, worker)
    sums, first, count = shared.sums[worker], shared.slots[shared.bounds[block]], 0
    receptors, first_dn = len(variants.eye_drive), len(variants.hops) - variants.dn_spikes.shape[1]
    at = 0
    for index in range(shared.bounds[block], shared.bounds[block + 1]):
        cell = uint64(index)
        change, touched = splat(int32(0)), False
        while True:
            part = load(sums, at)
            if (part < 1) != ALL_LANES:  # unsigned, so: any lane that is not zero
                change, touched = change + convert(part, int32), True
                store(sums, at, 0)
            at += WIDTH
            if at == (shared.slots[cell + uint64(1)] - first) * WIDTH:
                break
        if variants.hops[cell] > reach or not (touched or variants.diverged[cell] or not receptors <= index < first_dn):
            continue
        v = load(variants.v, index * WIDTH) if variants.diverged[cell] else splat(variants.reference_v[tick - 1, cell])
        drive = load(variants.eye_drive, index * WIDTH) if index < receptors else splat(variants.drive[cell])
        received = change + variants.reference_sums[tick, cell]
        v, fired = _integrate(v, received, variants.scale[cell], drive, variants.constants)
        if variants.hops[cell] < reach:
            store(variants.v, index * WIDTH, v)
            variants.diverged[cell] = True
        if index >= first_dn:
            store(variants.received[tick], (index - first_dn) * WIDTH, received)
            variants.dn_spikes[tick, index - first_dn] = fired
        flips = fired ^ (ALL_LANES * variants.reference_fired[tick, cell])
        variants.flips[tick & 1, cell] = flips
        shared.found[block, uint64(count)] = index
        count += flips != 0
    return count


def _task(shared: Shared, state: Run | Variants, updating: bool, block: int, worker: int) -> int:
    """Returns how many cells it found that send in the next tick."""
    raise TypeError("only compiled code calls this")


@overload(_task, strict=False, jit_options={"_nrt": False})
def _task_by_state(shared: Any, state: Any, updating: Any, block: Any, worker: Any) -> Any:
    chosen = _run_task if state.instance_class is Run else _variants_task
    return lambda shared, state, updating, block, worker: chosen(shared, state, updating, block, worker)


@inner
def _join_round(shared: Shared, state: Run | Variants, number: int, worker: int) -> None:
    """Each worker starts on its own blocks, then takes whatever is left. One that is late or absent costs only time."""
    total, workers = len(shared.counts), len(shared.sums)
    own, share = worker * total // workers, -(-total // workers)
    for step in range(total):
        block = (own + step if step < share else own + share - 1 - step + total) % total
        if peek(shared.signals, CLAIMS + block) < number and fetch_max(shared.signals, CLAIMS + block, number) < number:
            shared.counts[block] = _task(shared, state, number % shared.rounds == 0, block, worker)
            fetch_add(shared.signals, FINISHED, 1)


@kernel
def work(shared: Shared, state: Run | Variants, worker: int) -> None:
    """Worker 0 advances one tick and returns. Other workers help for as long as ticks keep coming."""
    signals, total = shared.signals, len(shared.counts)
    seen = idle = 0
    while idle < _PATIENCE:
        number = peek(signals, ROUND) if worker else fetch_add(signals, ROUND, 1) + 1
        idle += 1
        if number == seen:
            continue
        seen, idle = number, 0
        _join_round(shared, state, number, worker)
        while not worker and peek(signals, FINISHED) < number * total:
            pass
        if not worker and number % shared.rounds == 0:
            count = uint64(0)
            for block in range(total):
                found, into = shared.found[block], shared.sources[count:]
                for k in range(uint64(shared.counts[block])):
                    into[k] = found[k]
                count += uint64(shared.counts[block])
            signals[SOURCES] = count
            return


@kernel
def cut_rows(starts: np.ndarray, edges: np.ndarray, bounds: np.ndarray, cuts: np.ndarray) -> None:
    """Fills `Variants.cuts`, given the blocks' bounds in slots."""
    for cell in range(len(starts) - 1):
        edge, end = starts[cell], starts[cell + 1]
        for block in range(len(bounds)):
            for stride in (CACHE_LINE, 1):
                while edge + stride <= end and edges[uint64(edge + stride - 1)] & TARGET_MASK < bounds[block]:
                    edge += stride
            cuts[block, cell] = edge
