"""The `dqn` line: the brain of `imitation`, read by a small network that learns from reward alone, as it plays."""

from copy import deepcopy
from dataclasses import asdict

import numpy as np

from fruitfly.connectome.kinds import BrainKind
from fruitfly.learning.action_values import ActionValues
from fruitfly.learning.dqn import DoubleDqn, DqnSettings, Step
from fruitfly.learning.whitening import Whitening
from fruitfly.lines.activity import Decision
from fruitfly.lines.learned import Learned
from fruitfly.lines.learning_line import LearningLine, restore
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import LineSpec
from fruitfly.progress import Progress
from fruitfly.tasks.forage import senses
from fruitfly.tasks.forage.environment import ForageObservation, action_of
from fruitfly.tasks.forage.game import SCORED_STEPS
from fruitfly.tasks.forage.spiking import CONTROLS, SENSE, calibrate, make_reading
from fruitfly.tasks.forage.spiking_line import SpikingLine

MOVES = {"↑": (0, 1), "↖": (-0.4, 1), "↗": (0.4, 1), "←": (-1, 0.7), "→": (1, 0.7), "↺": (-1, 0), "↻": (1, 0)}
"""Each is a turn and a speed."""
SETTINGS = DqnSettings(
    dimensions=8,
    discount=0.9,
    rate=0.001,
    rate_updates=5_000,
    batch=64,
    updates_per_step=1,
    target_every=250,
    capacity=24_000,
    first_epsilon=0.9,
    last_epsilon=0.05,
    epsilon_steps=3_000,
)
HIDDEN, HOLD_STEPS = 64, 6
_ACTIONS = [action_of(*move) for move in MOVES.values()]
_STEPS_BEFORE_REPLAY = 128
_SAMPLE_SENSES, _TICKS_A_SAMPLE = 500, 6


class DqnLine(SpikingLine, LearningLine[ForageObservation, np.ndarray]):
    """A copy of the learner learns after each decision, and takes its place once the game is complete.

    So a checkpoint is always one from between two games, and a game that a visitor disturbs teaches nothing.
    """

    practice_steps = SCORED_STEPS
    default_games = 150
    learner: DoubleDqn

    def __init__(self, setup: Setup, learned: Learned) -> None:
        super().__init__(setup, learned)
        self._whitening, self._hold = Whitening.within(learned.arrays, setup.shuffler()), learned.header["hold"]
        self._values = ActionValues(self._whitening.size, learned.header["hidden"], len(MOVES))
        self.learner = DoubleDqn(DqnSettings(**learned.header["settings"]), self._values, learned.header["seed"])
        restore(self.learner, learned)

    @staticmethod
    def blank(setup: Setup, progress: Progress) -> Learned:
        """From random senses alone."""
        header, arrays = calibration = calibrate(setup, progress)
        reading, rng = make_reading(setup.graph, calibration, setup.threads), np.random.default_rng(setup.training_seed)
        sensed = rng.random((_SAMPLE_SENSES, len(senses.NAMES))) ** 2
        sample = np.array([reading.read(each) for each in np.repeat(sensed, _TICKS_A_SAMPLE, axis=0)])
        whitening = Whitening.of(sample - sample.mean(axis=0), sample.mean(axis=0), SETTINGS.dimensions)
        recipe = {"settings": asdict(SETTINGS), "hidden": HIDDEN, "hold": HOLD_STEPS}
        return Learned(header | recipe, arrays | whitening._asdict())

    def start(self, seed: int, observation: ForageObservation) -> None:
        super().start(seed, observation)
        self.explorer, self._playing = None, self.learner
        self._step: Step | None = None  # the decision in force, with its reward so far
        self._losses: list[float] = []
        self._remembered = 0

    def act(self, observation: ForageObservation) -> np.ndarray:
        features = self.tick(observation)
        if observation["step"] % self._hold == 0 or not self._step:
            if self.explorer and self._step:
                self._learn_online(self._step)
            self._features, seen = features, self._whitening.encode(features[None])[0].astype(np.float32)
            self._step = Step(seen, self._choose(seen), 0.0)
            self.action = _ACTIONS[self._step.chosen]
        return self.action

    def _choose(self, seen: np.ndarray) -> int:
        if self.explorer and self.explorer.random() < self._playing.epsilon:
            return int(self.explorer.integers(len(MOVES)))
        return int(self._values.of(self._playing.state["weights"], seen).argmax())

    def feedback(self, observation: ForageObservation, reward: float, terminated: bool) -> None:
        assert self._step
        self._step = self._step._replace(reward=self._step.reward + reward)

    def _learn_online(self, step: Step) -> None:
        if self._playing is self.learner:
            self._playing = deepcopy(self.learner)
        self._playing.remember(step, follows=self._remembered > 0)
        self._remembered += 1
        if self._playing.state["steps"] > _STEPS_BEFORE_REPLAY:
            self._losses.append(self._playing.replay())

    def learn(self) -> dict[str, float]:
        self.learner = self._playing
        return {"loss": float(np.mean(self._losses)), "epsilon": self.learner.epsilon}

    def explain(self) -> Decision | None:
        """A DN's lift is what its recent spikes add to the chosen move's lead over the average one."""
        if not self.brain or not self._step:
            return None
        (seen, chosen, _), weights = self._step, self._playing.state["weights"]
        values, lead = self._values.of(weights, seen), np.eye(len(MOVES))[chosen] - 1 / len(MOVES)
        by_feature = self._whitening.projection @ self._values.sensitivity(weights, seen, lead)[:-1]
        lifts = self.brain.lifts((self._features - self._whitening.centre) * by_feature)
        return Decision(values - values.mean(), chosen, lifts, labels=tuple(MOVES))


DQN = LineSpec(
    name="dqn",
    title="learns from reward",
    about=(
        "dqn runs the whole spiking brain without a break, and a small network learns from reward alone what its "
        "DNs' spikes are worth. Code computes the senses, which enter as {sense}."
    ),
    build=DqnLine,
    needs=BrainKind.whole,
    controls=CONTROLS,
    options=(SENSE,),
    practises=DqnLine,
)
