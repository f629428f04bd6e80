"""The `plastic` line: on the `pure` dynamics, reward teaches which key DN activity should press."""

from dataclasses import asdict
from typing import Any

import numpy as np

from fruitfly.connectome.graph import Graph
from fruitfly.learning.reinforce import Reinforce, ReinforceSettings
from fruitfly.lines.pure import TickLine
from fruitfly.lines.reward import reward
from fruitfly.lines.senses import Recipe
from fruitfly.progress import Progress
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key

ACTIONS = (None, *Key)


class PlasticLine(TickLine):
    practice_pieces = 120
    default_games = 300

    def __init__(
        self, graph: Graph, threads: int, header: dict[str, Any], arrays: dict[str, np.ndarray], seed: int
    ) -> None:
        super().__init__(graph, threads)
        self.learner = Reinforce(ReinforceSettings(**header["settings"]), len(self.trace) + 1, len(ACTIONS), seed)
        self.explorer: np.random.Generator | None = None
        self._episode: list[tuple[np.ndarray, int, float]] = []

    @staticmethod
    def blank(
        graph: Graph, recipe: Recipe, threads: int, progress: Progress
    ) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return {"settings": asdict(ReinforceSettings())}, {}

    def start(self, game: Game) -> None:
        super().start(game)
        self.explorer, self._episode = None, []

    def shuffle_readout(self, rng: np.random.Generator) -> None:
        rng.shuffle(self.learner.state["weights"][:, :-1], axis=1)

    def decide(self) -> Key | None:
        self._activity = np.append(self.trace - self.trace.mean(), 1).astype(np.float32)
        self._action = self.learner.act(self._activity, self.explorer)
        return ACTIONS[self._action]

    def advance(self, limit: int) -> int:
        game, board, lines, pieces = self.game, self.game.board, self.game.lines, self.game.pieces
        super().advance(limit)
        if self.explorer:
            paid = reward(board, game.board, game.lines - lines, game.topped_out) if game.pieces > pieces else 0.0
            self._episode.append((self._activity, self._action, paid))
        return 1

    def learn(self) -> dict[str, float]:
        """From the game just finished."""
        return {"loss": self.learner.learn(*map(np.array, zip(*self._episode, strict=True)))}
