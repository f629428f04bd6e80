"""The `plastic` line: on the `pure` dynamics, reward teaches which key DN activity should press."""

from dataclasses import asdict

import numpy as np

from fruitfly.connectome.kinds import BrainKind
from fruitfly.learning.reinforce import Reinforce, ReinforceSettings
from fruitfly.lines.learned import Learned
from fruitfly.lines.learning_line import LearningLine, restore
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import BRAIN_CONTROLS, LineSpec
from fruitfly.progress import Progress
from fruitfly.tasks.tetris.environment import ACTIONS, STACK_PLANE, TetrisObservation
from fruitfly.tasks.tetris.pictures import mask_of
from fruitfly.tasks.tetris.reward import PRACTICE_PIECES, shaped_reward
from fruitfly.tasks.tetris.ticking import GRAVITY_TICKS, TickLine


class PlasticLine(TickLine, LearningLine[TetrisObservation, int]):
    practice_steps = PRACTICE_PIECES
    default_games = 300
    learner: Reinforce

    def __init__(self, setup: Setup, learned: Learned) -> None:
        super().__init__(setup)
        settings = ReinforceSettings(**learned.header["settings"])
        self.learner = Reinforce(settings, len(self.trace) + 1, len(ACTIONS), learned.header["seed"])
        restore(self.learner, learned)
        if shuffler := setup.shuffler():
            shuffler.shuffle(self.learner.state["weights"][:, :-1], axis=1)

    @staticmethod
    def blank(setup: Setup, progress: Progress) -> Learned:
        return Learned({"settings": asdict(ReinforceSettings())}, {})

    def start(self, seed: int, observation: TetrisObservation) -> None:
        super().start(seed, observation)
        self.explorer = None
        self._steps: list[tuple[np.ndarray, int, float]] = []

    def decide(self) -> int:
        self._inputs = np.append(self.trace - self.trace.mean(), 1).astype(np.float32)
        self._action = self.learner.act(self._inputs, self.explorer)
        return self._action

    def feedback(self, observation: TetrisObservation, reward: float, terminated: bool) -> None:
        if self.explorer:
            paid = shaped_reward(self.board, mask_of(observation["cells"][STACK_PLANE]), reward, terminated)
            self._steps.append((self._inputs, self._action, paid))

    def learn(self) -> dict[str, float]:
        return {"loss": self.learner.learn(*map(np.array, zip(*self._steps, strict=True)))}


PLASTIC = LineSpec(
    name="plastic",
    title="learns keys",
    about=(
        "plastic learns from shaped reward which key the DNs' spikes should press. The published version cleared no "
        "lines."
    ),
    build=PlasticLine,
    needs=BrainKind.whole,
    controls=BRAIN_CONTROLS,
    rules={"gravity": GRAVITY_TICKS},
    practises=PlasticLine,
)
