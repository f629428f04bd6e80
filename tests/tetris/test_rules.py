from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.tetris import features
from fruitfly.tetris.board import ROW, STRIDE, grid, heights
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key, Moves, Pose
from fruitfly.tetris.pieces import KINDS, deal, spawn_origin
from fruitfly.tetris.players import PLAYERS, best

seeds = st.integers(0, 2**32 - 1)


def drawn(*rows):
    return sum(1 << y * STRIDE + x for y, row in enumerate(rows[::-1]) for x, mark in enumerate(row) if mark == "#")


def play(name, seed, cap):
    game = Game(seed, max_pieces=cap)
    while not game.over:
        places = game.placements()
        game.place(places[best([PLAYERS[name](game.board, place) for place in places], seed, game.pieces)])
    return game


def fewest_keys(moves, start, place):
    poses, keys = {start}, 1
    while place not in map(moves.landing, poses):
        poses |= {moves.after(pose, key) for pose in poses for key in Key if key is not Key.hard_drop}
        keys += 1
    return keys


def test_a_lower_board_tops_out_at_its_own_height():
    game = Game(0, rows=10)
    while not game.over:
        assert max(heights(game.board | game.falling)) <= 10
        game.press(Key.hard_drop)
    assert game.topped_out and max(heights(game.board)) >= 9 and len(game.colours()) == 10


def test_published_check():
    experts, novices = ([play(name, seed, 400) for seed in range(8)] for name in ("dellacherie", "random"))
    assert all(game.capped and not game.topped_out for game in experts)
    assert 155 <= np.mean([game.lines for game in experts]) <= 160
    assert all(game.topped_out and not game.capped for game in novices)
    assert np.mean([game.lines for game in novices]) < 0.5


@given(seeds)
def test_a_bag_holds_each_piece_once(seed):
    pieces = list(islice(deal(seed, "bag"), 70))
    assert all(sorted(pieces[k : k + 7]) == sorted(KINDS) for k in range(0, 70, 7))
    assert pieces == list(islice(deal(seed, "bag"), 70))


def test_uniform_pieces_are_uniform_but_not_bagged():
    pieces = list(islice(deal(1, "uniform"), 7_000))
    assert all(880 < count < 1_120 for count in Counter(pieces).values())
    assert any(len(set(pieces[k : k + 7])) < 7 for k in range(0, 70, 7))


@pytest.mark.parametrize(
    ("kind", "count"), [("I", 17), ("O", 9), ("T", 34), ("S", 17), ("Z", 17), ("J", 34), ("L", 34)]
)
def test_places_on_an_empty_board(kind, count):
    assert len(Moves(0, kind).placements(Pose(0, spawn_origin(kind)))) == count


@given(seeds, st.integers(0, 14))
def test_each_path_leads_to_its_place(seed, moves):
    game = play("random", seed, moves)
    moves, start = Moves(game.board, game.kind), Pose(0, spawn_origin(game.kind))
    for place in moves.placements(start) if moves.fits(start) else []:
        pose = start
        for key in moves.path(start, place):
            pose = moves.after(pose, key)
        assert moves.cells(pose) == place
        assert len(moves.path(start, place)) == fewest_keys(moves, start, place)
        assert place.bit_count() == 4 and not place & game.board


def test_a_piece_can_be_tucked_under_an_overhang():
    moves, start = Moves(drawn("##........", "..........", ".........."), "O"), Pose(0, spawn_origin("O"))
    tuck = drawn("##........", "##........")
    assert tuck in moves.placements(start)
    assert Key.soft_drop in moves.path(start, tuck)


@given(seeds, st.lists(st.sampled_from([*Key, None]), max_size=400))
def test_any_keys_conserve_cells(seed, keys):
    game = Game(seed)
    for key in keys:
        game.press(key) if key else game.fall()
        assert not game.board & game.falling
    assert game.board.bit_count() == 4 * game.pieces - 10 * game.lines
    assert np.array_equal(np.sign(game.colours()), grid(game.board))


@pytest.mark.parametrize(("rows", "points"), [(0, 0), (1, 1), (2, 3), (3, 5), (4, 8)])
def test_scoring(rows, points):
    game = Game()
    game.board = sum((ROW - 1) << y * STRIDE for y in range(rows))
    game.place(drawn("#", "#", "#", "#"))
    assert (game.lines, game.score, heights(game.board)) == (rows, points, [4 - rows] + [0] * 9)


def test_features_of_a_known_board():
    board = drawn(".#.#......", ".#.#.....#", "##..#....#")
    assert (features.holes(board), features.wells(board)) == (1, 6)
    assert (features.row_transitions(board), features.column_transitions(board)) == (17 * 2 + 6 + 6 + 4, 12)


def test_ties_ignore_the_order_of_places():
    assert set(Counter(best([1.0] * 4, 0, move) for move in range(400)).values()) <= set(range(70, 131))
