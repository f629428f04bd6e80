"""Photoreceptors for the columns whose own were not traced, so that the eye has no blind patches."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

RECEPTORS_A_COLUMN = 6  # R1 to R6
_FULL_COLUMN = 0.75  # this quantile of a type's input from photoreceptors counts as fully traced


class Filling(NamedTuple):
    synapses: sparse.csr_array  # new photoreceptors × cells
    beside: np.ndarray  # for each, a lamina cell of its column


def fill_eye(received: np.ndarray, lamina_types: list[np.ndarray], column_of: np.ndarray) -> Filling:
    """Tops up each lamina cell to what the well-traced cells of its type receive from photoreceptors.

    `received` is each cell's synapses from photoreceptors, and `lamina_types` the cells of each type that have a
    column. `column_of` numbers each cell's column. A column gets as many new photoreceptors as its worst-served cell
    lacks, and they share out what is missing.
    """
    cells = np.concatenate(lamina_types)
    full = np.concatenate([np.full(len(each), np.quantile(received[each], _FULL_COLUMN)) for each in lamina_types])
    missing = np.floor(full - received[cells]).clip(min=0).astype(np.int32)
    _, first_of_column, column = np.unique(column_of[cells], return_index=True, return_inverse=True)

    wanted = np.zeros(len(first_of_column), int)
    np.maximum.at(wanted, column, np.rint(RECEPTORS_A_COLUMN * missing / full.clip(min=1)).astype(int))
    first_receptor = np.cumsum(wanted) - wanted

    cell, turn = np.nonzero(np.arange(RECEPTORS_A_COLUMN) < wanted[column, None])
    shares = (missing[cell] + turn) // wanted[column[cell]]  # whole numbers that add up to what is missing
    pairs = first_receptor[column[cell]] + turn, cells[cell]
    synapses = sparse.csr_array((shares.astype(np.int32), pairs), (wanted.sum(), len(received)))
    synapses.eliminate_zeros()
    return Filling(synapses, np.repeat(cells[first_of_column], wanted))
