import numpy as np
import pytest

from fruitfly.learning.cem import CrossEntropy
from fruitfly.learning.decoding import decode
from fruitfly.learning.dqn import DoubleDqn, DqnSettings, Step
from fruitfly.learning.ranking import judge
from fruitfly.learning.reinforce import Reinforce, ReinforceSettings
from fruitfly.learning.ridge import Ridge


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
    encoder = {"centre": np.zeros(3, np.float32), "projection": np.eye(3, dtype=np.float32)}
    learner = DoubleDqn(DqnSettings(discount=0.9, rate=0.02, capacity=50, target_every=20), encoder, 0)
    first, second = learner.encode(np.eye(3)[:2]), learner.encode(np.eye(3)[2:])
    for _ in range(250):
        learner.learn([Step(first, 0, 1.0)], lost=True)
        learner.learn([Step(first, 1, 0.0), Step(second, 0, 2.0)], lost=True)
    assert learner.readout[1] - learner.readout[0] == pytest.approx(0.9 * 2 - 1, abs=0.1)
    assert learner.epsilon < 0.1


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
