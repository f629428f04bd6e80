"""Some of a graph's cells, with every edge among them."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.extract import Extract
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.sources import official


def subcircuit(
    graph: Graph, kept: np.ndarray, name: str, keep_normalisation: bool, roles: Extract | None = None
) -> Graph:
    """`kept` is ascending. Unless it keeps its parent's normalisation, the inputs that are left grow to fill in."""
    credit = graph.summary.credit or (official.CREDIT if graph.source == "official" else None)
    origin = {"parent_fingerprint": graph.fingerprint, "credit": credit}
    extract = (roles or Extract(parent=graph.name, rule="chosen")).model_copy(update=origin)
    synapses = sparse.csr_array(abs(graph.rows(kept)[:, kept]))
    outside = (graph.normalisers[kept] - synapses.sum(axis=0)).astype(np.int32) if keep_normalisation else None
    cells, eye = replace(graph.cells.take(kept), outside_inputs=outside), kept[kept < graph.photoreceptors.stop]
    part = assemble(name, graph.source, cells, synapses, graph.eye_xy[eye], graph.eye_tier[eye], extract)
    return replace(part, notes=tuple(f"In {graph.name}: {note}" for note in graph.notes))


def synapse_growth(part: Graph, parent: Graph) -> float:
    """How many times more a synapse weighs in the part, where weights are normalised: the median over its cells."""
    in_parent = np.argsort(parent.cells.body)
    in_parent = in_parent[parent.cells.body.searchsorted(part.cells.body, sorter=in_parent)]
    growth = (parent.normalisers[in_parent] / part.normalisers)[part.inputs > 0]
    return float(np.median(growth)) if len(growth) else 1.0
