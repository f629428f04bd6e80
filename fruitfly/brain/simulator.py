"""One run of a model, tick by tick."""

from collections.abc import Sequence

import numpy as np

from fruitfly.arrays import aligned
from fruitfly.brain.kernels import CHANCE, KEY, Run
from fruitfly.brain.model import TICK_SECONDS, Model
from fruitfly.brain.simd import WIDTH
from fruitfly.brain.team import Team, whole_vectors
from fruitfly.parallel import usable_threads

_TASKS_A_THREAD = 8


class Simulator:
    """Owns the voltages, the last spikes and the noise. Results do not depend on `threads`."""

    def __init__(self, model: Model, seed: int = 0, threads: int | None = None, record_all: bool = False) -> None:
        self.graph = graph = model.graph
        threads, shape = usable_threads(threads), (whole_vectors(graph.size),)
        tasks = 1 if threads == 1 else threads * _TASKS_A_THREAD
        bounds = np.unique(np.linspace(0, shape[0] // WIDTH, tasks + 1).astype(int)) * WIDTH
        self._team = Team(graph, threads, bounds, rounds=2, sums=graph.slots[-1] + 1)
        self._run = Run(
            v=aligned(shape, np.float32),
            received=aligned(shape, np.int32),
            scale=aligned(shape, np.float32),
            drive=aligned(shape, np.float32),
            constants=model.constants(),
            noise=np.zeros(2, np.int64),
            first_recorded=0 if record_all else graph.descending.start,
        )
        self.v = self._run.v[: graph.size]
        self.received = self._run.received[: graph.size]
        """Signed synapses that were active onto each DN (or each cell, with `record_all`) in the last tick."""
        self.drive = self._run.drive[: graph.size]
        """The current into each cell, from the model, light and injection. It is for reading only."""
        self._alive, self._light = model.alive(), np.zeros(len(graph.eye_xy), np.float32)
        self.use(model)
        self.reset(seed)

    def use(self, model: Model) -> None:
        """Change the dynamics, or the intervention, in the middle of a run."""
        if model.graph.fingerprint != self.graph.fingerprint:
            raise ValueError(f"This simulator runs {self.graph.name}, not {model.graph.name}. Make another for that.")
        self.model, self._alive, self.sight = model, model.alive(), model.sight()
        run, size = self._run, self.graph.size
        self.parameters = model.scale(), model.drive(), model.constants()
        run.scale[:size], run.drive[:size], run.constants[:] = self.parameters
        run.drive[size:] = -model.noise_amplitude
        run.noise[CHANCE] = min(int(model.noise_hz * TICK_SECONDS * 2**32), 2**32 - 1)
        self._dark = run.drive[self.graph.photoreceptors].copy()
        self.restore(self.v, self._team.sources)
        self.show(self._light)

    def reset(self, seed: int = 0) -> None:
        """Back to the start: at rest, in the dark."""
        self.show(0)
        self._noise = np.random.default_rng(seed)
        self.restore(np.zeros_like(self.v), np.empty(0, np.int32))

    def restore(self, v: np.ndarray, fired: np.ndarray) -> None:
        np.multiply(v, self._alive, out=self.v)
        self._team.sources = fired[self._alive[fired]]

    def show(self, current: np.ndarray | float) -> None:
        """Set the current into each photoreceptor, from now on."""
        if np.shape(current) not in ((), self._light.shape) or not np.isfinite(current).all():
            raise ValueError(f"Show one finite current, or one for each of the {len(self._light):,} photoreceptors.")
        self._light[:] = current
        self._run.drive[self.graph.photoreceptors] = self._dark + self._light * self.sight

    def inject(self, cells: np.ndarray | slice, current: np.ndarray) -> None:
        """Set a current into each of these cells, on top of the model's, until the next `use`."""
        _, constant, _ = self.parameters
        self._run.drive[cells] = constant[cells] + current * self._alive[cells]

    def step(self) -> np.ndarray:
        """Advance 20 ms. Returns the cells that fired, ascending."""
        self._run.noise[KEY] = self._noise.bit_generator.random_raw() >> 32
        self._team.tick(self._run)
        return self._team.sources.copy()

    def spiked(self, cells: np.ndarray) -> np.ndarray:
        """Whether each fired in the last tick."""
        at, fired = cells.astype(np.int32, copy=False), self._team.sources
        return fired.searchsorted(at, "right") > fired.searchsorted(at)

    def probe(self, cells: Sequence[int]) -> np.ndarray:
        """Their voltages, with 1 for a cell that has just fired."""
        at = np.array(cells, np.int32)
        return np.where(self.spiked(at), 1, self.v[at].astype(float).round(3))
