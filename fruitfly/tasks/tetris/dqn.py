"""The `dqn` line: glances as `glance` does, but learns their value from reward, with no teacher."""

from dataclasses import asdict

import numpy as np

from fruitfly.connectome.kinds import BrainKind
from fruitfly.learning.dqn import DoubleDqn, DqnSettings, Step, whitening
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

_SAMPLE_MOVES = 64
_SAMPLES = 16


class DqnLine(GlancingLine, LearningLine[TetrisObservation, int]):
    practice_steps = PRACTICE_PIECES
    default_games = 150
    learner: DoubleDqn

    def __init__(self, setup: Setup, learned: Learned) -> None:
        self.learner = DoubleDqn(DqnSettings(**learned.header["settings"]), learned.arrays, learned.header["seed"])
        restore(self.learner, learned)
        if shuffler := setup.shuffler():
            shuffler.shuffle(self.learner.state["projection"])
        super().__init__(setup, Calibration.within(learned), self.learner.readout)

    @staticmethod
    def blank(setup: Setup, progress: Progress) -> Learned:
        """From pictures alone."""
        graph, seed, settings = setup.graph, setup.training_seed, DqnSettings()
        calibration = calibrate_vision(graph, Recipe.of(setup), calibration_views(seed), setup.threads, progress)
        vision, sample = make_vision(graph, calibration, VIEW_SHAPE, setup.threads), []
        for done, pictures in enumerate(np.split(unlabelled_views(seed, _SAMPLES * _SAMPLE_MOVES), _SAMPLES)):
            progress.report("calibrating", done / _SAMPLES)
            sample.append(vision.features(pictures))
        encoder = whitening(np.concatenate(sample), settings.dimensions)
        return Learned(calibration.header | {"settings": asdict(settings)}, calibration.arrays | encoder)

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
            self._steps.append(Step(self.learner.encode(self._features), chosen, paid))
            self._lost = terminated

    def learn(self) -> dict[str, float]:
        epsilon = self.learner.epsilon
        loss = self.learner.learn(self._steps, self._lost)
        self.weights = self.learner.readout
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
