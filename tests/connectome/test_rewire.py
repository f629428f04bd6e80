from collections import Counter

import numpy as np

from fruitfly.connectome.rewire import rewire
from fruitfly.progress import Progress


def test_rewiring_keeps_degrees_signs_and_block_counts(small):
    def census(graph):
        wiring, body, kind = graph.matrix().tocoo(), graph.cells.body, graph.cells.superclass.codes
        degrees = [np.bincount(body[ends]) for ends in (wiring.row, wiring.col)]
        drive = [np.bincount(body[wiring.col], wiring.data.clip(*limits)) for limits in ((0, None), (None, 0))]
        blocks = Counter(zip(kind[wiring.row].tolist(), kind[wiring.col].tolist(), strict=True))
        return degrees, drive, blocks, body[wiring.row] * 10**6 + body[wiring.col]

    before, after = census(small), census(rewire(small, 0, Progress()))
    assert np.array_equal(before[0], after[0]) and np.array_equal(before[1], after[1]) and before[2] == after[2]
    assert np.isin(after[3], before[3]).mean() < 0.15
