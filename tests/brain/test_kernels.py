"""The compiled engine against a plain NumPy transcription of the model."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from fruitfly.brain.calibration import GlanceDynamics, calibrate
from fruitfly.brain.glancer import Glancer, Rest
from fruitfly.brain.model import DECAY, Intervention, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.cells import Cells, Labels, Layer
from fruitfly.progress import Progress


@pytest.fixture(autouse=True, scope="module")
def many_cores():
    """So that every thread count is really used, even on two cores."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fruitfly.parallel.cores", lambda: 16)
        yield


def random_graph(rng, size, heavy):
    """With the signed counts it was made from. `heavy` edges make hubs whose input overflows 16 bits."""
    layer = np.r_[Layer.photoreceptors, Layer.descending, rng.integers(0, 8, size - 2)].astype(np.uint8)
    density = rng.choice([0.01, 0.1, 0.9])
    counts = rng.integers(1, 8_192 if heavy else 20, (size, size), np.int32) * (rng.random((size, size)) < density)
    blank, transmitter = Labels.of([""] * size), Labels.of(rng.choice(["gaba", "", ""], size).tolist())
    cells = Cells(
        np.arange(size),
        np.zeros(size, np.uint8),
        layer,
        np.zeros((size, 3)),
        *[blank] * 3,
        transmitter,
        blank,
        blank,
        layer < 0,
    )
    eyes = int((layer == Layer.photoreceptors).sum())
    graph = assemble("t", "generated", cells, sparse.csr_array(counts), np.zeros((eyes, 2)), np.zeros(eyes, np.uint8))
    order = graph.cells.body
    return graph, (counts * cells.sign[:, None])[np.ix_(order, order)]


def random_intervention(rng, graph):
    stimulated = rng.choice(graph.size, 4)
    currents = rng.normal(0, 0.5, 4).astype(np.float32)
    return Intervention(rng.choice(graph.size, 3), stimulated, currents, rng.choice(len(graph.eye_xy), 1))


def noise_of(key, size, hz):
    h = (np.arange(size, dtype=np.uint32) + np.uint32(key)) * np.uint32(0x7FEB352D)
    h = (h ^ h >> 15) * np.uint32(0x846CA68B)
    return (h ^ h >> 16) * np.uint32(0x2C1B3C6D) < int(hz * 0.02 * 2**32)


def plainly(model, counts, v, fired, light, ticks, seed=0):
    """Yields each tick's spikes, synaptic input and voltages."""
    size, change, keys = len(counts), model.intervention, np.random.default_rng(seed).bit_generator
    alive = ~np.isin(np.arange(size), change.silenced)
    scale = np.float32(model.gain / np.maximum(np.abs(counts).sum(axis=0), 1))
    drive = np.float32(model.tonic + np.bincount(change.stimulated, change.current, size))
    drive[: len(light)] += np.float32(light) * ~np.isin(np.arange(len(light)), change.covered)
    spikes = np.isin(np.arange(size), fired) & alive
    for _ in range(ticks):
        received = spikes @ counts
        noise = noise_of(keys.random_raw() >> 32, size, model.noise_hz) * np.float32(model.noise_amplitude)
        v = np.maximum(v * np.float32(DECAY) + np.float32(received) * scale + (drive + noise), np.float32(model.floor))
        spikes = (v >= 1) & alive
        v = v * ~spikes
        yield spikes, received * alive, v[alive]


@given(st.integers(0, 10**6), st.integers(2, 300), st.booleans(), st.integers(1, 5))
def test_a_run_matches_numpy_exactly(seed, size, heavy, threads):
    rng = np.random.default_rng(seed)
    graph, counts = random_graph(rng, size, heavy)
    model = Model(graph, tonic=0.25, noise_hz=5, intervention=random_intervention(rng, graph))
    light = rng.random(len(graph.eye_xy))
    brain, total = Simulator(model, seed, threads, record_all=True), 0
    brain.show(light)
    assert np.array_equal(graph.matrix().toarray(), counts)
    for spikes, received, v in plainly(model, counts, np.zeros(size, np.float32), [], light, 30, seed):
        assert np.array_equal(brain.step(), np.flatnonzero(spikes))
        assert np.array_equal(brain.received * model.alive(), received)
        assert np.array_equal(brain.v[model.alive()], v)
        total += spikes.sum()
    assert total or size < 10


