"""The loop that `pure` and `plastic` share: every tick, board → eye → brain → at most one key."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fruitfly.brain.model import Intervention, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.eye.retina import Retina
from fruitfly.lines.activity import Activity
from fruitfly.lines.line import Line
from fruitfly.lines.monitor import Monitor
from fruitfly.lines.setup import Setup
from fruitfly.tasks.tetris.environment import PIECE_PLANE, STACK_PLANE, TetrisObservation
from fruitfly.tasks.tetris.pictures import BOARD_SHAPE, mask_of, whole_board
from fruitfly.tasks.tetris.pools import Pools

EYE_GAIN = 0.62
GRAVITY_TICKS = 4
AVERAGING_TICKS = 5
_SETTLING_TICKS = 64


class WholeBoardEye:
    """Feeds a brain the board's luminance plus its change since the last tick."""

    def __init__(self, brain: Simulator) -> None:
        graph = brain.graph
        self._brain = brain
        self._retina = Retina.panorama(graph.eye_xy, graph.cells.side[graph.photoreceptors], BOARD_SHAPE)
        self.close()

    def close(self) -> None:
        self.light = np.zeros(len(self._brain.graph.eye_xy), np.float32)
        self._scene, self._picture, self._steady = (0, 0), whole_board(0), False

    def look(self, board: int, piece: int) -> None:
        if (board, piece) != self._scene:
            picture = whole_board(board, piece)
            change = self._retina.see_change(picture - self._picture)
            self._scene, self._picture, self.light, self._steady = (board, piece), picture, self.light + change, False
            self._brain.show(EYE_GAIN * (self.light + np.abs(change)))
        elif not self._steady:
            self._steady = True
            self._brain.show(EYE_GAIN * self.light)


class TickLine(Line[TetrisObservation, int]):
    def __init__(self, setup: Setup) -> None:
        self.brain, self.pools = Simulator(Model(setup.graph), threads=setup.threads), Pools(setup.graph)
        self.eye, self.monitor = WholeBoardEye(self.brain), Monitor()
        self.trace = np.zeros(len(self.pools.weights))  # each DN's moving average
        self.thresholds: np.ndarray | None = None
        self._fired = np.empty(0, np.int32)
        for _ in range(_SETTLING_TICKS):
            self.tick(0, 0)
        self._settled = self.brain.v.copy(), self._fired, self.trace.copy()

    @abstractmethod
    def decide(self) -> int:
        """An action, from `trace`."""

    def start(self, seed: int, observation: TetrisObservation) -> None:
        v, self._fired, trace = self._settled
        self.brain.reset(seed)
        self.brain.restore(v, self._fired)
        self.eye.close()
        self.monitor.clear()
        self.trace = trace * self.brain.model.alive()[self.brain.graph.descending]

    def intervene(self, intervention: Intervention) -> None:
        self.use(self.brain.model.under(intervention))
        self.trace *= self.brain.model.alive()[self.brain.graph.descending]

    def use(self, model: Model) -> None:
        self.brain.use(model)
        self.monitor.disturb()

    def act(self, observation: TetrisObservation) -> int:
        self.board = mask_of(observation["cells"][STACK_PLANE])
        self.tick(self.board, mask_of(observation["cells"][PIECE_PLANE]))
        return self.decide()

    def tick(self, board: int, piece: int) -> None:
        self.eye.look(board, piece)
        self._fired = self.brain.step()
        self.trace *= 1 - 1 / AVERAGING_TICKS
        self.trace[self.pools.descending(self._fired)] += 1 / AVERAGING_TICKS
        if self.monitor.in_use:
            self.monitor.record(self.brain.graph.rates(self._fired), self.brain.probe(self.monitor.watched))

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity:
        pools = self.pools.describe(self.trace @ self.pools.weights, self.thresholds)
        light = self.eye.light * self.brain.sight
        return replace(self.monitor.read(watched), light=light, fired=self._fired, pools=pools)
