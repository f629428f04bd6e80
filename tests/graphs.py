"""Small graphs, made straight from arrays."""

import numpy as np

from fruitfly.connectome.sources.user_tables.build import read_tables
from fruitfly.progress import Progress


def graph_of(pre, post, synapses, size):
    """Cell k has the body id k + 1. `synapses` is signed."""
    edges = {"pre": np.add(pre, 1), "post": np.add(post, 1), "weight": synapses}
    return read_tables([{"id": np.arange(size) + 1}], edges, "made", Progress()).graph


def random_graph(seed, size=60, density=0.15, strongest=60, inhibiting=0.3):
    rng = np.random.default_rng(seed)
    pre, post = np.nonzero(rng.random((size, size)) < density)
    sign = np.where(rng.random(size) < inhibiting, -1, 1)
    return graph_of(pre, post, rng.integers(1, strongest, len(pre)) * sign[pre], size)
