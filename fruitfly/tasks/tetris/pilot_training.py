"""Trains `pilot`'s four pools and their thresholds, to end each piece where the teacher's reward is high."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.eye.retina import Field
from fruitfly.learning.search_policy import ACTIONS, MOVES, STOP, Scale, Searches, SearchPolicy, compile_ahead
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Option
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration, Recipe, Vision, calibrate_vision, make_visions
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, picture_keys
from fruitfly.tasks.tetris.pilot_rules import LOOK_TICKS, LOOKS_A_ROW, rows_fallen
from fruitfly.tasks.tetris.pilot_teacher import Board, boards, poses_of
from fruitfly.tetris.board import HEADROOM, HEIGHT
from fruitfly.tetris.pieces import KINDS

BOARDS = Option(
    name="boards", title="Boards", help="How many pilot is trained on.", default=14_000, bounds=(50, 100_000)
)
_CLOCK_ROWS = HEIGHT + HEADROOM
# The cells that decide a landing, at the shadow and just under it, get the most of the eye. The top band is the gauge.
_FOVEA = Field(
    x=Field.x + 2,
    half_width=14,
    half_height=16,
    heights=(0.7, 1.5, 1.7, 1.3, 0.8, 0.4, 1.1),
    widths=(0.7, 1.1, 1.5, 1.5, 1.0, 0.5),
)
_RATE = 0.03  # spikes a cell a tick, which calibration aims at
_CHANNELS = 1_400
_KEY_COST = 0.01
_ENOUGH_BOARDS = 10_000  # with fewer, a long search finds little, so a key costs more; and the fit needs more epochs
_LONGEST_SEARCH = 12  # rows
_CALIBRATION_BOARDS, _HELD_OUT, _FIRST_ROUND, _GROWTH = 200, 50, 250, 4
_EPOCHS, _LAST_EPOCHS = 6, 16
_PICTURES_A_BATCH = 8 * WIDTH
_GLANCING_SHARE = 0.85  # of the time
_REFIT_BOARDS = 1_600
_MOST_POSES = max(len(poses_of(kind).poses) for kind in KINDS)


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    recipe = Recipe.of(setup, LOOK_TICKS)
    recipe = replace(recipe, moves=setup.options[BOARDS.name], channels=_CHANNELS * len(recipe.shifts))
    recipe = replace(recipe, view=_FOVEA, dynamics=replace(recipe.dynamics, rate=_RATE))
    threading.Thread(target=compile_ahead, daemon=True).start()
    calibration = calibrate_vision(setup.graph, recipe, _sample_pictures(recipe.seed), setup.threads, progress)
    return _fits(setup, calibration, Intervention(), progress)


def _sample_pictures(seed: int) -> np.ndarray:
    rng, sample = np.random.default_rng(seed), islice(boards(Purpose.calibration, seed), _CALIBRATION_BOARDS)
    return np.concatenate([rng.permutation(board.pictures)[:2] for board in sample])


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    """New pools, from few boards, of the same brain under a lesion."""
    *_, last = _fits(setup, Calibration.within(learned).for_examples(_REFIT_BOARDS), lesion, progress)
    return last


def _fits(setup: Setup, calibration: Calibration, lesion: Intervention, progress: Progress) -> Iterator[Learned]:
    """A pilot, trained afresh, each time that the number of boards has grown fourfold, and at the end."""
    seed, wanted = calibration.recipe.seed, calibration.recipe.moves
    visions = make_visions(setup.graph, calibration, VIEW_SHAPE, setup.threads, lesion)
    scale = Scale.of(visions[0].features(_sample_pictures(seed)))
    seen, source = _Seen(_HELD_OUT + wanted, scale), boards(Purpose.teaching, seed)

    def glance(vision: Vision, pictures: np.ndarray) -> np.ndarray:
        progress.check()
        return scale.stored(vision.features(pictures))

    taught, curve = 0, list[dict[str, float]]()
    while taught < wanted:
        taught = min(max(_GROWTH * taught, _FIRST_ROUND), wanted)
        new_pictures = seen.take(islice(source, _HELD_OUT + taught - seen.count))
        for features in in_order(glance, visions, new_pictures):
            seen.store(features)
            progress.report("training", _GLANCING_SHARE * seen.count / (_HELD_OUT + wanted))
        searches, shortfall = seen.searches, max(_ENOUGH_BOARDS / taught, 1)
        epochs = max(_LAST_EPOCHS if taught == wanted else _EPOCHS, round(shortfall))
        policy = SearchPolicy(searches, _first_thresholds(shortfall), LOOKS_A_ROW, _KEY_COST * shortfall, seed)
        policy.improve(searches, np.arange(_HELD_OUT, seen.count), epochs, setup.threads, progress)
        curve = [*curve, {"boards": taught, "reward": policy.expected_reward(searches, np.arange(_HELD_OUT))}]
        weights, thresholds = policy.on_features(scale)
        pools = {"weights": weights, "thresholds": thresholds, "centre": scale.centre, "limits": scale.limits}
        yield Learned(calibration.header | {"curve": curve}, calibration.arrays | pools)


def _first_thresholds(shortfall: float) -> np.ndarray:
    """Two habits to start from: keep sweeping the same way, and grow less choosy as the piece falls."""
    thresholds = np.full((_CLOCK_ROWS, MOVES + 1, ACTIONS), -2.0)
    thresholds[:, :2, :2] += np.array([[-2, 1], [1, -2]])  # after left or right, for left or right
    haste = 0.6 + 0.5 * np.log(shortfall)  # a novice would push against a wall for the whole fall
    thresholds[:, :, STOP] += (4 - haste * np.arange(_CLOCK_ROWS)).clip(-20)[:, None]
    return thresholds


class _Seen:
    """The boards so far, as searches among the poses of their pieces. A picture that comes again is not shown again."""

    def __init__(self, capacity: int, scale: Scale) -> None:
        # Room for the most that there can be. The system hands out only the pages that are written.
        self._features = np.empty((capacity * _MOST_POSES, len(scale.centre) + 1), np.int8)
        self._boards: list[Board] = []
        self._rows: list[int] = []
        self._row_of: dict[bytes, int] = {}
        self._stored = 0

    @property
    def count(self) -> int:
        return len(self._boards)

    def take(self, more: Iterable[Board]) -> Iterator[np.ndarray]:
        """Yields their new pictures in batches, whose features must come to `store` in the same order."""
        batch = []
        for board in more:
            self._boards.append(board._replace(pictures=np.empty(0)))
            for picture, key in zip(board.pictures, picture_keys(board.pictures), strict=True):
                if key not in self._row_of:
                    self._row_of[key] = len(self._row_of)
                    batch.append(picture)
                self._rows.append(self._row_of[key])
                if len(batch) == _PICTURES_A_BATCH:
                    yield np.array(batch)
                    batch = []
        if batch:
            yield np.array(batch)

    def store(self, features: np.ndarray) -> None:
        self._features[self._stored : self._stored + len(features)] = features
        self._stored += len(features)

    @property
    def searches(self) -> Searches:
        poses, phase = [board.poses for board in self._boards], np.arange(self.count) % LOOKS_A_ROW
        rows = np.array([board.free_rows for board in self._boards]).clip(1, _LONGEST_SEARCH)
        return Searches(
            features=self._features[: self._stored],
            row=np.array(self._rows),
            reward=np.concatenate([board.rewards for board in self._boards]).astype(np.float32),
            after=np.concatenate([each.after for each in poses]),
            clock=rows_fallen(np.concatenate([each.bottoms for each in poses])),
            starts=np.cumsum([0, *(len(each.poses) for each in poses)]),
            steps=rows * LOOKS_A_ROW - phase,
            phase=phase,
        )
