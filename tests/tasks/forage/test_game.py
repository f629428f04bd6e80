import math

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.tasks.forage import senses
from fruitfly.tasks.forage.arena import RAY_ANGLES, clearance
from fruitfly.tasks.forage.environment import Forage
from fruitfly.tasks.forage.game import Game
from fruitfly.tasks.forage.panorama import panorama
from tests.helpers import FORAGE, Player

seeds = st.integers(0, 2**32 - 1)


def staged(fly, food=(800, 500), disc=(450, 100, 40)):
    game = Game(0)
    game.discs, (game.x, game.y, game.heading), game.food = np.array([disc], float), fly, food
    return game


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it_and_only_the_cap_ends_it():
    environment = gymnasium.make("FruitFly/Forage-v0")
    check_env(environment.unwrapped)
    environment.reset(seed=1)
    environment.action_space.seed(1)
    steps = [environment.step(environment.action_space.sample()) for _ in range(1_800)]
    assert [step[2:4] for step in steps] == [(False, False)] * 1_799 + [(False, True)]
    assert all(step[0] in environment.observation_space for step in steps)
    assert sum(step[1] for step in steps) == pytest.approx(environment.unwrapped.measures()["reward"], abs=0.001)
    with pytest.raises(ValueError, match="a turn and a speed"):
        environment.step([math.nan, 1])


@given(seeds, st.lists(st.tuples(st.floats(-9, 9), st.floats(-9, 9)), min_size=1, max_size=12))
def test_the_rules_hold_whatever_the_fly_does(seed, actions):
    environment = Forage()
    environment.reset(seed=seed)
    game = environment.game
    assert len(game.discs) == 7 and all(25 <= radius <= 50 for *_, radius in game.discs)
    for action in np.repeat(actions, 40, axis=0):
        position, heading = game.position, game.heading
        environment.step(action)
        assert math.dist(position, game.position) <= 3 + 1e-9
        assert abs(math.remainder(game.heading - heading, math.tau)) <= 0.1 + 1e-9
        assert clearance(game.discs, *game.position) >= 8 and clearance(game.discs, *game.food) >= 45


@given(seeds)
def test_rays_agree_with_a_walk_along_each(seed):
    game = Game(seed)
    for _ in range(150):
        game.play(0, 1)
    distances = np.arange(0, 70.01, 0.25)
    for angle, nearness in zip(game.heading + RAY_ANGLES, game.rays(), strict=True):
        points = [(game.x + d * math.cos(angle), game.y + d * math.sin(angle)) for d in distances]
        reach = next((d for d, point in zip(distances, points, strict=True) if clearance(game.discs, *point) < 0), 70)
        assert 70 * (1 - nearness) == pytest.approx(reach, abs=0.26)


def test_a_collision_counts_once_until_the_fly_is_clear_again():
    game = staged((400, 100, 0.0))
    rewards = [game.play(0, 1) for _ in range(5)]
    assert (game.position, game.collisions) == ((400, 100), 1) and rewards[0] < -2 < rewards[1]
    for backing_off, collisions in ((1, 1), (2, 2)):  # 3 clear of the stone is not enough, and 6 is
        game.x = 402.0
        for heading, steps in ((math.pi, backing_off), (0.0, 5)):
            game.heading = heading
            for _ in range(steps):
                game.play(0, 1)
        assert game.collisions == collisions


def test_food_is_eaten_within_22_and_stalling_costs():
    game = staged((100, 300, 0.0), food=(126, 300))
    assert game.play(0, 1) < 1 and game.eaten == 0
    assert game.play(0, 1) > 8 and game.eaten == 1 and game.food != (126, 300)
    assert [step for step in range(1, 241) if game.play(0, 0) < -3] == [120, 240]


def test_every_player_is_offered_the_same_food(circuit80):
    offered = []
    for line in ("rule", "reflex"):
        episode, foods = Player(FORAGE, line, circuit80).begin(3, 900), {}
        while not episode.over:
            episode.advance(1)
            foods[episode.environment.game.food] = None
        offered.append(list(foods)[:4])
    assert offered[0] == offered[1] and len(offered[0]) == 4


def test_left_is_left_in_the_senses_and_in_the_panorama():
    game = staged((400, 300, 0.0), food=(500, 100), disc=(440, 335, 25))  # y points down: food left, stone right
    food_left, food_right, obstacle_left, obstacle_right = senses.sense(game.bearing, game.rays())
    assert (food_left, food_right, obstacle_left) == (1, 0, 0) and obstacle_right > 0.1
    left, right = np.split(panorama({"bearing": game.bearing, "rays": game.rays()}), 2, axis=1)
    assert left[-1].any() and not right[-1].any() and right[0].any() and not left[0].any()


def test_a_visitor_can_bury_neither_the_fly_nor_the_food():
    game = staged((100, 300, 0.0))
    assert [game.has_room_for_disc(0, spot) for spot in ((130, 300), (790, 500), (150, 300))] == [False, False, True]
    assert [game.has_room_for_food(spot) for spot in ((450, 110), (450, 141))] == [False, True]
