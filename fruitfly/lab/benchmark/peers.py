"""Other ways to step Fly64 on our graph, for the benchmark to run beside ours."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numba
import numpy as np
from scipy import sparse

from fruitfly.brain.model import DECAY, TICK_SECONDS, Model
from fruitfly.connectome.graph import Graph


def weight_matrix(graph: Graph) -> sparse.csr_array:
    """Target × source, in float32."""
    share = (1 / graph.normalisers).astype(np.float32)
    return sparse.csr_array(sparse.diags_array(share) @ graph.matrix().T.tocsr().astype(np.float32))


def scipy_tick(graph: Graph, weights: sparse.csr_array) -> Callable[[], np.ndarray]:
    """As Fly64 does it, on one thread: it sums only the columns of the cells that fired. Each call returns those."""
    by_source, model, rng = weights.tocsc(), Model(graph), np.random.default_rng(0)
    v, fired = np.zeros(graph.size, np.float32), np.empty(0, int)

    def tick() -> np.ndarray:
        nonlocal v, fired
        noise = rng.random(graph.size, np.float32) < model.noise_hz * TICK_SECONDS
        v = DECAY * v + model.gain * by_source[:, fired].sum(axis=1) + model.tonic
        v[noise] += model.noise_amplitude
        fired = np.flatnonzero(v >= 1)
        v[fired] = 0
        return fired

    return tick


def flybrain_tick(graph: Graph, weights: sparse.csr_array) -> Callable[[int], np.ndarray] | None:
    """One step of `flybrain` at a thread count, if it is installed. Given our graph, it downloads nothing."""
    if not find_spec("flybrain"):
        return None
    from flybrain import FlyBrain

    with TemporaryDirectory() as folder:
        sparse.save_npz(Path(folder) / "weights.npz", weights, compressed=False)
        np.savez(Path(folder) / "brain.npz", visual=np.arange(len(graph.eye_xy)), azimuth=0, cell_type=0, side=0)
        peer = FlyBrain(folder, device="cpu")
    peer.gain, peer.tonic = Model.gain, Model.tonic

    def tick(threads: int) -> np.ndarray:
        numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))
        return peer.step()

    return tick
