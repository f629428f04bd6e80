"""Gives an imported graph's photoreceptors their places on the eye, and adds some where there are none."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.cells import OUTER_RECEPTORS, RIGHT, Cells, Labels, Layer
from fruitfly.connectome.graph import Graph, Source
from fruitfly.eye.filling import Filling, fill_eye
from fruitfly.eye.lattice import hex_to_xy
from fruitfly.eye.placement import place_photoreceptors

_LAMINA_INPUTS = ("L1", "L2", "L3")  # the types that R1-6 drive
_ADDED_SUPERCLASS = "added"  # one of their own, so that rewiring keeps their edges apart from the measured ones


def assemble_with_eyes(
    name: str,
    source: Source,
    cells: Cells,
    synapses: sparse.csr_array,
    hexes: np.ndarray,
    in_column_table: np.ndarray | None = None,
    fill: bool = False,
) -> Graph:
    """Both arrays hold each cell's hex coordinates, or NaN. A photoreceptor with no side takes its target's.

    With `fill`, photoreceptors are added to the columns that lack them.
    """
    receptors = np.flatnonzero(cells.layer == Layer.photoreceptors)
    listed = hex_to_xy(hexes if in_column_table is None else in_column_table)
    columns = np.where(np.isnan(listed), hex_to_xy(hexes), listed)
    xy, tier, guide = place_photoreceptors(
        synapses[receptors],
        cells.body[receptors],
        listed[receptors],
        columns,
        outer=cells.type.among(*OUTER_RECEPTORS)[receptors],
        is_l1=cells.type.among("L1"),
        is_l3=cells.type.among("L3"),
    )
    sideless = (cells.side[receptors] > RIGHT) & (guide >= 0)
    cells.side[receptors[sideless]] = cells.side[guide[sideless]]
    if not np.isnan(columns).all():
        cells = replace(cells, column=columns.astype(np.float32))
    if fill and (filling := _filling(cells, synapses, columns)):
        cells = _with_added_receptors(cells, filling.beside)
        synapses = sparse.vstack([synapses, filling.synapses], "csr")
        synapses.resize((len(cells.body), len(cells.body)))
        xy = np.concatenate([xy, columns[filling.beside]])
        tier = np.append(tier, np.zeros(len(filling.beside), np.uint8))
    return assemble(name, source, cells, synapses, xy, tier)


def _filling(cells: Cells, synapses: sparse.csr_array, columns: np.ndarray) -> Filling | None:
    """None if there is no lamina to fill, or no traced R1-6 to go by."""
    has_column = ~np.isnan(columns[:, 0])
    of_types = (np.flatnonzero(cells.type.among(name) & has_column) for name in _LAMINA_INPUTS)
    lamina_types = [each for each in of_types if len(each)]
    outer = np.flatnonzero(cells.type.among(*OUTER_RECEPTORS))
    if not lamina_types or not len(outer):
        return None
    places = np.column_stack([np.nan_to_num(columns), cells.side])
    _, column_of = np.unique(places, axis=0, return_inverse=True)
    return fill_eye(synapses[outer].sum(axis=0), lamina_types, column_of)


def _with_added_receptors(cells: Cells, beside: np.ndarray) -> Cells:
    """They are labelled as the traced R1-6 are, so that a lesion of that type takes them too."""
    count = len(beside)
    traced = int(np.argmax(cells.type.among(*OUTER_RECEPTORS)))

    def like_traced(labels: Labels) -> Labels:
        return labels.extended(labels[traced], count)

    assert cells.column is not None
    return Cells(
        body=np.append(cells.body, -1 - np.arange(count)),
        side=np.append(cells.side, cells.side[beside]),
        layer=np.append(cells.layer, np.full(count, Layer.photoreceptors, np.uint8)),
        position=np.concatenate([cells.position, np.full((count, 3), np.nan, np.float32)]),
        type=like_traced(cells.type),
        superclass=cells.superclass.extended(_ADDED_SUPERCLASS, count),
        cell_class=like_traced(cells.cell_class),
        transmitter=like_traced(cells.transmitter),
        instance=cells.instance.extended("", count),
        flywire_type=like_traced(cells.flywire_type),
        has_soma=np.append(cells.has_soma, np.zeros(count, bool)),
        subclass=cells.subclass and like_traced(cells.subclass),
        other_names=cells.other_names and cells.other_names.extended("", count),
        column=np.concatenate([cells.column, cells.column[beside]]),
    )
