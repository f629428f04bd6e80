"""Trains `pilot`'s four pools and their thresholds, to end each piece where the teacher's reward is high."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.learning.search_policy import ACTIONS, MOVES, STOP, Scale, Searches, SearchPolicy
from fruitfly.lines.learned import Learned
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration, Recipe, Vision, calibrate_vision, make_visions
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE
from fruitfly.tasks.tetris.pilot_rules import LOOK_TICKS, LOOKS_A_ROW, rows_fallen
from fruitfly.tasks.tetris.pilot_teacher import Board, boards, poses_of
from fruitfly.tetris.board import HEADROOM, HEIGHT
from fruitfly.tetris.pieces import KINDS

_CLOCK_ROWS = HEIGHT + HEADROOM
_CHANNELS = 1_400
_KEY_COST = 0.007
_LONGEST_SEARCH = 12  # rows
_CALIBRATION_BOARDS, _HELD_OUT, _FIRST_ROUND, _GROWTH = 200, 100, 400, 3
_EPOCHS, _LAST_EPOCHS = 4, 18
_BOARDS_A_BATCH = 25
_REFIT_BOARDS = 1_600
_MOST_POSES = max(len(poses_of(kind).poses) for kind in KINDS)


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    recipe = Recipe.of(setup)
    recipe = replace(
        recipe, dynamics=replace(recipe.dynamics, ticks=LOOK_TICKS), channels=_CHANNELS * len(recipe.shifts)
    )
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
    """A pilot each time that the number of boards has tripled, and at the end. The first boards are held out."""
    seed, wanted = calibration.recipe.seed, calibration.recipe.moves
    visions = make_visions(setup.graph, calibration, VIEW_SHAPE, setup.threads, lesion)
    source = islice(boards(Purpose.teaching, seed), _HELD_OUT + wanted)

    def glance(vision: Vision, batch: list[Board]) -> tuple[list[Board], np.ndarray]:
        progress.check()
        return batch, vision.features(np.concatenate([board.pictures for board in batch]))

    progress.report("training")
    seen, due, curve = (
        _Seen(_HELD_OUT + wanted, Scale.of(visions[0].features(_sample_pictures(seed)))),
        _FIRST_ROUND,
        list[dict[str, float]](),
    )
    for batch, features in in_order(glance, visions, iter(lambda: list(islice(source, _BOARDS_A_BATCH)), [])):
        seen.add(batch, features)
        taught = seen.count - _HELD_OUT
        progress.report("training", 0.9 * max(taught, 0) / wanted)
        if taught < min(due, wanted):
            continue
        searches, due = seen.searches, _GROWTH * due
        policy = SearchPolicy(searches, _first_thresholds(), LOOKS_A_ROW, _KEY_COST, seed)
        epochs = _LAST_EPOCHS if taught == wanted else _EPOCHS
        policy.improve(searches, np.arange(_HELD_OUT, seen.count), epochs, setup.threads, progress)
        curve = [*curve, {"boards": taught, "reward": policy.expected_reward(searches, np.arange(_HELD_OUT))}]
        weights, thresholds = policy.on_features(seen.scale)
        readout = {"weights": weights, "thresholds": thresholds, "centre": seen.scale.centre}
        yield Learned(calibration.header | {"curve": curve}, calibration.arrays | readout)


def _first_thresholds() -> np.ndarray:
    """Two habits to start from: keep sweeping the same way, and grow less choosy as the piece falls."""
    thresholds = np.full((_CLOCK_ROWS, MOVES + 1, ACTIONS), -2.0)
    thresholds[:, :2, :2] += np.array([[-2, 1], [1, -2]])  # after left or right, for left or right
    thresholds[:, :, STOP] += (4 - 0.6 * np.arange(_CLOCK_ROWS))[:, None]
    return thresholds


class _Seen:
    """The boards so far, as searches among the poses of their pieces."""

    def __init__(self, capacity: int, scale: Scale) -> None:
        self.count, self.scale = 0, scale
        # Room for the most that there can be. The system hands out only the pages that are written.
        self._features = np.empty((capacity * _MOST_POSES, len(scale.centre) + 1), np.int8)
        self._boards: list[Board] = []
        self._states = 0

    def add(self, batch: Sequence[Board], features: np.ndarray) -> None:
        self._features[self._states : self._states + len(features)] = self.scale.stored(features)
        self._boards += [board._replace(pictures=np.empty(0)) for board in batch]
        self.count, self._states = len(self._boards), self._states + len(features)

    @property
    def searches(self) -> Searches:
        poses, phase = [board.poses for board in self._boards], np.arange(self.count) % LOOKS_A_ROW
        rows = np.array([board.free_rows for board in self._boards]).clip(1, _LONGEST_SEARCH)
        return Searches(
            features=self._features[: self._states],
            reward=np.concatenate([board.rewards for board in self._boards]).astype(np.float32),
            after=np.concatenate([each.after for each in poses]),
            clock=rows_fallen(np.concatenate([each.bottoms for each in poses])),
            starts=np.cumsum([0, *(len(each.poses) for each in poses)]),
            steps=rows * LOOKS_A_ROW - phase,
            phase=phase,
        )
