"""Rate units, for circuits: each update, h ← 0.3·h + 0.7·tanh(drive + 1.4·W·h).

W is the signed synapse count over the target's total of signed inputs. Every array holds 32 runs side by side.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from fruitfly.arrays import aligned
from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH, load, store, tanh
from fruitfly.compiled import inner, kernel
from fruitfly.connectome.graph import Graph

RETAINED, GAIN = 0.3, 1.4
UPDATES = 3  # in one step
HEBBIAN_RATE = 0.01  # a step


class RateUnits(NamedTuple):
    starts: np.ndarray  # cell i's inputs are the edges from starts[i] to starts[i + 1]
    sources: np.ndarray
    weights: np.ndarray  # GAIN·W
    alive: np.ndarray  # 0 for a silenced cell, else 1
    injected: np.ndarray
    drive: np.ndarray  # (cells, 32), set by the caller
    h: np.ndarray  # (cells, 32)
    upcoming: np.ndarray  # (cells, 32) scratch, since all cells update at once
    efficacy: np.ndarray  # (edges, 32) factors on Hebbian synapses; empty if synapses are fixed

    @classmethod
    def of(cls, graph: Graph, hebbian: bool = False, weights: sparse.csr_array | None = None) -> "RateUnits":
        weights, shape = weight_matrix(graph) if weights is None else weights, (graph.size, WIDTH)
        units = cls(
            starts=weights.indptr.astype(np.uint32),
            sources=weights.indices.astype(np.uint32),
            weights=(GAIN * weights.data).astype(np.float32),
            alive=np.ones(graph.size, np.float32),
            injected=np.zeros(graph.size, np.float32),
            drive=aligned(shape, np.float32),
            h=aligned(shape, np.float32),
            upcoming=aligned(shape, np.float32),
            efficacy=aligned((weights.nnz if hebbian else 0, WIDTH), np.float32),
        )
        units.reset()
        return units

    def reset(self) -> None:
        self.h[:] = 0
        self.efficacy[:] = 1

    def intervene(self, intervention: Intervention) -> None:
        self.alive[:] = 1
        self.alive[intervention.silenced] = 0
        self.h[intervention.silenced] = 0
        self.injected[:] = np.bincount(intervention.stimulated, intervention.current, len(self.alive))


def weight_matrix(graph: Graph) -> sparse.csr_array:
    """W, target × source."""
    signed = sparse.csr_array(abs(graph.matrix()).T.multiply(graph.cells.certain_sign[None, :]))
    signed.eliminate_zeros()
    return sparse.csr_array(signed.multiply(1 / np.maximum(abs(signed).sum(axis=1), 1)[:, None]))


@kernel
def step(units: RateUnits) -> None:
    hebbian = len(units.efficacy) > 0
    for _ in range(UPDATES):
        for cell in range(len(units.alive)):
            total = load(units.drive, cell * WIDTH) + units.injected[cell]
            for edge in range(units.starts[cell], units.starts[cell + 1]):
                signal = load(units.h, units.sources[edge] * WIDTH) * units.weights[edge]
                total = total + (signal * load(units.efficacy, edge * WIDTH) if hebbian else signal)
            h = RETAINED * load(units.h, cell * WIDTH) + (1 - RETAINED) * tanh(total)
            store(units.upcoming, cell * WIDTH, h * units.alive[cell])
        for cell in range(len(units.alive)):
            store(units.h, cell * WIDTH, load(units.upcoming, cell * WIDTH))
    if hebbian:
        _adapt(units)


@inner
def _adapt(units: RateUnits) -> None:
    """Each efficacy drifts towards 1 + pre × post, so it stays within 0 and 2 and no synapse changes sign."""
    for cell in range(len(units.alive)):
        post = load(units.h, cell * WIDTH)
        for edge in range(units.starts[cell], units.starts[cell + 1]):
            efficacy = load(units.efficacy, edge * WIDTH)
            wanted = 1.0 + load(units.h, units.sources[edge] * WIDTH) * post
            store(units.efficacy, edge * WIDTH, efficacy + HEBBIAN_RATE * (wanted - efficacy))
