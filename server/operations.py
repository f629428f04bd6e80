"""The visitor's interventions on one brain, each of which can be undone."""

from typing import Any

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.queries import Index
from fruitfly.errors import FruitFlyError
from fruitfly.server.protocol import MAX_OPERATIONS, Operation


class Operations:
    def __init__(self) -> None:
        self._active: dict[int, tuple[dict[str, Any], Intervention]] = {}
        self._count = 0

    def add(self, operation: Operation, index: Index) -> None:
        if len(self._active) == MAX_OPERATIONS:
            raise FruitFlyError(f"At most {MAX_OPERATIONS} interventions can be active. Undo one first.")
        cells = index.select(operation.name, operation.side, operation.cell)
        if operation.action == "cover":
            cells = cells[cells < index.graph.photoreceptors.stop]
        if not len(cells):
            raise FruitFlyError(f"That selects no {'photoreceptor' if operation.action == 'cover' else 'cell'}.")
        effects = {
            "silence": Intervention(silenced=cells),
            "stimulate": Intervention(stimulated=cells, current=np.full(len(cells), operation.current, np.float32)),
            "cover": Intervention(covered=cells),
        }
        self._count += 1
        described = operation.model_dump() | {"id": self._count, "cells": len(cells)}
        if operation.cell is not None:
            described["neuron"] = index.brief(operation.cell)
        self._active[self._count] = described, effects[operation.action]

    def undo(self, number: int | None) -> None:
        """None undoes them all."""
        if number is None:
            self._active.clear()
        elif not self._active.pop(number, None):
            raise FruitFlyError(f"There is no active intervention {number}.")

    def describe(self) -> list[dict[str, Any]]:
        return [described for described, _ in self._active.values()]

    def effects(self) -> list[Intervention]:
        return [effect for _, effect in self._active.values()]
