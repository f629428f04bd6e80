"""Runs an activation's trials, on the brain and on rewired graphs, and says what they show."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fruitfly import limits
from fruitfly.brain.shiu.model import STEPS_A_SECOND
from fruitfly.brain.shiu.runaway import sustains_itself
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.queries import Index
from fruitfly.connectome.selection import Selector, select
from fruitfly.connectome.store import load_rewired
from fruitfly.errors import FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.activation.rates import Rates
from fruitfly.lab.activation.records import SENTENCES, Activation, Protocol, Responder, Rewired
from fruitfly.lab.activation.trials import StoredBrain, Targets, Trial, trials
from fruitfly.lab.intervals import Interval
from fruitfly.lab.pool import pool_for
from fruitfly.lab.statistics import rank_among
from fruitfly.progress import Progress
from fruitfly.sentences import Sentence, sentence

_LISTED = 40
_WEAKER = 0.6  # of Shiu's synapse: what users of MaleCNS have found stable


class Responses(NamedTuple):
    summary: Activation
    activated: np.ndarray  # a mask
    rates: Rates
    rewired_hz: np.ndarray  # (rewired graphs, cells)
    first_trial: Trial


def activate(
    graph: Graph,
    protocol: Protocol,
    threads: int,
    progress: Progress,
    scheduler: str | None = None,
    listener: Callable[[Trial], None] = lambda trial: None,
) -> Responses:
    """`listener` gets each trial of the intact wiring, in order. Nothing depends on `threads` or `scheduler`."""
    targets, expected = chosen_cells(graph, protocol)
    protocol = protocol.for_brain(graph)
    rates, rewired_hz = Rates(graph.size), np.empty((protocol.rewired or 0, graph.size))

    def run(wiring: Graph, rewiring: int | None) -> Iterator[Trial]:
        load = StoredBrain(graph.name, graph.fingerprint, rewiring).load if scheduler else lambda: wiring
        return trials(load, protocol, targets, pool)

    with pool_for(threads, scheduler, progress) as pool:
        progress.report("simulating")
        for last in run(graph, None):
            if not rates.trials:
                first = last
            rates.add(last)
            listener(last)
            progress.report("simulating", rates.trials / protocol.trials)
        rewired_hz = rewired_hz[:0] if last.over_limit else rewired_hz
        for seed, hz in enumerate(rewired_hz):
            progress.report("comparing", seed / len(rewired_hz))
            other, its_rates = load_rewired(graph, seed, progress.quiet()), Rates(graph.size)
            for trial in run(other, seed):
                its_rates.add(trial)
            hz[np.argsort(graph.cells.body)] = its_rates.hz[np.argsort(other.cells.body)]

    activated = np.isin(graph.cells.body, targets.activated)
    responding = np.flatnonzero((rates.hz > 0) & ~activated)
    ranked = responding[np.argsort(-rates.hz[responding], kind="stable")]
    is_a_test = len(expected) and len(rewired_hz)
    notes = _notes(graph, protocol, first, last, len(responding), len(rewired_hz))
    summary = Activation(
        **dict(provenance.this_machine()),
        brain=graph.summary,
        protocol=protocol,
        complete=not last.over_limit,
        runaway=any(note.key in ("runaway", "persists") for note in notes),
        trials=rates.trials,
        activated=len(targets.activated),
        silenced=len(targets.silenced),
        responding=len(responding),
        spikes=rates.spikes,
        responders=_responders(graph, rates, rewired_hz, ranked[:_LISTED]),
        rank=rank_among(rates.hz[expected].mean(), rewired_hz[:, expected].mean(axis=1)) if is_a_test else None,
        notes=notes,
    )
    return Responses(summary, activated, rates, rewired_hz, first)


def _selected(graph: Graph, cells: str) -> np.ndarray:
    return Selector(graph).some(cells) if cells.strip() else np.empty(0, np.int64)


def chosen_cells(graph: Graph, protocol: Protocol) -> tuple[Targets, np.ndarray]:
    """Also the indices of the expected cells. It refuses a choice that cannot work."""
    activated = select(graph, protocol.cells)
    silenced = _selected(graph, protocol.silence)
    if not len(activated := np.setdiff1d(activated, silenced)):
        raise FruitFlyError(f"{protocol.cells[:80]!r} leaves no cell of {graph.name} to activate that is not silenced.")
    if (kicks := len(activated) * protocol.hz * protocol.seconds) > limits.MAX_KICKS:
        raise FruitFlyError(
            f"{len(activated):,} cells at {protocol.hz:g} Hz for {protocol.seconds:g} s are {kicks:,.0f} spikes of "
            f"input a trial; the limit is {limits.MAX_KICKS:,}. Choose fewer cells, or shorter trials."
        )
    return Targets(graph.cells.body[activated], graph.cells.body[silenced]), _selected(graph, protocol.expect)


def _responders(graph: Graph, rates: Rates, rewired_hz: np.ndarray, cells: np.ndarray) -> list[Responder]:
    index, found = Index(graph), []
    figures = (values[cells].tolist() for values in (rates.hz, *rates.bounds_hz, rates.latency_ms))
    for cell, hz, low, high, latency in zip(cells.tolist(), *figures, strict=True):
        rate = Interval(mean=hz) if np.isnan(low) else Interval(mean=hz, low=low, high=high)
        others, rewired = rewired_hz[:, cell], None
        if len(others):
            as_high = int((others >= hz).sum())
            rewired = Rewired(mean=others.mean(), least=others.min(), most=others.max(), as_high=as_high)
        found.append(Responder(**dict(index.brief(cell)), rate_hz=rate, latency_ms=latency, rewired=rewired))
    return found


def _notes(
    graph: Graph, protocol: Protocol, first: Trial, last: Trial, responding: int, rewired: int
) -> list[Sentence]:
    notes, weaker = [], f"{_WEAKER * protocol.synapse_mv:.3g}"
    if last.over_limit:
        key = "runaway" if sustains_itself(last.lingering, protocol.spike_limit) else "over_limit"
        when = {"trial": last.number + 1, "seconds": f"{last.length / STEPS_A_SECOND:g}"}
        notes.append(sentence(SENTENCES, key, **when, limit=f"{protocol.spike_limit:,}", weaker=weaker))
    elif len(first.lingering):
        notes.append(sentence(SENTENCES, "persists", cells=f"{len(np.unique(first.lingering)):,}", weaker=weaker))
    holds = {
        "silent": not responding,
        "generated": graph.source == "generated",
        "extract": graph.extract,
        "unranked": protocol.expect and not protocol.rewired,
        "chosen": responding and rewired,
    }
    return notes + [sentence(SENTENCES, key) for key, true in holds.items() if true]
