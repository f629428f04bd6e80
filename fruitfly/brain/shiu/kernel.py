"""Steps Shiu's model exactly, and touches a cell only when a spike reaches it or it is near its threshold.

Between spikes the model is linear, and v is the difference of two traces that only decay:

    slow = v + g/3, with 20 ms        fast = g/3, with 5 ms

Each is stored times a factor that grows as fast as it decays, so a cell that hears nothing needs no update.
v can only rise through the threshold while g is above it too, and so while `slow` is above 4/3 of it.
Just those cells are checked in every step.
"""

from typing import NamedTuple

import numpy as np

from fruitfly.brain.shiu.model import (
    DELAY,
    FAST_DECAY,
    KICK,
    MEMBRANE_STEPS,
    REFRACTORY,
    SLOW_DECAY,
    SYNAPSE_STEPS,
    THRESHOLD,
)
from fruitfly.brain.simd import add_to_pair, prefetch
from fruitfly.compiled import inner, kernel
from fruitfly.connectome.graph import CACHE_LINE, TARGET_BITS, TARGET_MASK

SLOW, FAST = 0, 1
STEP, NEAR_COUNT = 0, 1
DEAF = -np.inf  # the slow trace of a refractory or silenced cell, which no input changes
G_SHARE = SYNAPSE_STEPS / (MEMBRANE_STEPS - SYNAPSE_STEPS)
_NEAR = 0.999 * (1 + G_SHARE) * THRESHOLD
_AHEAD = 6  # spikes, for prefetching their rows
_RESCALE_STEPS = 20_000  # the fast factor is then 1e174


class Wiring(NamedTuple):
    starts: np.ndarray
    degrees: np.ndarray
    edges: np.ndarray
    first_moved: int  # up to the first hub, a slot's number is its cell's
    moved: np.ndarray  # the cell of each slot from there on


class State(NamedTuple):
    traces: np.ndarray  # (cells, 2), times `growth`
    growth: np.ndarray  # SLOW and FAST
    counters: np.ndarray  # STEP and NEAR_COUNT
    near: np.ndarray  # the cells that are checked in every step
    is_near: np.ndarray
    risen: np.ndarray  # scratch, twice as long as there are cells: those that are near after an input
    deaf_steps: np.ndarray  # by cell: how long a spike leaves it deaf
    wakes_at: np.ndarray  # by cell: the step in which it hears again


class Log(NamedTuple):
    """The spikes of row r are fired[firsts[r] : firsts[r + 1]]. The first REFRACTORY rows are steps gone by."""

    fired: np.ndarray
    firsts: np.ndarray


class Kicks(NamedTuple):
    steps: np.ndarray  # ascending
    cells: np.ndarray


@kernel
def advance(
    wiring: Wiring,
    state: State,
    synapse_mv: float,
    kicks: Kicks,
    log: Log,
    first_row: int,
    probed: np.ndarray,
    voltages: np.ndarray,
) -> int:
    """Fills the log's rows from `first_row`, while it has room, and returns the first row that is left.

    `voltages` is (steps, probed).
    """
    kick = np.searchsorted(kicks.steps, state.counters[STEP])
    for row in range(first_row, len(log.firsts) - 1):
        if log.firsts[row] + state.counters[NEAR_COUNT] > len(log.fired):
            return row
        _decay(state)
        _fire(state, log, row)
        _wake(state, log, row - 1)
        _wake(state, log, row - REFRACTORY)
        for probe, cell in enumerate(probed):
            slow, fast = state.traces[cell, SLOW], state.traces[cell, FAST]
            voltage = slow / state.growth[SLOW] - fast / state.growth[FAST]
            voltages[row - REFRACTORY, probe] = 0 if slow == DEAF else voltage
        _deliver(wiring, state, synapse_mv, log, row - DELAY)
        while kick < len(kicks.steps) and kicks.steps[kick] == state.counters[STEP]:
            state.traces[kicks.cells[kick], SLOW] += KICK * state.growth[SLOW]
            _watch(state, kicks.cells[kick])
            kick += 1
        state.counters[STEP] += 1
    return len(log.firsts) - 1


