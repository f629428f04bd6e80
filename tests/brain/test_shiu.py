"""Shiu's model against its equations stepped plainly, and against Brian2 itself."""

import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm

from fruitfly.brain.shiu.kernel import Kicks
from fruitfly.brain.shiu.model import ShiuModel
from fruitfly.brain.shiu.simulator import ShiuSimulator
from fruitfly.connectome.selection import select
from fruitfly.lab.benchmark.brian2_peer import VARIABLE, brian2_python, run_in_brian2
from tests.graphs import graph_of, random_graph


@pytest.fixture
def brian2():
    if not brian2_python() and not os.environ.get("CI"):
        pytest.skip(f"Set {VARIABLE} to a Python that has Brian2.")
    return brian2_python()


def plainly(model, steps, kicks):
    """Every cell in every step. Returns spikes and voltages, each steps × cells."""
    size, weights = model.graph.size, model.graph.matrix().toarray() * model.synapse_mv
    step = expm(0.1 * np.array([[-1 / 20, 1 / 20], [0, -1 / 5]]))
    state, hears_at = np.zeros((2, size)), np.where(np.isin(range(size), model.silenced), steps, 0)
    pause = np.where(np.isin(range(size), model.activated), 1, 22)
    fired, voltages = np.zeros((steps, size), bool), np.zeros((steps, size))
    for now in range(steps):
        state = step @ state
        fired[now] = state[0] > 7
        state[:, fired[now]], hears_at = 0, np.where(fired[now], now + pause, hears_at)
        voltages[now], hears = state[0], hears_at <= now
        state[1] += hears * weights[fired[now - 18] & (now >= 18)].sum(axis=0)
        state[0] += hears * 68.75 * np.isin(range(size), kicks.cells[kicks.steps == now])
    return fired, voltages


def fixed_kicks(cells, steps, seed, chance=0.02):
    when, which = np.nonzero(np.random.default_rng(seed).random((steps, len(cells))) < chance)
    return Kicks(when, cells[which])


def spikes(run):
    return sorted(zip(run.steps.tolist(), run.cells.tolist(), strict=True))


@given(st.integers(0, 10_000), st.sampled_from([20, 60, 400]), st.sampled_from([0.1, 0.5]))
def test_spikes_and_voltages_are_those_of_the_equations(seed, strongest, inhibiting):
    graph = random_graph(seed, strongest=strongest, inhibiting=inhibiting)
    model = ShiuModel(graph, activated=np.arange(12), silenced=np.array([20, 21]))
    kicks = fixed_kicks(model.activated, 700, seed)
    ours, (fired, voltages) = ShiuSimulator(model).run(700, np.arange(graph.size), kicks), plainly(model, 700, kicks)
    assert spikes(ours) == list(zip(*np.nonzero(fired), strict=True)) and fired.sum() > 100
    np.testing.assert_allclose(ours.voltages, voltages, atol=1e-4)


def test_a_hub_hears_through_all_its_slots_and_a_long_run_stays_exact():
    pre, post = [*range(12), 12, 13], [12] * 12 + [13, 14]
    graph = graph_of(pre, post, [8_000] * 12 + [900, 900], 15)
    model = ShiuModel(graph, 0.02, activated=select(graph, list(range(1, 13))))
    kicks = fixed_kicks(model.activated, 21_000, 0, chance=0.002)
    ours, (fired, _) = ShiuSimulator(model).run(21_000, kicks=kicks), plainly(model, 21_000, kicks)
    assert graph.slots[-1] > graph.size and fired[20_000:, select(graph, "14")].any()
    assert spikes(ours) == list(zip(*np.nonzero(fired), strict=True))


@given(st.lists(st.integers(1, 1_500), min_size=2, max_size=6))
def test_a_run_is_the_same_in_any_pieces_and_after_a_reset(pieces):
    brain = ShiuSimulator(ShiuModel(random_graph(1), activated=np.arange(10), hz=200.0), seed=3)
    in_pieces = [spike for steps in pieces for spike in spikes(brain.run(steps))]
    brain.reset(3)
    assert spikes(brain.run(sum(pieces))) == in_pieces


def test_each_cell_fires_at_its_own_rate_until_it_is_silenced():
    model = ShiuModel(graph_of([0], [1], [1], 3), activated=np.arange(3), hz=np.array([20.0, 150, 600]))
    brain = ShiuSimulator(model)
    chance = model.hz / 10_000  # and a kick in the step of a spike is lost
    np.testing.assert_allclose(np.bincount(brain.run(1_000_000).cells) / 100, model.hz / (1 + chance), rtol=0.04)
    brain.use(replace(model, silenced=np.array([2])))
    assert set(brain.run(5_000).cells) == {0, 1}
    brain.use(model)
    assert set(brain.run(5_000).cells) == {0, 1, 2}


def test_brian2_agrees_spike_for_spike(brian2):
    model = ShiuModel(random_graph(0, size=200, density=0.08), activated=np.arange(20), silenced=np.array([30, 31]))
    kicks = fixed_kicks(model.activated, 25_000, 0)
    ours, theirs = spikes(ShiuSimulator(model).run(25_000, kicks=kicks)), run_in_brian2(brian2, model, 25_000, kicks)
    assert ours == [(step, cell) for step, cell in spikes(theirs) if cell not in model.silenced]
    assert len({cell for _, cell in ours}) > 150


def looming(circuit80):
    model = ShiuModel(circuit80, activated=select(circuit80, "LC4, LPLC2"), hz=150.0)
    return model, np.bincount(ShiuSimulator(model).run(300_000).cells, minlength=circuit80.size) / 30


def test_looming_drives_the_giant_fibre(circuit80):
    _, hz = looming(circuit80)
    known = {"DNp01": 95, "DNp04": 149, "DNp03": 78, "DNp02": 68, "DNp11": 7, "DNp09": 0}
    assert {name: hz[select(circuit80, name)].max() for name in known} == pytest.approx(known, abs=3)


def test_brian2_agrees_in_rate_under_its_own_random_input(brian2, circuit80):
    model, ours = looming(circuit80)
    theirs = np.bincount(run_in_brian2(brian2, model, 300_000).cells, minlength=circuit80.size) / 30
    assert (abs(ours - theirs) < 0.5 + 0.75 * np.sqrt(ours)).all() and (theirs > 5).sum() > 25
