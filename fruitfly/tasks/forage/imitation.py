"""The `imitation` line: a linear readout of the DNs' spikes steers, as the rule taught it to."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.activity import Decision
from fruitfly.lines.imitation import Course, Lesson, imitate
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import LineSpec
from fruitfly.progress import Progress
from fruitfly.tasks.forage.environment import ForageObservation, senses_of
from fruitfly.tasks.forage.lessons import CURVE, EXAMPLES, lesson, read_action
from fruitfly.tasks.forage.pools import steering_decision
from fruitfly.tasks.forage.spiking import CONTROLS, SENSE, Reading, calibrate, make_reading
from fruitfly.tasks.forage.spiking_line import SpikingLine

_TICKS_A_LESSON = 500
_PENALTY = 0.01
_REFIT_EXAMPLES = 12_000


class ImitationLine(SpikingLine):
    def __init__(self, setup: Setup, learned: Learned) -> None:
        super().__init__(setup, learned)
        self._weights = setup.shuffled_if_asked(learned.arrays["weights"])

    def improve(self, learned: Learned) -> bool:
        self._weights = learned.arrays["weights"]
        return True

    def start(self, seed: int, observation: ForageObservation) -> None:
        super().start(seed, observation)
        self._features: np.ndarray | None = None

    def act(self, observation: ForageObservation) -> np.ndarray:
        self._features = self.tick(observation)
        self.action = read_action(self._features @ self._weights)
        return self.action

    def explain(self) -> Decision | None:
        """A DN's lift is what its recent spikes add to the turn that the fly makes."""
        if not self.brain or self._features is None:
            return None
        decision, mixture = steering_decision(self.action)
        return decision._replace(lifts=self.brain.lifts(self._features * (self._weights @ mixture)))


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    return _fits(setup, calibrate(setup, progress), setup.options["examples"], Intervention(), progress)


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    *_, last = _fits(setup, learned, min(setup.options["examples"], _REFIT_EXAMPLES), lesion, progress)
    return last


def _fits(
    setup: Setup, calibration: Learned, examples: int, lesion: Intervention, progress: Progress
) -> Iterator[Learned]:
    readings = [make_reading(setup.graph, calibration, 1) for _ in range(setup.threads)]
    for reading in readings:
        reading.intervene(lesion)
    course = Course(-(-examples // _TICKS_A_LESSON), first_round=8, round=16, penalty=_PENALTY)
    return imitate(partial(_lesson, progress=progress), readings, course, calibration, setup.training_seed, progress)


def _lesson(reading: Reading, seed: int, weights: np.ndarray | None, progress: Progress) -> Lesson:
    def see(observations: Sequence[ForageObservation]) -> np.ndarray:
        return reading.read(senses_of(observations[0]))[None]

    reading.start(seed)
    return lesson(see, seed, weights, progress, flies=1, looks=_TICKS_A_LESSON, steps_a_look=1)


IMITATION = LineSpec(
    name="imitation",
    title="DN spikes, taught by the rule",
    about=(
        "imitation runs the whole spiking brain without a break, and one trained linear readout of its DNs' spikes "
        "steers. Code computes the senses, which enter as {sense}."
    ),
    build=ImitationLine,
    needs=BrainKind.whole,
    controls=CONTROLS,
    options=(SENSE, EXAMPLES),
    train=train,
    refit=refit,
    curve=CURVE,
)
