"""The boards that `pilot` learns on, and a teacher's reward for each place. Nothing here is used in play."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from fruitfly.compiled import brief_kernel, inner
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.tasks.tetris.pictures import views, with_split_gauge
from fruitfly.tasks.tetris.pilot_rules import MOVE_KEYS
from fruitfly.tasks.tetris.teacher import teacher_values
from fruitfly.tetris.board import HEIGHT, ROW, STRIDE, WIDTH, coordinates, heights
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Moves, Pose

_HOLE_ROW_COST = 6.0  # on top of Dellacherie's costs: a pilot seldom mends a hole
_WORST = -60.0
_CARELESSNESS = (0.6, 3.4)  # the least and the most noise on a value, in a game
_MOST_BLUNDERS = 0.3  # as a share of a game's moves
_GAME_LENGTH = 100
_HIGHEST_STACK = 16
_GAMES_A_LESSON = 1_024  # at most; it keeps the seeds of two lessons apart


class Poses(NamedTuple):
    """All that keys can make of a new piece before it meets the stack. The first is where it starts."""

    masks: list[int]
    cells: np.ndarray  # (poses, 4, 2): the x and y of each
    after: np.ndarray  # (poses, MOVE_KEYS): the pose that each key leads to
    bottoms: np.ndarray  # the lowest row of each


class Board(NamedTuple):
    pictures: np.ndarray  # for each pose
    rewards: np.ndarray  # for dropping from each: 0 at best
    poses: Poses
    stack_height: int


@cache
def poses_of(kind: str) -> Poses:
    moves = Moves(0, kind)
    poses: list[Pose] = [moves.spawn]
    after = []
    for pose in poses:  # which grows on the way
        reached = [moves.after(pose, key) for key in MOVE_KEYS]
        poses += [new for new in dict.fromkeys(reached) if new not in poses]
        after.append([poses.index(each) for each in reached])
    masks = [moves.cells(pose) for pose in poses]
    cells = np.array([coordinates(mask) for mask in masks])
    return Poses(masks, cells, np.array(after, np.uint8), cells[..., 1].min(axis=1))


def boards(purpose: Purpose, seed: int, lesson: int) -> Iterator[Board]:
    """From short games of the teacher, who is more or less careless in each, and sometimes blunders."""
    rng = np.random.default_rng([purpose, seed, 2, lesson])
    for index in range(lesson * _GAMES_A_LESSON, (lesson + 1) * _GAMES_A_LESSON):
        game = Game(private_seed(purpose, seed, index), "bag", _GAME_LENGTH)
        carelessness, blunders = rng.uniform(*_CARELESSNESS), rng.uniform(0, _MOST_BLUNDERS)
        while not game.over and max(columns := heights(game.board)) <= _HIGHEST_STACK:
            poses = poses_of(game.kind)
            drops = (poses.cells[..., 1] - np.array(columns)[poses.cells[..., 0]]).min(axis=1)
            places = [mask >> STRIDE * drop for mask, drop in zip(poses.masks, drops.tolist(), strict=True)]
            pictures = views(game.board, places)
            # Half of the value is of the whole board, and half of what a view shows.
            values = (board_values(game.board, poses.cells, drops) + teacher_values(pictures)) / 2
            rewards = np.maximum(values - values.max(), _WORST)
            yield Board(with_split_gauge(pictures, game.board, places), rewards, poses, max(columns))
            noise = (10 if rng.random() < blunders else carelessness) * rng.gumbel(size=len(places))
            game.place(places[np.argmax(values + noise)])


def board_values(board: int, cells: np.ndarray, drops: np.ndarray) -> np.ndarray:
    """Dellacherie's value of dropping each pose's cells that far, less a cost for each row with a hole."""
    rows = np.array([board >> y * STRIDE & ROW for y in range(HEIGHT)])
    values = np.zeros(len(cells))
    _value_boards(rows, cells, drops, values)
    return values


@brief_kernel
def _value_boards(rows: np.ndarray, cells: np.ndarray, drops: np.ndarray, values: np.ndarray) -> None:
    """`tetris.players.dellacherie` is too slow for a million places. Each of `rows` has a bit for each column."""
    well_depths = np.zeros(WIDTH, np.int64)
    for pose in range(len(cells)):
        well_depths[:] = 0
        above = covered = cleared = eroded = roughness = holes = hole_rows = 0
        for y in range(HEIGHT - 1, -1, -1):
            piece = 0
            for k in range(4):
                piece |= (cells[pose, k, 1] - drops[pose] == y) << cells[pose, k, 0]
            row = rows[y] | piece
            if row == ROW:
                cleared += 1
                eroded += _bit_count(piece)
                continue
            walled = (row | 1 << WIDTH) << 1 | 1
            wells = ~row & walled & walled >> 2
            for x in range(WIDTH):
                well_depths[x] = (well_depths[x] + 1) * (wells >> x & 1)
                roughness += well_depths[x]
            roughness += _bit_count((walled ^ walled >> 1) & (ROW << 1 | 1))  # transitions along the row
            roughness += _bit_count(row ^ above)
            holes += _bit_count(covered & ~row)
            hole_rows += covered & ~row != 0
            above = row
            covered |= row
        roughness += _bit_count(ROW ^ above) + 2 * cleared  # against the floor; and of the empty rows that come in
        landing_height = (cells[pose, 0, 1] + cells[pose, 3, 1]) / 2 - drops[pose]
        values[pose] = cleared * eroded - landing_height - roughness - 4 * holes - _HOLE_ROW_COST * hole_rows


@inner
def _bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
