"""The part of a brain that matters to a glance: a cell in a tick, if light can have reached it and it a DN in time.

In a short glance that is a small share of all cells and edges.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fruitfly.compiled import kernel
from fruitfly.connectome.graph import TARGET_BITS, TARGET_MASK, Graph

BLOCKS = 8  # that threads share out in each tick
_VISIT_COST = 8  # in edges
_SORTED_TOGETHER = 1_024  # visits


class GlancePlan(NamedTuple):
    """A visit updates one cell in one tick. Visits are in the order of their ticks, which count from 0."""

    cells: np.ndarray  # the graph's index of each cell of the plan
    first_tick: np.ndarray  # by cell of the plan: that of its first visit
    blocks: np.ndarray  # (ticks, BLOCKS + 1): block b of a tick has the visits from blocks[tick, b] to the next
    # By visit:
    tick: np.ndarray
    cell: np.ndarray
    first_edge: np.ndarray
    last_edge: np.ndarray  # one past it
    keeps_voltage: np.ndarray  # whether the cell is visited again

    edges: np.ndarray  # into each cell in turn, earliest source first: signed synapse count << TARGET_BITS | source

    def synapses_from(self, fired: np.ndarray) -> np.ndarray:
        """What each visit's edges bring, given who fired in the tick before: ticks × cells of the plan."""
        totals = np.zeros(len(self.cell), np.int32)
        _add_edges(self.edges, self.first_edge, self.last_edge, self.tick, fired, totals)
        return totals


@lru_cache(1)
def plan_glance(graph: Graph, ticks: int) -> GlancePlan:
    wiring = graph.starts, graph.degrees, graph.edges, graph.slot_owners
    first = np.full(graph.size, ticks, np.int32)
    first[graph.photoreceptors] = 0
    last = np.full(graph.size, -1, np.int32)
    last[graph.descending] = ticks - 1
    _find_spans(*wiring, first, last, ticks)

    cells = np.flatnonzero(first <= last)
    cells = cells[np.argsort(first[cells], kind="stable")]
    heard = np.zeros((graph.size, ticks), np.int32)
    _count_inputs(*wiring, cells, first, last, heard)
    heard = heard[cells].cumsum(axis=1, dtype=np.int32)  # by the time of each tick
    starts = np.cumsum(heard[:, -1], dtype=np.int32) - heard[:, -1]
    next_free = np.zeros(graph.size, np.int32)
    next_free[cells] = starts
    edges = np.empty(heard[:, -1].sum(), np.int32)
    _turn_edges(*wiring, cells, first, last, next_free, edges)

    every_tick = np.arange(ticks)[:, None]
    tick, cell = np.nonzero((first[cells] <= every_tick) & (every_tick <= last[cells]))
    # The processor foresees where a loop ends if the last was as long. Sorting only neighbours keeps sources in cache.
    cell = cell[np.lexsort((heard[cell, tick], np.arange(len(cell)) // _SORTED_TOGETHER, tick))]
    lengths = heard[cell, tick]
    return GlancePlan(
        cells=cells,
        first_tick=first[cells],
        blocks=_blocks(tick, lengths + _VISIT_COST, ticks),
        tick=tick,
        cell=cell.astype(np.int32),
        first_edge=starts[cell],
        last_edge=starts[cell] + lengths,
        keeps_voltage=tick < last[cells[cell]],
        edges=edges,
    )


def _blocks(tick: np.ndarray, cost: np.ndarray, ticks: int) -> np.ndarray:
    """Each tick's are about equal in cost."""
    spent = np.append(0, np.cumsum(cost))
    by_tick = spent[tick.searchsorted(np.arange(ticks + 1))]
    return spent.searchsorted(np.linspace(by_tick[:-1], by_tick[1:], BLOCKS + 1, axis=1))


@kernel
def _find_spans(
    starts: np.ndarray,
    degrees: np.ndarray,
    edges: np.ndarray,
    owners: np.ndarray,
    first: np.ndarray,
    last: np.ndarray,
    ticks: int,
) -> None:
    """Spreads `first` forwards from the eye, and `last` backwards from the DNs, by one synapse a tick."""
    for step in range(1, ticks):
        for source in range(len(first)):
            if first[source] != step - 1 and last[source] >= 0:
                continue
            for edge in range(starts[source], starts[source] + degrees[source]):
                target = owners[edges[edge] & TARGET_MASK]
                if first[source] == step - 1 and first[target] > step:
                    first[target] = step
                if last[source] < 0 and last[target] == ticks - step:
                    last[source] = ticks - step - 1


@kernel
def _count_inputs(
    starts: np.ndarray,
    degrees: np.ndarray,
    edges: np.ndarray,
    owners: np.ndarray,
    cells: np.ndarray,
    first: np.ndarray,
    last: np.ndarray,
    heard: np.ndarray,
) -> None:
    """By target, and by the first tick in which the edge can bring news."""
    for source in cells:
        for edge in range(starts[source], starts[source] + degrees[source]):
            target = owners[edges[edge] & TARGET_MASK]
            if first[source] < last[target]:
                heard[target, first[source] + 1] += 1


@kernel
def _turn_edges(
    starts: np.ndarray,
    degrees: np.ndarray,
    edges: np.ndarray,
    owners: np.ndarray,
    cells: np.ndarray,
    first: np.ndarray,
    last: np.ndarray,
    next_free: np.ndarray,
    turned: np.ndarray,
) -> None:
    """Files each edge that `_count_inputs` counted under its target."""
    for number, source in enumerate(cells):
        for edge in range(starts[source], starts[source] + degrees[source]):
            target = owners[edges[edge] & TARGET_MASK]
            if first[source] < last[target]:
                turned[next_free[target]] = edges[edge] & ~TARGET_MASK | number
                next_free[target] += 1


@kernel
def _add_edges(
    edges: np.ndarray, first: np.ndarray, last: np.ndarray, tick: np.ndarray, fired: np.ndarray, totals: np.ndarray
) -> None:
    for visit in range(len(totals)):
        for edge in range(first[visit], last[visit]):
            totals[visit] += (edges[edge] >> TARGET_BITS) * fired[tick[visit], edges[edge] & TARGET_MASK]
