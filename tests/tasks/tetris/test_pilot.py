import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.brain.model import Intervention
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS
from fruitfly.progress import Progress
from fruitfly.tasks.episode import finishing
from fruitfly.tasks.tetris import pilot_teacher
from fruitfly.tasks.tetris.environment import ACTIONS
from fruitfly.tasks.tetris.pictures import surroundings, views
from fruitfly.tasks.tetris.pilot_rules import LOOK_TICKS, LOOKS_A_ROW
from fruitfly.tetris import features, players
from fruitfly.tetris.board import STRIDE, grid
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Moves
from tests.helpers import PILOT_OPTIONS, TETRIS, Player

PILOT = TETRIS.line("pilot")


@pytest.fixture
def player(small, pilot):
    return Player(TETRIS, "pilot", small, pilot)


def record(player, watched=False):
    """Each look's observation and key."""
    episode, looks = player.begin(3, 6), []
    while not episode.over:
        before, ticks = episode.observation, 0
        while episode.observation is before:
            ticks += episode.advance(1)
            if watched:
                player.line.activity([0], sampled=False), player.line.plan(False), player.line.explain()
        assert ticks == LOOK_TICKS
        looks.append((before, [*episode.pressed]))
        episode.pressed.clear()
    return looks


def keys(looks):
    return [pressed for _, pressed in looks]


def test_play_needs_no_places_no_paths_and_no_teacher(player, monkeypatch):
    expected = keys(record(player))

    def forbidden(*arguments):
        raise AssertionError("pilot may not use this in play")

    for owner, name in ((Moves, "placements"), (Moves, "path"), (Game, "placements"), (players, "best")):
        monkeypatch.setattr(owner, name, forbidden)
    for name in ("poses_of", "place_values"):
        monkeypatch.setattr(pilot_teacher, name, forbidden)
    assert keys(record(player)) == expected and {len(pressed) for pressed in expected} <= {0, 1}
    assert {"left", "right", "hard_drop"} <= {key for pressed in expected for key in pressed}


def test_a_key_follows_from_its_observation_alone(player, small, pilot):
    """Another fly, shown the same looks backwards and with no word of the pieces, presses the same keys."""
    observations, pressed = zip(*record(player)[::-1], strict=True)
    other = Player(TETRIS, "pilot", small, pilot, threads=1).line
    actions = other.act_in_each([{"cells": seen["cells"], "held_key": seen["held_key"]} for seen in observations])
    assert [[ACTIONS[action]] if action else [] for action in actions] == list(pressed)


def test_watching_changes_nothing_and_the_pools_show_the_key(player):
    assert keys(record(player, watched=True)) == keys(record(player))
    episode = player.begin()
    assert {pool.value for pool in player.line.activity([], False).pools.values()} == {0}
    for _ in range(20):
        episode.pressed.clear()
        episode.advance(LOOK_TICKS), episode.advance(1)
        pools, why = player.line.activity([], False).pools, player.line.explain()
        assert [pool.value - pool.threshold for pool in pools.values()] == pytest.approx(why.scores, abs=0.11)
        assert [*episode.pressed] == ([] if why.chosen is None else [why.labels[why.chosen]])


def test_it_outlives_itself_blind(player, small):
    def pieces():
        games = finishing([player.begin(seed, 60) for seed in range(8)], Progress())
        return np.mean([episode.environment.game.pieces for episode in games])

    seeing = pieces()
    player.line.intervene(Intervention.blindness(small))
    assert seeing > 1.4 * pieces()


def test_training_does_not_depend_on_threads(small):
    setups = (PILOT.completed(Setup(small, {"boards": 100}, threads=threads)) for threads in (1, 2))
    one, two = ([*PILOT.train(setup, Progress())][-1].fingerprint for setup in setups)
    assert one == two


def test_with_no_brain_the_same_learner_clears_lines(small):
    learned = PILOT.trained(Setup(small, PILOT_OPTIONS, threads=2, bypass="random-features"), Progress())
    assert Player(TETRIS, "pilot", small, learned).played(cap=60).lines > 0


def test_a_person_has_the_same_gravity():
    assert TETRIS.line("duel").rules["gravity"] == PILOT.rules["gravity"] * LOOK_TICKS == LOOKS_A_ROW * LOOK_TICKS


def test_the_picture_is_the_view_with_a_split_gauge():
    tower = sum(0b1111100000 << STRIDE * row for row in range(4))  # the right half, 4 high
    shadow = 0b11 << 6 + STRIDE * 4 | 0b11 << 6 + STRIDE * 5  # an O on top of it
    (picture,), (view,) = surroundings(tower, [shadow]), views(tower, [shadow])
    assert np.array_equal(picture[:-1], view[:-1]) and picture[-1].tolist() == [0.25, 1, 1, 0.25, 0, 0]


@given(st.lists(st.integers(0, 1022), max_size=20))
def test_the_teachers_measures_of_holes(rows):
    board = sum(row << STRIDE * y for y, row in enumerate(rows))
    filled = np.array(grid(board), bool)  # top row first
    holes = np.logical_or.accumulate(filled) & ~filled
    assert features.rows_with_holes(board) == holes.any(axis=1).sum()
    assert features.cells_over_holes(board) == (filled & np.logical_or.accumulate(holes[::-1])[::-1]).sum()


def test_it_takes_every_control_and_a_refit(own_data, small, tmp_path):
    request = Request("tetris", ("pilot",), ("all",), "small", episodes=2, max_steps=5, options={"boards": 50})
    results = run(plan(request, Progress()), tmp_path, 2, Progress())
    assert results.complete and [entry.control for entry in results.summary] == ["intact", *READOUT_CONTROLS]
    setup = Setup(small, {"boards": 50}, threads=2)
    learned, lesion = PILOT.trained(setup, Progress()), Intervention(silenced=np.arange(0, small.size, 3))
    assert PILOT.refit(setup, learned, lesion, Progress()).fingerprint != learned.fingerprint
