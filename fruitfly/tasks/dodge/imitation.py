"""Trains the `glance` readout to give the teacher's values: first on the teacher's games, then on the fly's own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.learning.ridge import Ridge
from fruitfly.lines.learned import Learned
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration, PixelVision, Recipe, Vision, calibrate_vision, make_visions
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.dodge import cards
from fruitfly.tasks.dodge.pictures import VIEW_SHAPE, view
from fruitfly.tasks.dodge.sky import ARENA_HEIGHT, ARENA_WIDTH, EDGE, FLYING, Sky, X, Y, advance
from fruitfly.tasks.dodge.teacher import MOVE_FRAMES, SHOOT, actions_for, teacher_values

_FILLING_FRAMES = 250  # before a lesson, for the sky to fill with bullets
_GLANCES = 25  # by each of a lesson's 32 flies
_LESSONS_A_ROUND = 8  # after the first
_BLUNDERS = 0.15
_PENALTY = 0.1
_REFIT_EXAMPLES = 8_800


class Lesson(NamedTuple):
    features: np.ndarray
    values: np.ndarray


def readout_inputs(vision: Vision, pictures: np.ndarray) -> np.ndarray:
    """The DNs' resting input serves the readout as a bias. A control with no brain is given one."""
    features = vision.features(pictures)
    return np.column_stack([features, np.ones(len(features), np.float32)]) if vision.bypasses_brain else features


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    pictures = _sample_pictures(setup.training_seed)
    calibration = calibrate_vision(setup.graph, Recipe.of(setup), pictures, setup.threads, progress)
    return _fits(calibration, make_visions(setup.graph, calibration, VIEW_SHAPE, setup.threads), progress)


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    """A new readout, from few examples, of the same brain under a lesion."""
    calibration = Calibration.within(learned).for_examples(_REFIT_EXAMPLES)
    *_, last = _fits(calibration, make_visions(setup.graph, calibration, VIEW_SHAPE, setup.threads, lesion), progress)
    return last


def _fits(calibration: Calibration, visions: list[Vision], progress: Progress) -> Iterator[Learned]:
    recipe, eyes = calibration.recipe, [partial(readout_inputs, vision) for vision in visions]

    def lessons(purpose: Purpose, numbers: range, weights: np.ndarray | None) -> Iterator[Lesson]:
        seeds = (private_seed(purpose, recipe.seed, number) for number in numbers)
        return in_order(lambda see, game_seed: _lesson(see, game_seed, weights, progress), eyes, seeds)

    progress.report("training")
    held_out = Lesson(*map(np.concatenate, zip(*lessons(Purpose.held_out, range(3), None), strict=True)))
    ridge, total = Ridge(held_out.features, held_out.values.shape[1]), -(-recipe.moves // (_GLANCES * WIDTH))
    weights, done, curve = None, 0, list[dict[str, float]]()
    while done < total:
        numbers = range(done, min(done + (_LESSONS_A_ROUND if done else 3), total))
        for done, lesson in enumerate(lessons(Purpose.teaching, numbers, weights), start=numbers.start + 1):
            ridge.add(*lesson)
            progress.report("training", done / total)
        weights = ridge.solve(_PENALTY)
        errors, values = (held_out.features @ weights - held_out.values)[:, :SHOOT], held_out.values[:, :SHOOT]
        curve = [*curve, {"examples": ridge.examples, "r2": float(1 - (errors**2).sum() / (values**2).sum())}]
        yield Learned(calibration.header | {"curve": curve}, calibration.arrays | {"weights": weights})


def _sample_pictures(seed: int) -> np.ndarray:
    seeds = (private_seed(Purpose.calibration, seed, number) for number in range(len(cards.SCORED_CARDS)))
    lessons = [_lesson(PixelVision().features, game_seed, None, Progress()) for game_seed in seeds]
    return np.concatenate([lesson.features[::5] for lesson in lessons]).reshape(-1, *VIEW_SHAPE)


def _lesson(
    see: Callable[[np.ndarray], np.ndarray], seed: int, weights: np.ndarray | None, progress: Progress
) -> Lesson:
    """32 flies start all over the hardest part of one game. Without `weights`, the teacher moves them."""
    rng, frames = np.random.default_rng([seed, 1]), np.arange(_FILLING_FRAMES + _GLANCES * MOVE_FRAMES)
    sky = Sky.empty(cards.scored_script(seed, cards.FULL_DIFFICULTY_FRAME + frames)[2], cards.FULL_DIFFICULTY_FRAME)
    sky.flies[X] = rng.uniform(EDGE, ARENA_WIDTH - EDGE, WIDTH)
    sky.flies[Y] = rng.uniform(cards.BOSS_Y + 60, ARENA_HEIGHT - EDGE, WIDTH)
    for _ in range(_FILLING_FRAMES):
        advance(sky)
    features, values = [], []
    for _ in range(_GLANCES):
        progress.check()
        scenes = list(zip(sky.flies.T, np.moveaxis(sky.bullets[: sky.counters[FLYING]], 2, 0), strict=True))
        features.append(see(np.array([view(*scene) for scene in scenes])))
        values.append(np.array([teacher_values(*scene) for scene in scenes]))
        guiding = values[-1] if weights is None else features[-1] @ weights
        blundering = rng.random((WIDTH, 1)) < _BLUNDERS
        sky.actions[:] = actions_for(np.where(blundering, rng.random(guiding.shape), guiding)).T
        for _ in range(MOVE_FRAMES):
            advance(sky)
    return Lesson(np.concatenate(features), np.concatenate(values))
