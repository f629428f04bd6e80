"""The rate units against a plain NumPy transcription."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.brain import rate
from fruitfly.brain.model import Intervention, Model
from fruitfly.brain.simulator import Simulator


def plain_weights(graph):
    sign = [
        {"acetylcholine": 1, "gaba": -1, "glutamate": -1}.get(graph.cells.transmitter[k], 0) for k in range(graph.size)
    ]
    signed = abs(graph.matrix().toarray()).T * sign
    return signed / np.maximum(abs(signed).sum(axis=1, keepdims=True), 1)


@given(st.integers(0, 10**6), st.booleans())
def test_every_lane_follows_the_published_equation(circuit80, seed, hebbian):
    rng, weights = np.random.default_rng(seed), plain_weights(circuit80)
    units, silenced, stimulated = rate.RateUnits.of(circuit80, hebbian), rng.choice(80, 3), rng.choice(80, 2)
    units.intervene(Intervention(silenced, stimulated, np.array([0.5, -0.3])))
    alive, injected = ~np.isin(np.arange(80), silenced), np.bincount(stimulated, [0.5, -0.3], 80)
    lane, h, efficacy = rng.integers(32), np.zeros(80), np.ones((80, 80))
    for _ in range(40):
        units.drive[circuit80.sensory] = rng.uniform(-1, 1, (32, 32))
        rate.step(units)
        for _ in range(3):
            h = alive * (0.3 * h + 0.7 * np.tanh(units.drive[:, lane] + injected + 1.4 * (weights * efficacy) @ h))
        efficacy += hebbian * 0.01 * (1 + np.outer(h, h) - efficacy)
        assert units.h[:, lane] == pytest.approx(h, abs=1e-4)
    assert abs(h[circuit80.roles == "output"]).max() > 0.01


def test_a_graph_with_no_eye_can_also_spike(circuit80):
    brain = Simulator(Model(circuit80, tonic=0.3))
    assert sum(len(brain.step()) for _ in range(50)) > 80
