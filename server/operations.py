"""What the visitors have done to the brain: the switches, and interventions that can each be undone."""

from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.queries import CellBrief, Index
from fruitfly.errors import FruitFlyError
from fruitfly.limits import MAX_DIAGRAM_CELLS
from fruitfly.server.messages import MAX_OPERATIONS, Operation
from fruitfly.storage import digest


class ActiveOperation(Operation):
    id: int
    cells: int
    neuron: CellBrief | None  # if it acts on just one
    members: list[int]  # the cells' indices, in a brain small enough to be drawn as a diagram


class _Active(NamedTuple):
    described: ActiveOperation
    intervention: Intervention
    effect: object  # equal for two that do the same


class Operations:
    def __init__(self) -> None:
        self.vision, self.silenced, self.rewired = True, False, False
        self.rewiring = 0  # the seed of the graph that plays while `rewired`
        self._active: dict[int, _Active] = {}
        self._count = 0

    def add(self, operation: Operation, index: Index) -> bool:
        """False if the same is in force already, as after a double click."""
        cells = index.select(operation.name, operation.side, operation.cell)
        if operation.action == "cover":
            cells = np.intersect1d(cells, index.graph.sensory)
        if not len(cells):
            raise FruitFlyError(f"That selects no {'sensory cell' if operation.action == 'cover' else 'cell'}.")
        effect = operation.action, operation.current if operation.action == "stimulate" else None, digest(cells)
        if any(active.effect == effect for active in self._active.values()):
            return False
        if len(self._active) == MAX_OPERATIONS:
            raise FruitFlyError(f"At most {MAX_OPERATIONS} interventions can be active. Undo one first.")
        interventions = {
            "silence": Intervention(silenced=cells),
            "stimulate": Intervention(stimulated=cells, current=np.full(len(cells), operation.current, np.float32)),
            "cover": Intervention(covered=cells),
        }
        self._count += 1
        neuron = index.brief(int(cells[0])) if len(cells) == 1 else None
        members = cells.tolist() if index.graph.size <= MAX_DIAGRAM_CELLS else []
        traced = int((~index.graph.cells.added[cells]).sum())
        described = ActiveOperation(**dict(operation), id=self._count, cells=traced, neuron=neuron, members=members)
        self._active[self._count] = _Active(described, interventions[operation.action], effect)
        return True

    def undo(self, number: int | None) -> None:
        """None undoes them all."""
        if number is None:
            self._active.clear()
        elif not self._active.pop(number, None):
            raise FruitFlyError(f"There is no active intervention {number}.")

    def describe(self) -> list[ActiveOperation]:
        return [active.described for active in self._active.values()]

    def interventions(self) -> list[Intervention]:
        return [active.intervention for active in self._active.values()]

    def switches(self, graph: Graph) -> list[Intervention]:
        switched = {Intervention.blindness: not self.vision, Intervention.silence: self.silenced}
        return [effect(graph) for effect, on in switched.items() if on]
