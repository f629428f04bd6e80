"""The `pure` line: Fly64's dynamics, the whole board on the eye, and keys read off named DNs. Nothing learns."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from fruitfly.brain.model import Intervention, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
from fruitfly.eye.retina import Retina
from fruitfly.lines.base import Activity, Line
from fruitfly.lines.pools import KEYS, QUANTILES, Pools
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.teacher import positions
from fruitfly.lines.view import BOARD_SHAPE, whole_board
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key

EYE_GAIN = 0.62
GRAVITY_TICKS = 4
AVERAGING_TICKS = 5
_SETTLING_TICKS, _WARM_UP_TICKS, _TICKS_A_BOARD = 64, 400, 20
_TICKS_A_SAMPLE = 50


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
            change = self._retina.see(picture - self._picture)
            self._scene, self._picture, self.light, self._steady = (board, piece), picture, self.light + change, False
            self._brain.show(EYE_GAIN * (self.light + np.abs(change)))
        elif not self._steady:
            self._steady = True
            self._brain.show(EYE_GAIN * self.light)


class TickLine(Line):
    """The loop that `pure` and `plastic` share: every tick, board → eye → brain → at most one key, then gravity."""

    def __init__(self, graph: Graph, threads: int) -> None:
        super().__init__()
        self.brain, self.pools = Simulator(Model(graph), threads=threads), Pools(graph)
        self.eye = WholeBoardEye(self.brain)
        self.trace = np.zeros(len(self.pools.weights))  # each DN's moving average
        self.thresholds: np.ndarray | None = None
        self._fired = np.empty(0, np.int32)
        self._recent: deque[np.ndarray] = deque(maxlen=_TICKS_A_SAMPLE)
        self._samples: deque[np.ndarray] = deque(maxlen=100)
        self._watched: Sequence[int] = ()
        self._voltages: deque[np.ndarray] = deque(maxlen=100)
        self._ticks = self._undisturbed = 0
        for _ in range(_SETTLING_TICKS):
            self._think(0, 0)
        self._settled = self.brain.v.copy(), self._fired, self.trace.copy()

    def decide(self) -> Key | None:
        return None

    def start(self, game: Game) -> None:
        super().start(game)
        v, self._fired, trace = self._settled
        self.brain.reset(game.seed)
        self.brain.restore(v, self._fired)
        self.eye.close()
        self._recent.clear()
        self.trace, self._ticks = trace * self.brain.model.alive()[self.brain.graph.descending], 0

    def intervene(self, intervention: Intervention) -> None:
        self.retune(intervention=intervention)
        self.trace *= self.brain.model.alive()[self.brain.graph.descending]

    def retune(self, **changes: object) -> None:
        """Sets fields of the `Model`."""
        self.brain.use(replace(self.brain.model, **changes))  # type: ignore[arg-type]
        self._undisturbed = 0
        self._samples.clear()

    def advance(self, limit: int) -> int:
        self._think(self.game.board, self.game.falling)
        if key := self.decide():
            self.press(key)
        self._ticks += 1
        if self._ticks % GRAVITY_TICKS == 0:
            self.game.fall()
        return 1

    def _think(self, board: int, piece: int) -> None:
        self.eye.look(board, piece)
        self._fired = self.brain.step()
        self.trace *= 1 - 1 / AVERAGING_TICKS
        self.trace[self.pools.descending(self._fired)] += 1 / AVERAGING_TICKS
        if not self._undisturbed:
            self._recent.clear()
        self._recent.append(self.brain.graph.rates(self._fired))
        self._undisturbed += 1
        if self._undisturbed % _TICKS_A_SAMPLE == 0 and self._undisturbed > _TICKS_A_SAMPLE:
            self._samples.append(np.mean(self._recent, axis=0))
        if self._watched:
            self._voltages.append(self.brain.probe(self._watched))

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity:
        samples, traces = (
            list(self._samples),
            dict(zip(self._watched, np.transpose(self._voltages).tolist(), strict=False)),
        )
        self._samples.clear()
        self._voltages.clear()
        self._watched = watched
        rates = np.mean(self._recent or [self.brain.graph.rates(self._fired[:0])], axis=0)
        pools = self.pools.describe(self.trace @ self.pools.weights, self.thresholds)
        return Activity(self.eye.light * self.brain.sight, self._fired, rates, pools, samples, traces)


class PureLine(TickLine):
    """A pool above its threshold presses its key. With `shuffle`, the pools are drawn from random DNs."""

    def __init__(self, graph: Graph, threads: int, shuffle: np.random.Generator | None = None) -> None:
        super().__init__(graph, threads)
        if shuffle:
            shuffle.shuffle(self.pools.weights)
        values = []
        for board, places in islice(positions(Purpose.calibration, 0), 0, 5 * _WARM_UP_TICKS // _TICKS_A_BOARD, 5):
            for tick in range(_TICKS_A_BOARD):
                self._think(board, places[tick // GRAVITY_TICKS])
                values.append(self.trace @ self.pools.weights)
        self.thresholds = np.diag(np.quantile(values, QUANTILES, axis=0)).clip(min=0)
        self.retune()

    def decide(self) -> Key | None:
        above = self.trace @ self.pools.weights > self.thresholds
        return next((key for key, pressed in zip(KEYS[::-1], above[::-1], strict=True) if pressed), None)
