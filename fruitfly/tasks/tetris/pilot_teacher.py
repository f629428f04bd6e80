"""The boards that `pilot` learns on, and a teacher's reward for each place. Nothing here is used in play."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.tasks.tetris.pictures import surroundings, views
from fruitfly.tasks.tetris.pilot_rules import MOVE_KEYS
from fruitfly.tasks.tetris.teacher import teacher_values
from fruitfly.tetris.board import coordinates, full_rows, heights, without_rows
from fruitfly.tetris.features import cells_over_holes, rows_with_holes
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Moves, Pose
from fruitfly.tetris.players import dellacherie

# A pilot seldom mends a hole, so it must be slower than Dellacherie to make one, or to bury it.
_HOLE_ROW_COST, _BURYING_COST = 6.0, 0.4
_WORST = -25.0
_GAME_LENGTH, _HIGHEST_STACK = 100, 15


class Poses(NamedTuple):
    """All that keys can make of a new piece before it meets the stack. The first is where it starts."""

    poses: list[Pose]
    after: np.ndarray  # (poses, MOVE_KEYS): the pose that each key leads to
    bottoms: np.ndarray  # the lowest row of each


class Board(NamedTuple):
    pictures: np.ndarray  # for each pose
    rewards: np.ndarray  # for dropping from each: 0 at best
    poses: Poses
    free_rows: int  # through which the piece can fall before the stack may be in its way


@cache
def poses_of(kind: str) -> Poses:
    moves = Moves(0, kind)
    poses, after = [moves.spawn], []
    for pose in poses:  # which grows on the way
        reached = [moves.after(pose, key) for key in MOVE_KEYS]
        poses += [new for new in dict.fromkeys(reached) if new not in poses]
        after.append([poses.index(each) for each in reached])
    bottoms = [min(y for _, y in coordinates(moves.cells(pose))) for pose in poses]
    return Poses(poses, np.array(after, np.uint8), np.array(bottoms))


def place_values(board: int, places: list[int]) -> np.ndarray:
    """Between Dellacherie's, who sees the whole board, and those of `glance`'s teacher, who sees only a view."""
    afterwards = (without_rows(board | place, full_rows(board | place)) for place in places)
    damage = [_HOLE_ROW_COST * rows_with_holes(after) + _BURYING_COST * cells_over_holes(after) for after in afterwards]
    whole = np.array([dellacherie(board, place) for place in places])
    return (whole + teacher_values(views(board, places))) / 2 - damage


def boards(purpose: Purpose, seed: int) -> Iterator[Board]:
    """From short games of that teacher, who is more or less careless in each, and sometimes blunders."""
    rng = np.random.default_rng([purpose, seed, 2])
    for index in count():
        game = Game(private_seed(purpose, seed, index), "bag", _GAME_LENGTH)
        carelessness, blunders = rng.uniform(0.6, 3.4), rng.uniform(0, 0.3)
        while not game.over and (stack_height := max(heights(game.board))) <= _HIGHEST_STACK:
            poses, moves = poses_of(game.kind), Moves(game.board, game.kind)
            places = [moves.landing(pose) for pose in poses.poses]
            values = place_values(game.board, places)
            rewards = np.maximum(values - values.max(), _WORST)
            yield Board(surroundings(game.board, places), rewards, poses, poses.bottoms.min() - stack_height + 1)
            noise = (10 if rng.random() < blunders else carelessness) * rng.gumbel(size=len(places))
            game.place(places[np.argmax(values + noise)])
