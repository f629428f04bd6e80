"""Trains `pilot`'s four pools and their thresholds, to end each piece where the teacher's reward is high."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.eye.retina import Field
from fruitfly.learning.search_policy import (
    ACTIONS,
    MOVES,
    STOP,
    Scale,
    Searches,
    SearchPolicy,
    Thresholds,
    compile_ahead,
)
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Option
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration, Recipe, Vision, calibrate_vision, make_visions
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, picture_keys
from fruitfly.tasks.tetris.pilot_rules import (
    BANDS,
    CLOCK_ROWS,
    LOOK_TICKS,
    LOOKS_A_ROW,
    ROWS_A_BAND,
    room_band,
    rows_fallen,
)
from fruitfly.tasks.tetris.pilot_teacher import Board, boards

BOARDS = Option(
    name="boards", title="Boards", help="How many pilot is trained on.", default=48_000, bounds=(50, 1_000_000)
)
# The cells that decide a landing, at the shadow and just under it, get the most of the eye. The top band is the gauge.
_FOVEA = Field(
    x=0.0,
    half_width=14,
    half_height=15,
    heights=(0.6, 1.5, 1.7, 1.3, 0.7, 0.3, 1.6),
    widths=(0.7, 1.1, 1.5, 1.5, 1.0, 0.5),
)
_CHANNELS = 1_800
_KEY_COST = 0.003
_LONGEST_SEARCH = 17  # rows
_CALIBRATION_BOARDS = 400
_LESSON = 500  # boards
_SAMPLE_LESSONS = 2  # the first, which also show how the features vary together
_FEWEST_LESSONS = 16  # with fewer, each is gone through several times
_MOST_WORKERS = 3  # the one thread that learns keeps up with no more
_PICTURES_AT_ONCE = 8 * WIDTH
_REFIT_BOARDS = 8_000


def compile_meanwhile() -> None:
    threading.Thread(target=compile_ahead, daemon=True).start()


def calibrate(setup: Setup, progress: Progress) -> Calibration:
    recipe = Recipe.of(setup, LOOK_TICKS)
    recipe = replace(recipe, moves=setup.options[BOARDS.name], channels=_CHANNELS * len(recipe.shifts), view=_FOVEA)
    return calibrate_vision(setup.graph, recipe, _sample_pictures(recipe.seed), setup.threads, progress)


def _sample_pictures(seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    sample = islice(boards(Purpose.calibration, seed, 0), 0, 5 * _CALIBRATION_BOARDS, 5)  # so, from many games
    return np.array([rng.choice(board.pictures) for board in sample])


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    """New pools, from few boards, of the same brain under a lesion."""
    *_, last = fits(setup, Calibration.within(learned).for_examples(_REFIT_BOARDS), lesion, progress)
    return last


def fits(setup: Setup, calibration: Calibration, lesion: Intervention, progress: Progress) -> Iterator[Learned]:
    """A pilot each time that the lessons so far have doubled, and at the end. Fresh boards teach more than old ones."""
    seed, wanted = calibration.recipe.seed, calibration.recipe.moves
    visions = make_visions(setup.graph, calibration, VIEW_SHAPE, min(setup.threads, _MOST_WORKERS), lesion)
    scale = Scale.of(visions[0].features(_sample_pictures(seed)))
    sizes = [min(_LESSON, wanted - first) for first in range(0, wanted, _LESSON)]
    courses = [boards(Purpose.held_out, seed, 0), *(boards(Purpose.teaching, seed, k) for k in range(len(sizes)))]
    sources = map(islice, courses, [sizes[0], *sizes])

    progress.report("training")
    lessons = in_order(partial(_searches, scale=scale, progress=progress), visions, sources)
    held_out = next(lessons)
    sample = list(islice(lessons, _SAMPLE_LESSONS))
    policy = SearchPolicy(sample, _thresholds(), LOOKS_A_ROW, _KEY_COST)
    passes = -(-_FEWEST_LESSONS // len(sizes))
    lessons = chain(sample, lessons) if passes == 1 else iter([*sample, *lessons] * passes)
    del sample

    rng, total, curve = np.random.default_rng(seed), passes * len(sizes), list[dict[str, float]]()
    for done, searches in enumerate(lessons, start=1):
        policy.improve(searches, rng.permutation(len(searches.steps)), pace=1 - (done - 1) / total)
        progress.report("training", done / total)
        if done == total or (passes == 1 and done >= _SAMPLE_LESSONS and done.bit_count() == 1):
            curve = [*curve, {"boards": sum(sizes[:done]), "reward": policy.expected_reward(held_out)}]
            weights, thresholds = policy.on_features(scale)
            pools = {"weights": weights, "centre": scale.centre, "limits": scale.limits}
            pools["thresholds"] = thresholds.reshape(BANDS, CLOCK_ROWS, MOVES + 1, ACTIONS)
            yield Learned(calibration.header | {"curve": curve}, calibration.arrays | pools)


def _thresholds() -> Thresholds:
    """Two habits to start from: keep sweeping the same way, and grow less choosy as time runs out."""
    rows_free = (ROWS_A_BAND * np.arange(BANDS) - 1.5).clip(1, _LONGEST_SEARCH)
    time_used = (np.arange(CLOCK_ROWS) / rows_free[:, None]).clip(max=1.25).reshape(-1, 1)
    first = np.full((len(time_used), MOVES + 1, ACTIONS), -2.0)
    first[:, :2, :2] += np.array([[-4, 2], [2, -4]])  # after left or right, for left or right
    first[:, :, STOP] += 8 - 14 * time_used

    in_band = np.eye(BANDS).repeat(CLOCK_ROWS, axis=0)
    shapes = (
        np.maximum(1 - abs(8 * time_used - np.arange(11)), 0),  # a curve through the time used, for all bands
        in_band * time_used,  # a line for each band
        in_band * (1 - time_used),
        0.3 * np.eye(len(time_used)),  # and each entry by itself, slowly
    )
    return Thresholds(first, np.hstack(shapes))


def _searches(vision: Vision, source: Iterator[Board], scale: Scale, progress: Progress) -> Searches:
    """Each board as a search among the poses of its piece. A picture that comes again is not shown again."""
    lesson = list(source)
    pictures = np.concatenate([board.pictures for board in lesson])
    _, distinct, row = np.unique(picture_keys(pictures), return_index=True, return_inverse=True)
    features = np.empty((len(distinct), len(scale.centre) + 1), np.int8)
    for first in range(0, len(distinct), _PICTURES_AT_ONCE):
        progress.check()
        some = slice(first, first + _PICTURES_AT_ONCE)
        features[some] = scale.stored(vision.features(pictures[distinct[some]]))

    sizes = [len(board.rewards) for board in lesson]
    bands = np.repeat([room_band(board.stack_height) for board in lesson], sizes)
    # A search ends where the stack could be in the piece's way.
    free_rows = np.array([board.poses.bottoms.min() - board.stack_height + 1 for board in lesson])
    phase = np.arange(len(lesson)) % LOOKS_A_ROW
    return Searches(
        features=features,
        row=row,
        reward=np.concatenate([board.rewards for board in lesson]).astype(np.float32),
        after=np.concatenate([board.poses.after for board in lesson]),
        clock=CLOCK_ROWS * bands + rows_fallen(np.concatenate([board.poses.bottoms for board in lesson])),
        starts=np.cumsum([0, *sizes]),
        steps=free_rows.clip(1, _LONGEST_SEARCH) * LOOKS_A_ROW - phase,
        phase=phase,
    )
