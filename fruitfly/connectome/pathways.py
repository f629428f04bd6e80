"""Short pathways from named visual cells to named DNs, and the circuit that they make within a whole brain."""

from typing import NamedTuple

import numpy as np

from fruitfly.connectome.cells import LEFT, RIGHT
from fruitfly.connectome.circuit import extracted
from fruitfly.connectome.extract import Member, Role
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError

_LEAST_SYNAPSES = 5  # the usual threshold for a connection that is taken to be real


class Pathway(NamedTuple):
    """Two cell types."""

    sensor: str
    dn: str

    def __str__(self) -> str:
        return f"{self.sensor} → {self.dn}"


PURSUIT = Pathway("LC9", "DNp09")  # Bidaye et al., Neuron 2020
AVOIDANCE = (Pathway("LC16", "pIP1"), Pathway("LPLC2", "DNp103"), Pathway("LPLC2", "DNp01"))
"""A brain uses the first that it has. All start at cells that answer looming."""


def by_side(graph: Graph, cell_type: str) -> list[np.ndarray]:
    """The indices of the left cells of that type, and of the right ones."""
    of_type = graph.cells.type.among(cell_type)
    return [np.flatnonzero(of_type & (graph.cells.side == side)) for side in (LEFT, RIGHT)]


def pathways_of(graph: Graph) -> tuple[Pathway, Pathway]:
    """For pursuit and for avoidance. They are chosen by name, so rewiring never changes the choice."""

    def first(choices: tuple[Pathway, ...]) -> Pathway:
        for pathway in choices:
            if all(len(cells) for cell_type in pathway for cells in by_side(graph, cell_type)):
                return pathway
        wanted = ", or ".join(f"{sensor} and {dn}" for sensor, dn in choices)
        raise FruitFlyError(f"This needs {wanted} on both sides, and {graph.name} lacks them. circuit80 has them.")

    return first((PURSUIT,)), first(AVOIDANCE)


def cut_pathways(graph: Graph, name: str) -> Graph:
    """Every cell of those types, every cell that links a sensor to one of those DNs, and all edges among them."""
    sensors, dns = zip(*pathways_of(graph), strict=True)
    is_input, is_output = graph.cells.type.among(*sensors), graph.cells.type.among(*dns)
    through = np.minimum(graph.synapses_from(np.flatnonzero(is_input)), graph.synapses_onto(is_output))
    is_bridge = (through >= _LEAST_SYNAPSES) & ~is_input & ~is_output
    chosen: tuple[tuple[Role, np.ndarray, str], ...] = (
        ("input", is_input, "named"),
        ("output", is_output, "named"),
        ("bridge", is_bridge, "between the inputs and the outputs"),
    )
    members = {
        cell: Member(body=int(graph.cells.body[cell]), type=graph.cells.type[cell], role=role, reason=reason)
        for role, mask, reason in chosen
        for cell in np.flatnonzero(mask).tolist()
    }
    return extracted(graph, name, members, sensors, rule="pathways")
