"""The `dqn` line: glances as `glance` does, but learns their value from reward, with no teacher."""

from dataclasses import asdict

import numpy as np

from fruitfly.connectome.kinds import BrainKind
from fruitfly.learning.dqn import DoubleDqn, DqnSettings, Step
from fruitfly.learning.option_values import OptionValues
from fruitfly.learning.ranking import centred
from fruitfly.learning.whitening import Whitening
from fruitfly.lines.learned import Learned
from fruitfly.lines.learning_line import LearningLine, restore
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS, LineSpec
from fruitfly.lines.vision import READOUT, Calibration, Recipe, calibrate_vision, make_vision
from fruitfly.progress import Progress
from fruitfly.tasks.tetris.environment import TetrisObservation
from fruitfly.tasks.tetris.glance import CODE_DOES, GlancingLine, Scoring
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, views
from fruitfly.tasks.tetris.reward import PRACTICE_PIECES, shaped_reward
from fruitfly.tasks.tetris.teacher import calibration_views, unlabelled_views

SETTINGS = DqnSettings(
    dimensions=384,
    discount=0.3,
    rate=0.002,
    rate_updates=2_000,
    batch=32,
    updates_per_step=2,
    target_every=200,
    capacity=8_192,
    first_epsilon=1.0,
    last_epsilon=0.01,
    epsilon_steps=250,
)
REMEMBERED_OPTIONS = 5
_SAMPLE_MOVES = 64
_SAMPLES = 16


class DqnLine(GlancingLine, LearningLine[TetrisObservation, int]):
    practice_steps = PRACTICE_PIECES
    default_games = 150
    learner: DoubleDqn

    def __init__(self, setup: Setup, learned: Learned) -> None:
        self._whitening, settings = Whitening.within(learned.arrays, setup.shuffler()), dict(learned.header["settings"])
        values = OptionValues(self._whitening.size, settings.pop("remembered_options"))
        self.learner = DoubleDqn(DqnSettings(**settings), values, learned.header["seed"])
        restore(self.learner, learned)
        super().__init__(setup, Calibration.within(learned), self._readout())

    @staticmethod
    def blank(setup: Setup, progress: Progress) -> Learned:
        """From pictures alone."""
        graph, seed = setup.graph, setup.training_seed
        calibration = calibrate_vision(graph, Recipe.of(setup), calibration_views(seed), setup.threads, progress)
        vision, sample = make_vision(graph, calibration, VIEW_SHAPE, setup.threads), []
        for done, pictures in enumerate(np.split(unlabelled_views(seed, _SAMPLES * _SAMPLE_MOVES), _SAMPLES)):
            progress.report("calibrating", done / _SAMPLES)
            sample.append(vision.features(pictures))
        features = np.concatenate(sample)  # moves × places × features; what matters is how a move's places differ
        whitening = Whitening.of(np.concatenate(centred(features)), features.mean(axis=(0, 1)), SETTINGS.dimensions)
        settings = asdict(SETTINGS) | {"remembered_options": REMEMBERED_OPTIONS}
        return Learned(calibration.header | {"settings": settings}, calibration.arrays | whitening._asdict())

    def _readout(self) -> np.ndarray:
        """Weights on the raw features that rank a move's places as the learner's values do."""
        return np.asarray(self._whitening.projection @ self.learner.state["weights"][0, :-1], np.float64)

    def start(self, seed: int, observation: TetrisObservation) -> None:
        super().start(seed, observation)
        self.explorer, self._lost = None, False
        self._steps: list[Step] = []

    def evaluate(self) -> np.ndarray:
        if not self.explorer:
            return super().evaluate()
        pictures = views(self.board, self.places)
        self._features = self.vision.features(pictures)
        self._scoring = Scoring(pictures, self.weights, (self._features * self.weights).sum(axis=1))
        return self._scoring.scores

    def choose(self) -> int:
        chosen = super().choose()
        if self.explorer and self.explorer.random() < self.learner.epsilon:
            chosen = int(self.explorer.integers(len(self.places)))
            self._last_choice = self._scoring, chosen
        return chosen

    def feedback(self, observation: TetrisObservation, reward: float, terminated: bool) -> None:
        before, chosen = self.board, self._chosen
        super().feedback(observation, reward, terminated)
        if self.explorer and chosen is not None and self._chosen is None:  # the move is made
            paid = shaped_reward(before, self.board, reward, terminated)
            self._steps.append(Step(self._whitening.encode(self._features), chosen, paid))
            self._lost = terminated

    def learn(self) -> dict[str, float]:
        epsilon = self.learner.epsilon
        loss = self.learner.learn(self._steps, self._lost)
        self.weights = self._readout()
        self.forget()
        return {"loss": loss, "epsilon": epsilon}


DQN = LineSpec(
    name="dqn",
    title="learns from reward",
    about=f"dqn learns the value of the DNs' {{readout}} from shaped reward. {CODE_DOES}",
    build=DqnLine,
    needs=BrainKind.whole,
    controls=READOUT_CONTROLS,
    options=(READOUT,),
    real_time=False,
    practises=DqnLine,
)
