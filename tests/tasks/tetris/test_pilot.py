from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.brain.model import Intervention
from fruitfly.connectome.store import load_brain
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS
from fruitfly.progress import Progress
from fruitfly.tasks.episode import finishing
from fruitfly.tasks.tetris import pilot_shipped, pilot_teacher, pilot_training
from fruitfly.tasks.tetris.environment import ACTIONS
from fruitfly.tasks.tetris.pictures import surroundings, views
from fruitfly.tasks.tetris.pilot_rules import BANDS, KEYS, LOOK_TICKS, LOOKS_A_ROW, room_band
from fruitfly.tetris import players
from fruitfly.tetris.board import STRIDE, full_rows, grid, without_rows
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key, Moves
from fruitfly.tetris.pieces import KINDS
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
    for name in ("poses_of", "board_values"):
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


@given(st.lists(st.integers(0, 1022), max_size=16), st.sampled_from(KINDS))
def test_the_teachers_whole_board_value_is_dellacheries_less_its_rows_with_holes(rows, kind):
    board, poses = sum(row << STRIDE * y for y, row in enumerate(rows)), pilot_teacher.poses_of(kind)
    drops = [
        next(d for d in range(30) if d == low or mask >> STRIDE * (d + 1) & board)
        for mask, low in zip(poses.masks, poses.bottoms.tolist(), strict=True)
    ]
    for mask, drop, value in zip(
        poses.masks, drops, pilot_teacher.board_values(board, poses.cells, np.array(drops)), strict=True
    ):
        place = mask >> STRIDE * drop
        filled = np.array(grid(without_rows(board | place, full_rows(board | place))), bool)  # top row first
        hole_rows = (np.logical_or.accumulate(filled) & ~filled).any(axis=1).sum()
        assert value == players.dellacherie(board, place) - 6 * hole_rows


def test_it_is_hastier_over_a_high_stack_and_on_a_short_board(pilot):
    after_four_rows = pilot.arrays["thresholds"][:, 4, :, KEYS.index(Key.hard_drop)].mean(axis=1)
    assert after_four_rows[room_band(14)] < after_four_rows[room_band(2)] - 3
    assert room_band(2, rows=8) == room_band(14)


def test_thresholds_stored_without_bands_hold_for_any_stack(small, pilot):
    table = pilot.arrays["thresholds"][-2]
    old, spread = (
        pilot._replace(arrays=pilot.arrays | {"thresholds": each}) for each in (table, np.array([table] * BANDS))
    )
    assert keys(record(Player(TETRIS, "pilot", small, old))) == keys(record(Player(TETRIS, "pilot", small, spread)))


@pytest.mark.slow
def test_training_gives_the_pools_that_are_shipped(tmp_path, monkeypatch):
    """Sums round differently on another processor, and training drifts from there, so they need only be close."""
    monkeypatch.setenv("FRUITFLY_DATA", str(tmp_path))
    shipped, fresh = Learned.load(pilot_shipped.PATH), pilot_shipped.train_afresh(threads=2)
    assert fresh.header["trained_on"] == shipped.header["trained_on"]
    assert np.corrcoef(fresh.arrays["weights"].ravel(), shipped.arrays["weights"].ravel())[0, 1] > 0.95
    for ours, theirs in zip(fresh.header["curve"], shipped.header["curve"], strict=True):
        assert ours == pytest.approx(theirs, abs=0.1)

    monkeypatch.delattr(pilot_training, "fits")
    setup = PILOT.completed(Setup(load_brain("standin"), threads=2))
    assert PILOT.trained(setup, Progress()).fingerprint == shipped.fingerprint
    other_seed = pilot_training.calibrate(replace(setup, training_seed=1), Progress())
    assert pilot_shipped.shipped_for(setup.graph, other_seed) is None


def test_it_takes_every_control_and_a_refit(own_data, small, tmp_path):
    request = Request("tetris", ("pilot",), ("all",), "small", episodes=2, max_steps=5, options={"boards": 50})
    results = run(plan(request, Progress()), tmp_path, 2, Progress())
    assert results.complete and [entry.control for entry in results.summary] == ["intact", *READOUT_CONTROLS]
    setup = Setup(small, {"boards": 50}, threads=2)
    learned, lesion = PILOT.trained(setup, Progress()), Intervention(silenced=np.arange(0, small.size, 3))
    assert PILOT.refit(setup, learned, lesion, Progress()).fingerprint != learned.fingerprint