@given(st.integers(0, 10**6), st.integers(2, 300), st.booleans(), st.integers(1, 4), st.integers(1, 40))
def test_glances_match_numpy_exactly(seed, size, heavy, threads, pictures):
    rng = np.random.default_rng(seed)
    graph, counts = random_graph(rng, size, heavy)
    model = Model(graph, gain=8, tonic=0.15, noise_hz=0, floor=-1, intervention=random_intervention(rng, graph))
    lights = rng.random((pictures, len(graph.eye_xy)))
    rest = Rest(rng.random(size, np.float32), np.flatnonzero(rng.random(size) < 0.3), 6)
    answer = Glancer(model, rest, threads).answer(lights)
    for light, all_received, all_spikes in zip(lights, *answer, strict=True):
        spikes, received, _ = zip(*plainly(model, counts, rest.v, rest.fired, light, 6), strict=True)
        assert np.array_equal(all_received, np.array(received)[:, graph.descending])
        assert np.array_equal(all_spikes, np.array(spikes)[:, graph.descending])


@pytest.mark.parametrize("current", [0.19, 0.25, 0.4, 0.7, 1.0])
def test_the_analytic_firing_rate(tiny, current):
    period = math.ceil(math.log(1 - (1 - DECAY) / current) / math.log(DECAY) - 1e-9)
    brain = Simulator(Model(tiny, gain=0, tonic=current, noise_hz=0))
    assert [len(brain.step()) for _ in range(3 * period)] == ([0] * (period - 1) + [tiny.size]) * 3


def test_noise_has_its_rate_and_no_memory(small):
    brain = Simulator(Model(small, gain=0, tonic=0, noise_amplitude=1))
    fired = [brain.step() for _ in range(200)]
    assert np.mean([len(cells) for cells in fired]) / small.size == pytest.approx(1.2 * 0.02, rel=0.02)
    assert np.bincount(np.concatenate(fired), minlength=small.size).var() == pytest.approx(200 * 0.024, rel=0.1)


def test_overlapping_runs_agree_at_any_thread_count(small):
    def spikes(threads):
        brain = Simulator(Model(small), 7, threads)
        return np.concatenate([brain.step() for _ in range(150)])

    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(spikes, [1, 2, 3, 16])
    assert len(first) > 50_000
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize("silenced", [0, 20])
def test_clocked_glances_equal_whole_runs_at_any_depth(small, silenced):
    lights = np.random.default_rng(0).random((40, len(small.eye_xy)), np.float32)
    model, rest = calibrate(small, GlanceDynamics(6), lights, 0, 2, Progress())
    model = model.under(Intervention(silenced=small.size - 1 - np.arange(silenced)))
    glancer = Glancer(model, rest, 2)
    received, spikes = glancer.answer(lights)
    assert 0.2 < spikes[:, -1, : -silenced or None].mean() < 0.5
    for light, expected in zip(lights[:3], spikes, strict=False):
        dns = np.arange(small.size)[small.descending]
        assert np.array_equal([np.isin(dns, fired) for fired in glancer.ticks(light)], expected)
    assert np.array_equal(Glancer(model, rest, 1, depth=4).answer(lights).received, received[:, :4])


def test_photoreceptors_that_share_a_point_get_its_light(small):
    rng = np.random.default_rng(0)
    lights, point_of = rng.random((5, 50), np.float32), rng.integers(50, size=len(small.eye_xy))
    model, rest = calibrate(small, GlanceDynamics(6), lights[:, point_of], 0, 2, Progress())
    received = Glancer(model, rest, 2, point_of=point_of).answer(lights).received
    glancer = Glancer(model, rest, 2)
    assert np.array_equal(received, glancer.answer(lights[:, point_of]).received) and np.ptp(received, axis=0).any()
