from dataclasses import replace

import numpy as np
import pytest

from fruitfly.learning.action_values import ActionValues
from fruitfly.learning.cem import CrossEntropy
from fruitfly.learning.decoding import decode
from fruitfly.learning.dqn import DoubleDqn, Step
from fruitfly.learning.option_values import OptionValues
from fruitfly.learning.ranking import judge
from fruitfly.learning.reinforce import Reinforce, ReinforceSettings
from fruitfly.learning.ridge import Ridge
from fruitfly.tasks.tetris.dqn import SETTINGS

QUICK = replace(SETTINGS, discount=0.9, rate=0.02, capacity=50, target_every=20)


def test_the_three_factor_rule_learns_a_toy_task():
    """The right action is whichever of three inputs is active."""
    rng, learner, cues = np.random.default_rng(0), Reinforce(ReinforceSettings(), 3, 3, 0), np.eye(3, dtype=np.float32)
    rewards = []
    for _ in range(1_500):
        wanted = rng.integers(3, size=12)
        actions = np.array([learner.act(cues[cue], rng) for cue in wanted])
        learner.learn(cues[wanted], actions, 1.0 * (actions == wanted))
        rewards.append(np.mean(actions == wanted))
    assert np.mean(rewards[:30]) < 0.45 and np.mean(rewards[-100:]) > 0.65
    assert [learner.act(cue, None) for cue in cues] == [0, 1, 2]


def test_dqn_prefers_a_later_larger_reward():
    """Option 0 pays 1 and ends the game. Option 1 pays nothing, but leads to a state that pays 2."""
    learner = DoubleDqn(QUICK, OptionValues(features=4, remembered=5), 0)
    first, second = np.split(np.column_stack([np.eye(3), np.ones(3)]), [2])
    for _ in range(250):
        learner.learn([Step(first, 0, 1.0)], lost=True)
        learner.learn([Step(first, 1, 0.0), Step(second, 0, 2.0)], lost=True)
    now, later, *_ = learner.state["weights"][0]
    assert later - now == pytest.approx(0.9 * 2 - 1, abs=0.1)
    assert learner.epsilon < 0.1


def test_the_hidden_layer_learns_what_no_linear_value_can():
    """Action 1 pays if exactly one of two features is on, and action 0 otherwise."""
    values, rng = ActionValues(features=3, hidden=16, actions=2), np.random.default_rng(0)
    learner, cases = DoubleDqn(QUICK, values, 0), np.array([[-1, -1, 1], [-1, 1, 1], [1, -1, 1], [1, 1, 1]], np.float32)
    for case, action in rng.integers((4, 2), size=(600, 2)):
        learner.learn([Step(cases[case], action, float(action == (case in (1, 2))))], lost=True)
    assert values.of(learner.state["weights"], cases) == pytest.approx(np.eye(2)[[0, 1, 1, 0]], abs=0.15)


def test_the_hidden_layers_gradient_is_its_slope():
    values, rng = ActionValues(features=3, hidden=5, actions=4), np.random.default_rng(1)
    state = {"weights": rng.normal(size=(5, 7)), "seen": rng.normal(size=(6, 3)), "action": rng.integers(4, size=6)}
    slots, slope, nudge = np.arange(6), rng.normal(size=6), 1e-6 * rng.normal(size=(5, 7))
    before, after = (values.value(state["weights"] + k * nudge, state, slots, state["action"]) @ slope for k in (0, 1))
    assert after - before == pytest.approx((values.gradient(state, slots, slope) * nudge).sum(), rel=1e-3)


def test_a_step_is_replayed_only_once_its_outcome_is_known():
    learner = DoubleDqn(replace(QUICK, capacity=3), ActionValues(features=1, hidden=1, actions=1), 0)
    for follows in (False, True, False, True):  # two games of two steps, cut short; the last wraps round
        learner.remember(Step(np.ones(1), 0, 0.0), follows)
    assert learner.state["usable"].tolist() == learner.state["continues"].tolist() == [False, False, True]


def test_a_dead_readout_gains_nothing_from_the_order_of_options():
    assert judge(np.zeros((1, 3)), np.array([[9.0, 3.0, 0.0]])) == (5.0, 0.0)


def test_the_decoder_finds_signal_and_nothing_in_noise():
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=(200, 3))
    features = 50 + hidden @ rng.normal(size=(3, 900)) + rng.normal(size=(200, 900))
    scores = decode(features, {"signal": hidden + 100, "noise": rng.normal(100, 1, (200, 3))})
    assert scores["signal"] > 0.98 and abs(scores["noise"]) < 0.02


def test_streaming_ridge_equals_the_textbook_solution_without_a_bias():
    rng = np.random.default_rng(0)
    features, targets = rng.normal(40, [1, 5, 20], (600, 3)).astype(np.float32), rng.normal(2, 1, (600, 2))
    ridge = Ridge(features[:100], 2)
    for part in np.split(np.arange(600), 3):
        ridge.add(features[part], targets[part])
    assert ridge.solve(1e-9) == pytest.approx(np.linalg.lstsq(features.astype(float), targets)[0], rel=1e-3)


def test_the_cross_entropy_method_finds_a_peak():
    search, peak = CrossEntropy(np.zeros(20), 1.0, 0), np.linspace(-2, 2, 20)
    for _ in range(60):
        candidates = search.sample(64)
        search.update(candidates, -((candidates - peak) ** 2).sum(axis=1), 16, 0.05)
    assert search.mean == pytest.approx(peak, abs=0.1)
