"""The `dqn` line: glances as `glance` does, but learns their value from reward, with no teacher."""

from dataclasses import asdict
from typing import Any

import numpy as np

from fruitfly.connectome.graph import Graph
from fruitfly.learning.dqn import DoubleDqn, DqnSettings, Step, whitening
from fruitfly.lines.glance import Decision, GlanceLine
from fruitfly.lines.reward import reward
from fruitfly.lines.senses import Calibration, Recipe, make_sense
from fruitfly.lines.teacher import unlabelled_views
from fruitfly.lines.training import calibration_for
from fruitfly.lines.view import views
from fruitfly.progress import Progress
from fruitfly.tetris.game import Game

_SAMPLE_MOVES = 64
_SAMPLES = 16


class DqnLine(GlanceLine):
    practice_pieces = 120
    default_games = 150

    def __init__(
        self, graph: Graph, threads: int, header: dict[str, Any], arrays: dict[str, np.ndarray], seed: int
    ) -> None:
        calibration = Calibration.from_stored(header, arrays)
        self.learner = DoubleDqn(DqnSettings(**header["settings"]), arrays, seed)
        super().__init__(make_sense(graph, calibration, threads), self.learner.readout)
        self.explorer: np.random.Generator | None = None
        self._moves: list[tuple[np.ndarray, int, int, int]] = []

    @staticmethod
    def blank(
        graph: Graph, recipe: Recipe, threads: int, progress: Progress
    ) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """What a new experiment fixes before its first game, from pictures alone."""
        calibration, settings = calibration_for(graph, recipe, threads, progress), DqnSettings()
        sense, sample = make_sense(graph, calibration, threads), []
        for done, pictures in enumerate(np.split(unlabelled_views(recipe.seed, _SAMPLES * _SAMPLE_MOVES), _SAMPLES)):
            progress.report("calibrating", done / _SAMPLES)
            sample.append(sense.features(pictures))
        encoder = whitening(np.concatenate(sample), settings.dimensions)
        return calibration.header | {"settings": asdict(settings)}, calibration.arrays | encoder

    def start(self, game: Game) -> None:
        self.weights, self.explorer, self._moves = self.learner.readout, None, []
        super().start(game)

    def shuffle_readout(self, rng: np.random.Generator) -> None:
        rng.shuffle(self.learner.state["projection"])

    def evaluate(self) -> np.ndarray:
        if not self.explorer:
            return super().evaluate()
        pictures = views(self.game.board, self.places)
        self._features = self.sense.features(pictures)
        self._decision = Decision(pictures, self.weights, (self._features * self.weights).sum(axis=1))
        return self._decision.scores

    def choose(self) -> int:
        chosen = super().choose()
        if self.explorer:
            if self.explorer.random() < self.learner.epsilon:
                chosen = int(self.explorer.integers(len(self.places)))
            self._last = self._decision, chosen
            self._moves.append((self.learner.encode(self._features), chosen, self.game.board, self.game.lines))
        return chosen

    def learn(self) -> dict[str, float]:
        """From the game just finished."""
        game, epsilon = self.game, self.learner.epsilon
        outcomes = [(board, lines, False) for _, _, board, lines in self._moves[1:]]
        outcomes.append((game.board, game.lines, game.topped_out))
        episode = [
            Step(options, chosen, reward(board, after, lines_after - lines, lost))
            for (options, chosen, board, lines), (after, lines_after, lost) in zip(self._moves, outcomes, strict=True)
        ]
        return {"loss": self.learner.learn(episode, game.topped_out), "epsilon": epsilon}
