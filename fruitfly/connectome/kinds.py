"""The kinds of brain that a line can need."""

from enum import StrEnum

from fruitfly.connectome.cells import Layer
from fruitfly.connectome.graph import Graph


class BrainKind(StrEnum):
    whole = "whole"
    circuit = "circuit"
    pathways = "pathways"

    @property
    def description(self) -> str:
        return {
            BrainKind.whole: "a whole brain, with photoreceptors and descending neurons",
            BrainKind.circuit: "a circuit, with input and output cells",
            BrainKind.pathways: "the named pathways of a whole brain",
        }[self]


def kind_of(graph: Graph) -> BrainKind | None:
    """None for a graph that can be simulated, but that no line can play with."""
    if graph.extract and graph.has_roles:
        return BrainKind.pathways if graph.extract.rule == "pathways" else BrainKind.circuit
    return BrainKind.whole if graph.layer_sizes[[Layer.photoreceptors, Layer.descending]].all() else None
