"""Controls of the caller's own: an intervention, or random ones like it."""

from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.lines.learned import Learned


class Operation(NamedTuple):
    intervention: Intervention
    learned: Learned | None  # the readout that plays under it
    at_random: bool = False  # whether each game gets random cells in place of these

    def in_game(self, graph: Graph, seed: int) -> Intervention:
        return matched(graph, self.intervention, seed) if self.at_random else self.intervention


def matched(graph: Graph, intervention: Intervention, seed: int) -> Intervention:
    """The same thing done to as many cells of each layer, drawn at random."""
    rng, layer = np.random.default_rng([seed, 2]), graph.cells.layer

    def drawn(cells: np.ndarray, among: np.ndarray) -> np.ndarray:
        distinct, where = np.unique(cells, return_inverse=True)
        others = distinct.copy()
        for each in np.unique(layer[distinct]):
            in_layer = layer[distinct] == each
            others[in_layer] = rng.choice(among[layer[among] == each], in_layer.sum(), replace=False)
        return others[where]

    every = np.arange(graph.size)
    silenced, stimulated = drawn(intervention.silenced, every), drawn(intervention.stimulated, every)
    return Intervention(silenced, stimulated, intervention.current, drawn(intervention.covered, graph.sensory))


def takes_whole_layers(graph: Graph, intervention: Intervention) -> bool:
    """Then there are no other cells to draw."""
    layer = graph.cells.layer
    chosen = np.union1d(intervention.silenced, intervention.stimulated)
    covered = len(np.unique(intervention.covered))
    return np.isin(layer, layer[chosen]).sum() == len(chosen) and covered in (0, len(graph.sensory))
