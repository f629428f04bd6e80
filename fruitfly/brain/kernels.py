"""The compiled engine: one tick of a leaky integrate-and-fire network, event by event.

Spikes add up as integer synapse counts, which are exact in any order, and are scaled once a cell.
So no result depends on the number of threads, or on which does what.

A vector holds either 32 cells of one run (`Run`), or one cell of 32 runs (`Glances`).
"""

from typing import Any, NamedTuple

import numpy as np
from numba import float32, int16, int32, uint32, uint64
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

QUEUE = 16_384  # entries of scratch space for each worker
ROUND, FINISHED, SOURCES, CLAIMS = 0, 16, 32, 48  # places in `Shared.signals`, on separate cache lines
KEY, CHANCE = 0, 1  # places in `Run.noise`
LEAK, FLOOR, NOISE_AMPLITUDE = 0, 1, 2  # places in `constants`
_AHEAD = 48  # cache lines of edges between prefetching one and using it
_VISITS_AHEAD = 6  # between prefetching the first edges of one and making it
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
    scratch: np.ndarray  # (workers, QUEUE)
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


class Glances(NamedTuple):
    """32 glances from one state, which differ only in their light. See `glance_plan` for the first six fields.

    Whatever light cannot change comes from a reference glance.
    """

    blocks: np.ndarray
    cell: np.ndarray
    first_edge: np.ndarray
    last_edge: np.ndarray
    keeps_voltage: np.ndarray
    edges: np.ndarray
    # By visit:
    first_voltage: np.ndarray  # before it, in the reference; NaN if an earlier visit has left one in `v`
    fixed_input: np.ndarray  # signed synapses from the cells that light has not reached
    drive: np.ndarray
    # By cell of the plan:
    scale: np.ndarray
    is_hub: np.ndarray  # whether its input could overflow 16 bits
    sight: np.ndarray  # 1 for a photoreceptor that light reaches, else 0
    point: np.ndarray  # a photoreceptor's row of `light`
    dn: np.ndarray  # a DN's number, else -1
    v: np.ndarray  # (cells, 32)
    fired: np.ndarray  # (2, cells): for even and odd ticks, the lanes in which it fired

    light: np.ndarray  # (points, 32)
    constants: np.ndarray
    received: np.ndarray  # (ticks, DNs, 32) out: signed synapse counts
    dn_spikes: np.ndarray  # (ticks, DNs) out: the lanes that fired
    tick: np.ndarray  # one number: the tick under way, from 0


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
    edges, sums, queue = shared.edges, shared.sums[worker], shared.scratch[worker]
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
def _gather(glances: Glances, visit: int, fired: np.ndarray, total: Any) -> Any:
    """Each source adds its weight in the lanes where it fired. The sum stays in a register."""
    for edge in range(uint64(glances.first_edge[visit]), uint64(glances.last_edge[visit])):
        lanes = fired[uint32(glances.edges[edge] & TARGET_MASK)]
        total = select(lanes, total + (glances.edges[edge] >> TARGET_BITS), total)
    return total


@inner
def _glances_task(shared: Shared, glances: Glances, updating: bool, block: int, worker: int) -> int:
    tick = glances.tick[0]
    before, now = glances.fired[~tick & 1], glances.fired[tick & 1]
    for visit in range(uint64(glances.blocks[tick, block]), uint64(glances.blocks[tick, block + 1])):
        coming = min(visit + uint64(_VISITS_AHEAD), uint64(len(glances.cell) - 1))
        for line in range(3):
            prefetch(glances.edges, glances.first_edge[coming] + line * CACHE_LINE)
        cell = uint32(glances.cell[visit])
        if glances.is_hub[cell]:
            received = _gather(glances, visit, before, splat(int32(0)))
        else:
            received = convert(_gather(glances, visit, before, splat(int16(0))), int32)
        received = received + glances.fixed_input[visit]
        drive = splat(glances.drive[visit])
        if glances.sight[cell]:
            drive = drive + load(glances.light, glances.point[cell] * WIDTH)
        first_voltage = glances.first_voltage[visit]
        v = load(glances.v, cell * WIDTH) if np.isnan(first_voltage) else splat(first_voltage)
        v, now[cell] = _integrate(v, received, glances.scale[cell], drive, glances.constants)
        if glances.keeps_voltage[visit]:
            store(glances.v, cell * WIDTH, v)
        if glances.dn[cell] >= 0:
            store(glances.received[tick], glances.dn[cell] * WIDTH, received)
            glances.dn_spikes[tick, glances.dn[cell]] = now[cell]
    return 0


def _task(shared: Shared, state: Run | Glances, updating: bool, block: int, worker: int) -> int:
    """Returns how many cells it found that send in the next tick."""
    raise TypeError("only compiled code calls this")


@overload(_task, strict=False, jit_options={"_nrt": False})
def _task_by_state(shared: Any, state: Any, updating: Any, block: Any, worker: Any) -> Any:
    chosen = _run_task if state.instance_class is Run else _glances_task
    return lambda shared, state, updating, block, worker: chosen(shared, state, updating, block, worker)


@inner
def _join_round(shared: Shared, state: Run | Glances, number: int, worker: int) -> None:
    """Each worker starts on its own blocks, then takes whatever is left. One that is late or absent costs only time."""
    total, workers = len(shared.counts), len(shared.sums)
    own, share = worker * total // workers, -(-total // workers)
    for step in range(total):
        block = (own + step if step < share else own + share - 1 - step + total) % total
        if peek(shared.signals, CLAIMS + block) < number and fetch_max(shared.signals, CLAIMS + block, number) < number:
            shared.counts[block] = _task(shared, state, number % shared.rounds == 0, block, worker)
            fetch_add(shared.signals, FINISHED, 1)


@kernel
def work(shared: Shared, state: Run | Glances, worker: int) -> None:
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
