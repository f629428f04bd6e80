"""Gives an imported graph's photoreceptors their places on the eye."""

import numpy as np
from scipy import sparse

from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.cells import RIGHT, Cells, Layer
from fruitfly.connectome.graph import Graph, Source
from fruitfly.eye.lattice import hex_to_xy
from fruitfly.eye.placement import place_photoreceptors


def assemble_with_eyes(
    name: str,
    source: Source,
    cells: Cells,
    synapses: sparse.csr_array,
    hexes: np.ndarray,
    in_column_table: np.ndarray | None = None,
) -> Graph:
    """Both arrays hold each cell's hex coordinates, or NaN. A photoreceptor with no side takes its target's."""
    receptors = np.flatnonzero(cells.layer == Layer.photoreceptors)
    listed = hex_to_xy(hexes if in_column_table is None else in_column_table)
    xy, tier, guide = place_photoreceptors(
        synapses[receptors],
        cells.body[receptors],
        listed[receptors],
        columns=np.where(np.isnan(listed), hex_to_xy(hexes), listed),
        outer=cells.type.among("R1-R6", "R1-6")[receptors],
        is_l1=cells.type.among("L1"),
        is_l3=cells.type.among("L3"),
    )
    sideless = (cells.side[receptors] > RIGHT) & (guide >= 0)
    cells.side[receptors[sideless]] = cells.side[guide[sideless]]
    return assemble(name, source, cells, synapses, xy, tier)
