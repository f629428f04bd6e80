"""One run of Shiu's model."""

from typing import NamedTuple

import numpy as np

from fruitfly.arrays import aligned
from fruitfly.brain.shiu.kernel import DEAF, SLOW, STEP, Kicks, Log, State, Wiring, advance
from fruitfly.brain.shiu.model import REFRACTORY, STEPS_A_SECOND, ShiuModel
from fruitfly.connectome.graph import TARGET_BITS, TARGET_MASK, Graph

_BLOCK = 1_000  # steps whose kicks are drawn together
NO_CELLS = np.empty(0, np.int64)
_NEVER = -1


class Recorded(NamedTuple):
    steps: np.ndarray  # of each spike, since the reset; ascending
    cells: np.ndarray
    voltages: np.ndarray  # (steps, probed cells), in mV above rest


class ShiuSimulator:
    """Runs on one thread. The spikes depend on the model and the seed, and not on how a run is cut into calls."""

    def __init__(self, model: ShiuModel, seed: int | tuple[int, ...] = 0) -> None:
        size = model.graph.size
        self.model, self._wiring = model, _wiring(model.graph)
        self._state = State(
            traces=aligned((size, 2), np.float64),
            growth=np.ones(2),
            counters=np.zeros(2, np.int64),
            near=np.zeros(size + 1, np.int32),
            is_near=np.zeros(size, bool),
            risen=np.zeros(2 * size + 1, np.int32),
            deaf_steps=np.zeros(size, np.uint8),
            wakes_at=np.zeros(size, np.int64),
        )
        self._fired = np.empty(_BLOCK, np.int32)
        self.reset(seed)

    @property
    def step(self) -> int:
        return int(self._state.counters[STEP])

    def reset(self, seed: int | tuple[int, ...] = 0) -> None:
        """Every cell is at rest again."""
        state, self._seed = self._state, np.atleast_1d(seed).tolist()
        state.traces[:], state.growth[:], state.counters[:], state.is_near[:] = 0, 1, 0, False
        self._recent = np.zeros(REFRACTORY + 1, np.int64)  # the log's `firsts`, for the steps gone by
        self.use(self.model)

    def use(self, model: ShiuModel) -> None:
        """Change what is activated or silenced, in the middle of a run."""
        state = self._state
        state.traces[self.model.silenced] = 0
        state.traces[model.silenced, SLOW], state.wakes_at[model.silenced] = DEAF, _NEVER
        state.deaf_steps[:], state.deaf_steps[model.activated] = REFRACTORY, 1
        self.model = model

    def run(self, steps: int, probed: np.ndarray = NO_CELLS, kicks: Kicks | None = None) -> Recorded:
        """`kicks` take the place of the random ones."""
        began, voltages = self.step, np.empty((steps, len(probed)), np.float32)
        kicks = kicks or self.poisson_kicks(steps)
        firsts, row = np.append(self._recent, np.empty(steps, np.int64)), REFRACTORY
        while row < REFRACTORY + steps:
            if row > REFRACTORY or firsts[row] + self.model.graph.size > len(self._fired):
                self._fired = np.append(self._fired, np.empty(len(self._fired) + self.model.graph.size, np.int32))
            log = Log(self._fired, firsts)
            row = advance(self._wiring, self._state, float(self.model.synapse_mv), kicks, log, row, probed, voltages)
        cells = self._fired[firsts[REFRACTORY] : firsts[-1]].copy()
        self._recent = firsts[steps:] - firsts[steps]
        self._fired[: self._recent[-1]] = self._fired[firsts[steps] : firsts[-1]]
        return Recorded(np.repeat(np.arange(began, began + steps), np.diff(firsts[REFRACTORY:])), cells, voltages)

    def poisson_kicks(self, steps: int) -> Kicks:
        """Each step kicks each activated cell with the same chance, as Brian2's PoissonInput does."""
        cells, drawn = self.model.activated.astype(np.int32), []
        expected = -_BLOCK * np.log1p(-np.asarray(self.model.hz) / STEPS_A_SECOND)  # counting two in a step as two
        for block in range(self.step // _BLOCK, (self.step + steps - 1) // _BLOCK + 1):
            rng = np.random.default_rng([*self._seed, block])
            kicked = np.repeat(cells, rng.poisson(expected, len(cells)))
            keys = np.sort(rng.integers(_BLOCK, size=len(kicked), dtype=np.int32) << TARGET_BITS | kicked)
            keys = keys[np.diff(keys, prepend=np.int32(-1)) > 0]
            drawn.append((np.int64(block * _BLOCK) + (keys >> TARGET_BITS), keys & TARGET_MASK))
        return Kicks(*map(np.concatenate, zip(*drawn, strict=True)))


def _wiring(graph: Graph) -> Wiring:
    slots = np.diff(graph.slots)
    first_moved = int(np.append(slots > 1, True).argmax())
    moved = np.repeat(np.arange(first_moved, graph.size, dtype=np.int32), slots[first_moved:])
    return Wiring(graph.starts, graph.degrees, graph.edges, first_moved, moved)
