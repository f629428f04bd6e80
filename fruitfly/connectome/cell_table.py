"""Cells as rows of an Arrow table, named by body id."""

import numpy as np
import pyarrow as pa

from fruitfly.connectome.cells import LAYERS, SIDES, Labels
from fruitfly.connectome.graph import Graph


def cell_table(graph: Graph, listed: np.ndarray, in_full: bool = False, **more: np.ndarray) -> pa.Table:
    """`more` holds further columns, in which NaN becomes null."""
    cells = graph.cells
    labels = {"type": cells.type, "side": Labels(cells.side, SIDES), "layer": Labels(cells.layer, LAYERS)}
    if in_full:
        labels |= {"superclass": cells.superclass, "class": cells.cell_class, "instance": cells.instance}
        labels["transmitter"] = cells.transmitter
        more = {"sign": cells.sign[listed], **dict(zip("xyz", cells.position[listed].T, strict=True)), **more}
    words = {name: pa.array(each.names, pa.string()).take(each.codes[listed]) for name, each in labels.items()}
    figures = {name: pa.array(values, from_pandas=True) for name, values in more.items()}
    return pa.table({"body": cells.body[listed], **words, **figures})
