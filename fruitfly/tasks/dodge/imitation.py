"""Trains the `glance` readout to give the teacher's values."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.lines.imitation import Course, Lesson, imitate
from fruitfly.lines.learned import Learned
from fruitfly.lines.looking import readout_inputs
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration, PixelVision, Recipe, Vision, calibrate_vision, make_visions
from fruitfly.progress import Progress
from fruitfly.tasks.dodge import cards
from fruitfly.tasks.dodge.pictures import VIEW_SHAPE, view
from fruitfly.tasks.dodge.sky import ARENA_HEIGHT, ARENA_WIDTH, EDGE, FLYING, Sky, X, Y, advance
from fruitfly.tasks.dodge.teacher import MOVE_FRAMES, actions_for, teacher_values

_FILLING_FRAMES = 250  # before a lesson, for the sky to fill with bullets
_GLANCES = 25  # by each of a lesson's 32 flies
_BLUNDERS = 0.15
_PENALTY = 0.1
_REFIT_EXAMPLES = 8_800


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
    course = Course(-(-recipe.moves // (_GLANCES * WIDTH)), first_round=3, round=8, penalty=_PENALTY)
    return imitate(partial(_lesson, progress=progress), eyes, course, calibration.stored, recipe.seed, progress)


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
