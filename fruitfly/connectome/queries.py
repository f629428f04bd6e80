"""Finding cells by name, and describing one with its partners."""

from itertools import islice

import numpy as np
from pydantic import Field

from fruitfly.connectome.cells import LAYERS, SIDES
from fruitfly.connectome.extract import Member
from fruitfly.connectome.graph import STRONGEST, TARGET_BITS, TARGET_MASK, Graph
from fruitfly.connectome.selection import OTHER_NAMES, NoSuchCells, Selector
from fruitfly.errors import FruitFlyError
from fruitfly.records import BodyId, Record

_GROUPS = 12
FIRST_CELLS = 24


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
    selected: int  # cells that the query names exactly
    groups: list[Group]  # best first
    total: int  # cells that are selected, or in one of the groups
    cells: list[CellBrief]  # the first few of them, from each side in turn
    near: list[str]  # if nothing matched


class Index:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._selector = Selector(graph)
        self._with_added = Selector(graph, with_added=True)

    def search(self, query: str, limit: int = FIRST_CELLS) -> Matches:
        """The cells that the query selects come first. Then come those whose name merely holds it."""
        query, selector = query.strip().lower(), self._selector
        try:
            selected = np.flatnonzero(selector.mask(query))
        except NoSuchCells:
            selected = np.empty(0, int)
        holding = sorted((name for name in selector.names if query and query in name), key=lambda n: n.find(query) > 0)
        matches = (match for name in holding for match in selector.names[name] if match[0] not in OTHER_NAMES)
        groups, parts = [], [selected]
        for kind, code in islice(matches, _GROUPS):
            members = np.flatnonzero((selector.labels[kind].codes == code) & selector.eligible)
            if len(members):
                groups.append(Group(kind=kind, name=selector.labels[kind].names[code], count=len(members)))
                parts.append(members)
        listed = np.zeros(self.graph.size, bool)
        found: list[int] = []
        for part in parts:
            if len(found) < limit:
                found += self._sides_in_turn(part[~listed[part]])[: limit - len(found)].tolist()
            listed[part] = True
        return Matches(
            selected=len(selected),
            groups=groups,
            total=int(listed.sum()),
            cells=[self.brief(cell) for cell in found],
            near=selector.near(query) if query and not found else [],
        )

    def _sides_in_turn(self, cells: np.ndarray) -> np.ndarray:
        sides, turn = self.graph.cells.side[cells], np.empty(len(cells), int)
        for side in range(len(SIDES)):
            turn[sides == side] = np.arange(np.count_nonzero(sides == side))
        return cells[np.argsort(turn, kind="stable")]

    def select(self, cells: str | None = None, side: str | None = None, index: int | None = None) -> np.ndarray:
        """For an intervention, the cells that meet every condition given: with none, the whole brain."""
        chosen = np.ones(self.graph.size, bool) if cells is None else self._with_added.mask(cells)
        if side is not None:
            chosen &= self.graph.cells.side == SIDES.index(side)
        if index is not None:
            chosen &= np.arange(self.graph.size) == self._checked(index)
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
            synapses_in=int(graph.traced_inputs[cell]),
            synapses_out=int(np.abs(row.data).sum()),
            upstream=partners(graph.upstream[cell]),
            downstream=partners(strongest),
            chosen=next((member for member in members if member.body == cells.body[cell]), None),
        )

    def _checked(self, cell: int) -> int:
        if not 0 <= cell < self.graph.size:
            raise FruitFlyError(
                f"There is no cell {cell}: indices run from 0 to {self.graph.size - 1}. Give a body id as a name."
            )
        return cell
