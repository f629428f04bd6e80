import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.learning.search_policy import NO_MOVE, STOP, Searches, SearchPolicy, Thresholds

BEAT, COST = 2, 0.1


def corridors(rng, count, size=5, steps=8):
    """Moves go left, right or nowhere. One state of each pays, and the features say which way it lies."""
    states, prizes = np.arange(size), rng.integers(size, size=count)
    way = np.sign(prizes[:, None] - states).ravel() + 1
    after = np.column_stack([(states - 1).clip(0), (states + 1).clip(max=size - 1), states]).astype(np.uint8)
    return Searches(
        features=(24 * np.column_stack([np.eye(3), np.ones(3)])).astype(np.int8),
        row=way,
        reward=np.where(way == 1, 0, -5).astype(np.float32),
        after=np.tile(after, (count, 1)),
        clock=rng.integers(2, size=count * size),
        starts=size * np.arange(count + 1),
        steps=np.full(count, steps),
        phase=rng.integers(BEAT, size=count),
    )


def random_policy(seed, steps):
    rng = np.random.default_rng(seed)
    searches = corridors(rng, 1, steps=steps)
    policy = SearchPolicy([searches], Thresholds(rng.normal(size=(8, 4, 4)), np.eye(8)), BEAT, COST)
    policy.weights[:] = rng.normal(size=policy.weights.shape)
    return rng, searches, policy


@given(st.integers(0, 10**6))
def test_the_expected_reward_is_the_sum_over_every_path(seed):
    _, searches, policy = random_policy(seed, steps=4)

    def worth(state, made, step):
        if step == 4:
            return searches.reward[state]
        thresholds = policy.thresholds[searches.clock[state] + (step + searches.phase[0]) // BEAT, made]
        odds = np.exp(policy.weights @ searches.features[searches.row[state]] / 24 - thresholds)
        moves = [worth(reached, move, step + 1) - COST for move, reached in enumerate(searches.after[state])]
        return (odds @ [*moves, searches.reward[state]] + worth(state, NO_MOVE, step + 1)) / (odds.sum() + 1)

    assert policy.expected_reward(searches) == pytest.approx(worth(0, NO_MOVE, 0), abs=1e-4)


@given(st.integers(0, 10**6))
def test_the_gradient_is_its_slope(seed):
    rng, searches, policy = random_policy(seed, steps=8)
    by_weights, by_favour, _ = policy._gradient(searches, np.arange(1))
    for array, slope in ((policy.weights, by_weights), (policy.thresholds, -by_favour)):
        nudge, rewards = 0.005 * rng.normal(size=array.shape), []
        for way in (1, -2, 1):
            array += way * nudge
            rewards.append(policy.expected_reward(searches))
        assert (rewards[0] - rewards[1]) / 2 == pytest.approx((slope * nudge).sum(), abs=2e-5)


def test_it_learns_to_go_to_the_prize_and_stop_there():
    searches, every = corridors(np.random.default_rng(0), 640), np.arange(640)
    policy = SearchPolicy([searches], Thresholds(np.zeros((8, 4, 4)), np.eye(8)), BEAT, COST)
    assert policy.expected_reward(searches) < -2.5
    for pace in np.linspace(1, 0, 150):
        policy.improve(searches, every, pace)
    assert policy.expected_reward(searches) > -1
    assert (searches.features[1:] @ policy.weights.T).argmax(axis=1).tolist() == [STOP, 1]
