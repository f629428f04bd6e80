"""A brain to look into, cut, activate and simulate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from fruitfly import limits
from fruitfly.api.models import dynamics_named
from fruitfly.api.simulation import Simulation
from fruitfly.connectome import importing, store
from fruitfly.connectome.cell_table import cell_table
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.selection import Chosen, Selector, as_text, select
from fruitfly.connectome.subcircuit import subcircuit
from fruitfly.errors import checked_seed
from fruitfly.lab.activation.experiment import activate
from fruitfly.lab.activation.records import Protocol
from fruitfly.lab.activation.tables import rate_table, spike_table
from fruitfly.lab.provenance import describe_brain
from fruitfly.parallel import usable_threads
from fruitfly.progress import Progress
from fruitfly.records import checked


@dataclass(frozen=True)
class Responses:
    """What an activation found."""

    rates: pa.Table
    spikes: pa.Table
    runaway: bool
    notes: list[str]


class Brain:
    """Cells and the synapse counts between them. It never changes."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def __repr__(self) -> str:
        return f"<Brain {describe_brain(self.graph.summary)}>"

    def __len__(self) -> int:
        return self.graph.summary.neurons

    @property
    def name(self) -> str:
        return self.graph.name

    @property
    def measured(self) -> bool:
        return self.graph.measured

    @property
    def credit(self) -> str | None:
        """Whose data it is, under what licence, and what to cite. None if we do not know."""
        return self.graph.summary.credit

    @property
    def notes(self) -> list[str]:
        """What its import left out or had to assume."""
        return list(self.graph.notes)

    def cells(self, cells: Chosen | None = None) -> pa.Table:
        return cell_table(self.graph, self._selected(cells), in_full=True)

    def edges(self, pre: Chosen | None = None, post: Chosen | None = None) -> pa.Table:
        """`synapses` is negative where they inhibit."""
        sources, targets, body = self._selected(pre), self._selected(post), self.graph.cells.body
        wiring = (self.graph.rows(sources) if len(sources) else self.graph.matrix(slice(0)))[:, targets].tocoo()
        return pa.table({"pre": body[sources][wiring.row], "post": body[targets][wiring.col], "synapses": wiring.data})

    def subcircuit(self, cells: Chosen, *, keep_normalisation: bool) -> "Brain":
        """With `keep_normalisation`, a synapse weighs what it did here. Without, those left grow to fill in."""
        return Brain(subcircuit(self.graph, Selector(self.graph).some(cells), f"{self.name}-part", keep_normalisation))

    def rewired(self, seed: int = 0) -> "Brain":
        """The same cells with the same numbers of edges, wired at random."""
        return Brain(store.load_rewired(self.graph, checked_seed(seed), Progress()))

    def save(self, name: str, *, replace: bool = False) -> "Brain":
        """Into the data folder, where the command and the page find it too."""
        return Brain(store.store_brain(self.graph, name, Progress(), replace))

    def activate(
        self,
        cells: Chosen,
        *,
        hz: float = limits.ACTIVATION_HZ,
        seconds: float = 1.0,
        trials: int = limits.TRIALS,
        silence: Chosen | None = None,
        seed: int = 0,
        synapse_mv: float = limits.SYNAPSE_MV,
        spike_limit: int = limits.SPIKE_LIMIT,
        rewired: int = 0,
        threads: int | None = None,
    ) -> Responses:
        """As `fruitfly activate`."""
        numbers = {"hz": hz, "seconds": seconds, "trials": trials, "seed": seed, "synapse_mv": synapse_mv}
        chosen = {"cells": as_text(cells), "silence": "" if silence is None else as_text(silence)}
        protocol = checked(Protocol, **chosen, **numbers, spike_limit=spike_limit, rewired=rewired)
        spikes: list[pa.Table] = []
        found = activate(
            self.graph,
            protocol,
            usable_threads(threads),
            Progress(),
            listener=lambda trial: spikes.append(spike_table(self.graph, trial)),
        )
        notes = [note.text for note in found.summary.notes]
        return Responses(rate_table(self.graph, found), pa.concat_tables(spikes), found.summary.runaway, notes)

    def simulate(
        self,
        dynamics: Literal["glance", "glance-spikes", "fly64", "shiu", "rate"] = "glance",
        *,
        seed: int = 0,
        threads: int | None = None,
        **settings: float | ArrayLike,
    ) -> Simulation:
        """`settings` are those of the dynamics."""
        return Simulation(self.graph, dynamics_named(dynamics, self.graph, usable_threads(threads), settings), seed)

    def _selected(self, cells: Chosen | None) -> np.ndarray:
        return np.flatnonzero(~self.graph.cells.added) if cells is None else select(self.graph, cells)


def load_brain(name: str | None = None) -> Brain:
    """Without a name: a measured whole brain if there is one, else the generated `standin`."""
    return Brain(store.load_brain(name))


def import_brain(name: str, *, edges: Any, cells: Any = (), replace: bool = False) -> Brain:
    """Each table is a path or a data frame, and `cells` may be a list of them. It prints what it understood."""
    lists: Sequence[Any] = cells if isinstance(cells, list | tuple) else [] if cells is None else [cells]
    graph, understood = importing.import_tables(lists, edges, name, Progress(), replace)
    print(*understood, *graph.notes, sep="\n")
    return Brain(graph)
