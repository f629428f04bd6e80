"""The `glance` line: every third step the whole brain looks at a panorama, and a linear readout of its DNs steers."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.activity import Decision, Pool
from fruitfly.lines.imitation import Course, Lesson, imitate
from fruitfly.lines.learned import Learned
from fruitfly.lines.looking import LookingLine, readout_inputs
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS, LineSpec
from fruitfly.lines.vision import (
    READOUT,
    Calibration,
    PixelVision,
    Recipe,
    Vision,
    calibrate_vision,
    make_visions,
)
from fruitfly.progress import Progress
from fruitfly.tasks.forage.environment import ForageObservation
from fruitfly.tasks.forage.lessons import CURVE, EXAMPLES, lesson, read_action
from fruitfly.tasks.forage.panorama import PANORAMA_SHAPE, panorama
from fruitfly.tasks.forage.pools import key_pools, steering_decision

STEPS_A_LOOK = 3
_LOOKS = 50  # by each of a lesson's 32 flies
_PENALTY = 0.03
_REFIT_LOOKS = 9_600


class GlanceLine(LookingLine[ForageObservation]):
    shape, steps_a_look = PANORAMA_SHAPE, STEPS_A_LOOK

    def picture(self, observation: ForageObservation) -> np.ndarray:
        return panorama(observation)

    def held(self, observation: ForageObservation) -> tuple[int, np.ndarray]:
        return observation["step"], observation["last_action"]

    def actions(self, values: np.ndarray) -> Sequence[np.ndarray]:
        return [read_action(row) for row in values]

    def pools(self, action: np.ndarray) -> dict[str, Pool]:
        return key_pools(action)

    def decision(self, values: np.ndarray) -> tuple[Decision, np.ndarray]:
        return steering_decision(read_action(values))


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    sample = _lesson(PixelVision(), private_seed(Purpose.calibration, setup.training_seed, 0), None, progress)
    pictures = sample.features[::3, :-1].reshape(-1, *PANORAMA_SHAPE)  # less the bias
    calibration = calibrate_vision(setup.graph, Recipe.of(setup), pictures, setup.threads, progress)
    return _fits(setup, calibration, Intervention(), progress)


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    calibration = Calibration.within(learned)
    *_, last = _fits(setup, calibration.for_examples(_REFIT_LOOKS * len(calibration.recipe.shifts)), lesion, progress)
    return last


def _fits(setup: Setup, calibration: Calibration, lesion: Intervention, progress: Progress) -> Iterator[Learned]:
    visions = make_visions(setup.graph, calibration, PANORAMA_SHAPE, setup.threads, lesion)
    glances = _LOOKS * WIDTH * len(calibration.recipe.shifts)  # in a lesson; each counts as an example
    course = Course(-(-calibration.recipe.moves // glances), first_round=2, round=6, penalty=_PENALTY)
    teach = partial(_lesson, progress=progress)
    return imitate(teach, visions, course, calibration.stored, calibration.recipe.seed, progress)


def _lesson(vision: Vision, seed: int, weights: np.ndarray | None, progress: Progress) -> Lesson:
    def see(observations: Sequence[ForageObservation]) -> np.ndarray:
        return readout_inputs(vision, np.array([panorama(observation) for observation in observations]))

    return lesson(see, seed, weights, progress, flies=WIDTH, looks=_LOOKS, steps_a_look=STEPS_A_LOOK)


GLANCE = LineSpec(
    name="glance",
    title="the whole brain looks",
    about=(
        "glance reads the DNs' {readout} through one trained linear readout. Ordinary code draws the panorama, "
        "resets the brain for each look and holds the action for three steps."
    ),
    build=GlanceLine,
    needs=BrainKind.whole,
    controls=READOUT_CONTROLS,
    options=(READOUT.model_copy(update={"default": "spikes"}), EXAMPLES),
    train=train,
    refit=refit,
    games_at_once=WIDTH,
    curve=CURVE,
)
