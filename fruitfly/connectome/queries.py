"""Finding cells by name, and describing one with its partners."""

from difflib import get_close_matches
from functools import cached_property

import numpy as np
from pydantic import Field

from fruitfly.connectome.cells import LAYERS, SIDES, Labels
from fruitfly.connectome.extract import Member
from fruitfly.connectome.graph import STRONGEST, TARGET_BITS, TARGET_MASK, Graph
from fruitfly.errors import FruitFlyError
from fruitfly.records import BodyId, Record

_GROUPS, _CELLS = 12, 24


class CellBrief(Record):
    index: int
    body: BodyId
    type: str
    side: str
    layer: str


class Partner(CellBrief):
    synapses: int  # negative where they inhibit


class Neuron(CellBrief):
    cell_class: str = Field(serialization_alias="class")
    superclass: str
    transmitter: str
    synapses_in: int
    synapses_out: int
    upstream: list[Partner]  # strongest first, by magnitude
    downstream: list[Partner]
    chosen: Member | None  # in a circuit: its role, and why it is there


class Group(Record):
    kind: str
    name: str
    count: int


class Matches(Record):
    groups: list[Group]  # best first
    cells: list[CellBrief]  # the first few
    near: list[str]  # if nothing matched


class Index:
    """A name is a type, a class, a superclass, a layer or a role in a circuit, in any letter case."""

    def __init__(self, graph: Graph) -> None:
        self.graph, cells = graph, graph.cells
        self._labels = {
            "layer": Labels(cells.layer, LAYERS),
            "type": cells.type,
            "class": cells.cell_class,
            "superclass": cells.superclass,
        }
        if graph.extract:
            self._labels["role"] = Labels.of(graph.roles.tolist())

    @cached_property
    def _names(self) -> dict[str, list[tuple[str, int]]]:
        """Each lower-case name's kinds and codes."""
        names: dict[str, list[tuple[str, int]]] = {}
        for kind, labels in self._labels.items():
            for code, name in enumerate(labels.names):
                names.setdefault(name.lower(), []).append((kind, code))
        names.pop("", None)
        return dict(sorted(names.items(), key=lambda item: (len(item[0]), item[0])))

    def search(self, query: str) -> Matches:
        query, cells = query.strip().lower(), self.graph.cells
        names = sorted((name for name in self._names if query and query in name), key=lambda name: name.find(query) > 0)
        found = np.flatnonzero(cells.body == int(query)).tolist() if query.isdecimal() and len(query) < 19 else []
        groups = []
        for kind, code in [match for name in names[:_GROUPS] for match in self._names[name]]:
            members = np.flatnonzero(self._labels[kind].codes == code)
            groups.append(Group(kind=kind, name=self._labels[kind].names[code], count=len(members)))
            found += members[: max(_CELLS - len(found), 0)].tolist()
        near = self._near(query) if query and not found else []
        return Matches(groups=groups, cells=[self.brief(cell) for cell in dict.fromkeys(found)], near=near)

    def _near(self, query: str) -> list[str]:
        letters = set(query)
        likeliest = sorted(self._names, key=lambda name: len(letters.symmetric_difference(name)))[:200]
        matches = (self._names[name][0] for name in get_close_matches(query, likeliest, 5, 0.5))
        return [self._labels[kind].names[code] for kind, code in matches]

    def select(self, name: str | None = None, side: str | None = None, cell: int | None = None) -> np.ndarray:
        """The cells that meet every condition given: with none, the whole brain."""
        chosen = np.ones(self.graph.size, bool)
        if name is not None:
            if not (matches := self._names.get(name.strip().lower())):
                near = ", ".join(self._near(name.strip().lower()))
                raise FruitFlyError(
                    f"No type, class or layer is called {name!r}." + (f" Nearest: {near}." if near else "")
                )
            chosen &= np.any([self._labels[kind].codes == code for kind, code in matches], axis=0)
        if side is not None:
            chosen &= self.graph.cells.side == SIDES.index(side)
        if cell is not None:
            chosen &= np.arange(self.graph.size) == self._checked(cell)
        return np.flatnonzero(chosen)

    def brief(self, cell: int) -> CellBrief:
        cells = self.graph.cells
        side, layer = SIDES[cells.side[cell]], LAYERS[cells.layer[cell]]
        return CellBrief(index=cell, body=int(cells.body[cell]), type=cells.type[cell], side=side, layer=layer)

    def describe(self, cell: int) -> Neuron:
        graph, cells = self.graph, self.graph.cells
        row = graph.matrix(slice(self._checked(cell), cell + 1))
        outgoing = row.data << TARGET_BITS | row.indices
        strongest = outgoing[np.argsort(-np.abs(row.data), kind="stable")[:STRONGEST]]
        members = graph.extract.cells if graph.extract else ()

        def partners(edges: np.ndarray) -> list[Partner]:
            pairs = zip((edges & TARGET_MASK).tolist(), (edges >> TARGET_BITS).tolist(), strict=True)
            return [Partner(**dict(self.brief(other)), synapses=count) for other, count in pairs if count]

        return Neuron(
            **dict(self.brief(cell)),
            cell_class=cells.cell_class[cell],
            superclass=cells.superclass[cell],
            transmitter=cells.transmitter[cell],
            synapses_in=int(graph.inputs[cell]),
            synapses_out=int(np.abs(row.data).sum()),
            upstream=partners(graph.upstream[cell]),
            downstream=partners(strongest),
            chosen=next((member for member in members if member.body == cells.body[cell]), None),
        )

    def _checked(self, cell: int) -> int:
        if not 0 <= cell < self.graph.size:
            raise FruitFlyError(f"There is no cell {cell}: indices run from 0 to {self.graph.size - 1}.")
        return cell
