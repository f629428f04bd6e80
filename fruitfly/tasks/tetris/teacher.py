"""The examples that `glance` learns from. The teacher is never consulted in play."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from fruitfly.compiled import brief_kernel
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.tasks.tetris.pictures import GAUGE_STEP, STACK, VIEW_SHAPE, WINDOW, views
from fruitfly.tetris.game import Game
from fruitfly.tetris.players import dellacherie

OPTIONS, _BEST_OPTIONS = 8, 5
_GAME_LENGTH = 80
_CALIBRATION_MOVES = 128


class Examples(NamedTuple):
    pictures: np.ndarray  # moves × OPTIONS × view
    values: np.ndarray  # moves × OPTIONS


def teacher_values(pictures: np.ndarray) -> np.ndarray:
    """Judges only what a view shows, so that the brain is asked nothing it cannot see.

    The weights come from a cross-entropy search for long survival when the values are noisy.
    """
    window, height = pictures[:, :WINDOW], pictures[:, WINDOW].sum(axis=1) * GAUGE_STEP
    return _untidiness(window == STACK) - _untidiness(window > 0) - 2 * height - 0.1 * height**2


def _untidiness(windows: np.ndarray) -> np.ndarray:
    totals = np.zeros(len(windows))
    _add_untidiness(windows, totals)
    return totals


@brief_kernel
def _add_untidiness(windows: np.ndarray, totals: np.ndarray) -> None:
    for k in range(len(windows)):
        for x in range(WINDOW):
            is_covered = is_under_a_cell = is_under_a_well = False
            for y in range(WINDOW - 1, -1, -1):
                is_empty = not windows[k, y, x]
                is_well = is_empty and 0 < x < WINDOW - 1 and windows[k, y, x - 1] and windows[k, y, x + 1]
                totals[k] += 1.0 * (x > 0 and windows[k, y, x] != windows[k, y, x - 1])  # a row transition
                totals[k] += 6.0 * (is_empty and is_under_a_cell)  # an overhang
                totals[k] += 1.8 * (is_empty and is_covered)  # a hole
                totals[k] += 0.7 * is_well
                totals[k] += 1.7 * (is_well and is_under_a_well)
                is_under_a_cell = not is_empty
                is_under_a_well = is_well
                is_covered |= is_under_a_cell


def positions(purpose: Purpose, seed: int) -> Iterator[tuple[int, list[int]]]:
    """Boards with their places, from short games of a Dellacherie who blunders in up to 40% of his moves."""
    rng = np.random.default_rng([purpose, seed])
    for index in count():
        game = Game(private_seed(purpose, seed, index), "uniform", _GAME_LENGTH)
        clumsiness = rng.uniform(0, 0.4)
        while not game.over:
            places = game.placements()
            if game.pieces % 2 and len(places) >= OPTIONS:
                yield game.board, places
            blunder = rng.gumbel(0, 8, len(places)) * (rng.random() < clumsiness)
            game.place(places[np.argmax([dellacherie(game.board, place) for place in places] + blunder)])


def unlabelled_views(seed: int, moves: int) -> np.ndarray:
    """Moves × 4 × view, of places picked at random: for whatever must be set from pictures alone."""
    rng, source = np.random.default_rng(seed), islice(positions(Purpose.calibration, seed), 0, 2 * moves, 2)
    return np.array([rng.permutation(views(board, places))[:4] for board, places in source])


def calibration_views(seed: int) -> np.ndarray:
    return unlabelled_views(seed, _CALIBRATION_MOVES).reshape(-1, *VIEW_SHAPE)


def lessons(purpose: Purpose, seed: int, moves: int) -> Iterator[Examples]:
    """Endless batches of `moves` moves: of each its five best places and three others, in random order."""
    rng, source = np.random.default_rng([purpose, seed, 1]), positions(purpose, seed)
    while True:
        seen = [views(board, places) for board, places in islice(source, moves)]
        pictures, kept, first = np.concatenate(seen), [], 0
        values = teacher_values(pictures)
        for options in map(len, seen):
            order = first + np.argsort(rng.random(options) * 1e-3 - values[first : first + options])
            rng.shuffle(order[_BEST_OPTIONS:])
            kept.append(rng.permutation(order[:OPTIONS]))
            first += options
        yield Examples(pictures[np.array(kept)], values[np.array(kept)])