@inner
def _decay(state: State) -> None:
    if state.counters[STEP] % _RESCALE_STEPS == _RESCALE_STEPS - 1:
        for cell in range(len(state.traces)):
            state.traces[cell, SLOW] /= state.growth[SLOW]
            state.traces[cell, FAST] /= state.growth[FAST]
        state.growth[SLOW] = state.growth[FAST] = 1
    state.growth[SLOW] /= SLOW_DECAY
    state.growth[FAST] /= FAST_DECAY


@inner
def _fire(state: State, log: Log, row: int) -> None:
    """Also stops watching the cells that can no longer reach the threshold."""
    spikes, kept = np.uint64(log.firsts[row]), np.uint64(0)
    fast_to_slow = state.growth[SLOW] / state.growth[FAST]
    threshold, near = THRESHOLD * state.growth[SLOW], _NEAR * state.growth[SLOW]
    for index in range(state.counters[NEAR_COUNT]):
        cell = np.uint32(state.near[index])
        slow, fast = state.traces[cell, SLOW], state.traces[cell, FAST]
        fires = slow - fast * fast_to_slow > threshold
        state.is_near[cell] = stays = (slow > near) > fires
        log.fired[spikes] = state.near[kept] = cell  # written to both lists, and counted in the one where it belongs
        spikes, kept = spikes + np.uint64(fires), kept + np.uint64(stays)
    log.firsts[row + 1], state.counters[NEAR_COUNT] = spikes, kept
    for spike in range(log.firsts[row], log.firsts[row + 1]):
        cell = np.uint32(log.fired[spike])
        state.traces[cell, SLOW], state.wakes_at[cell] = DEAF, state.counters[STEP] + state.deaf_steps[cell]


@inner
def _wake(state: State, log: Log, row: int) -> None:
    for spike in range(log.firsts[row], log.firsts[row + 1]):
        cell = log.fired[spike]
        if state.wakes_at[cell] == state.counters[STEP]:
            state.traces[cell, SLOW] = state.traces[cell, FAST] = 0


@inner
def _deliver(wiring: Wiring, state: State, synapse_mv: float, log: Log, row: int) -> None:
    """No branch waits for a target's traces, so many of them can be on their way from memory at once."""
    to_slow, to_fast = G_SHARE * synapse_mv * state.growth[SLOW], G_SHARE * synapse_mv * state.growth[FAST]
    near, risen = _NEAR * state.growth[SLOW], np.uint64(0)
    for spike in range(log.firsts[row], log.firsts[row + 1]):
        if spike + _AHEAD < log.firsts[row + DELAY + 1]:
            _prefetch_row(wiring, log.fired[spike + _AHEAD])
        source = np.uint32(log.fired[spike])
        first = np.uint64(wiring.starts[source])
        for edge in range(first, first + np.uint64(wiring.degrees[source])):
            packed = wiring.edges[edge]
            target = packed & TARGET_MASK
            if target >= wiring.first_moved:
                target = wiring.moved[np.uint32(target - wiring.first_moved)]
            slow = add_to_pair(state.traces, 2 * target, packed >> TARGET_BITS, to_slow, to_fast)
            state.risen[risen] = target
            risen += np.uint64(slow > near)
        if risen > len(state.traces) or spike == log.firsts[row + 1] - 1:
            for index in range(risen):
                _watch(state, state.risen[index])
            risen = np.uint64(0)


@inner
def _prefetch_row(wiring: Wiring, cell: int) -> None:
    for edge in range(wiring.starts[np.uint32(cell)], wiring.starts[np.uint32(cell + 1)], CACHE_LINE):
        prefetch(wiring.edges, edge)


@inner
def _watch(state: State, cell: int) -> None:
    state.near[np.uint32(state.counters[NEAR_COUNT])] = cell
    state.counters[NEAR_COUNT] += not state.is_near[np.uint32(cell)]
    state.is_near[np.uint32(cell)] = True
