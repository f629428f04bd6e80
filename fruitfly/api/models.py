"""Each neuron model behind the one interface, and the names by which they are chosen."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from fruitfly import limits
from fruitfly.api.dynamics import Dynamics, Inputs, Trace
from fruitfly.brain import rate
from fruitfly.brain.calibration import GlanceDynamics, calibrate
from fruitfly.brain.glancer import Glancer
from fruitfly.brain.model import TICK_SECONDS, Model
from fruitfly.brain.shiu.model import RESTING_MV, STEPS_A_SECOND, ShiuModel
from fruitfly.brain.shiu.runaway import run_within_limit
from fruitfly.brain.shiu.simulator import ShiuSimulator
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.kinds import BrainKind, kind_of
from fruitfly.errors import FruitFlyError, known_name
from fruitfly.eye.retina import Field, light_from
from fruitfly.progress import Progress

_OVERWHELMING = 1e6  # a current that decides by itself whether a cell fires
_SAMPLE_SHAPE = (256, 6, 6)  # of the random pictures that calibrate a glance


class _Spiking(Dynamics):
    """The cells of a whole brain, stepped every 20 ms."""

    def __init__(self, model: Model, threads: int) -> None:
        self._brain = Simulator(model, threads=threads, record_all=True)
        self._inputs, self._paced = Inputs.none(model.graph), np.empty(0, np.int64)

    def reset(self, seed: int) -> None:
        self._brain.reset(seed)
        self._brain.show(self._inputs.light)
        self._tick, self._rng = 0, np.random.default_rng([seed, 1])

    def use(self, inputs: Inputs) -> None:
        self._inputs, self._paced = inputs, np.flatnonzero(~np.isnan(inputs.hz))
        self._brain.use(self._brain.model.under(inputs.intervention))
        self.show(inputs)

    def show(self, inputs: Inputs) -> None:
        self._brain.show(inputs.light)

    def run(self, steps: int, probed: np.ndarray) -> Trace:
        brain, fired = self._brain, []
        voltage, received = np.empty((steps, len(probed)), np.float32), np.empty((steps, len(probed)), np.int32)
        for step in range(steps):
            fired.append(self._step())
            voltage[step], received[step] = np.where(brain.spiked(probed), 1, brain.v[probed]), brain.received[probed]
        ticks = np.repeat(np.arange(self._tick - steps, self._tick), list(map(len, fired)))
        return Trace(ticks, np.concatenate(fired), {"voltage": voltage, "input": received})

    def _step(self) -> np.ndarray:
        is_due = self._rng.random(len(self._paced)) < self._inputs.hz[self._paced] * TICK_SECONDS
        self._brain.inject(self._paced, np.where(is_due, _OVERWHELMING, -_OVERWHELMING))
        fired = self._brain.step()
        self._brain.v[self._paced] = 0
        self._tick += 1
        return fired


class Fly64(_Spiking):
    def __init__(
        self,
        graph: Graph,
        threads: int,
        gain: float = 1.5,
        tonic: float = 0.18,
        noise_hz: float = Model.noise_hz,
    ) -> None:
        super().__init__(Model(graph, gain, tonic, noise_hz), threads)


def _random_pictures() -> np.ndarray:
    """From nearly dark to bright, so that the brain answers both."""
    rng = np.random.default_rng(0)
    return rng.random(_SAMPLE_SHAPE) ** np.exp(rng.uniform(-0.7, 2.5, (_SAMPLE_SHAPE[0], 1, 1)))


class Glance(_Spiking):
    """Each cell is held near its threshold, so that a picture reaches the DNs."""

    _reads_spikes = False

    def __init__(self, graph: Graph, threads: int, pictures: ArrayLike | None = None) -> None:
        if kind_of(graph) is not BrainKind.whole:
            raise FruitFlyError(f"A glance needs {BrainKind.whole.description}. Try the dynamics 'shiu' or 'rate'.")
        sample = _random_pictures() if pictures is None else pictures
        light = light_from(np.asarray(sample), graph.eye_xy, Field())
        model, self._rest = calibrate(graph, GlanceDynamics(), light, 0, threads, Progress())
        super().__init__(model, threads)
        self._glancer = Glancer(model, self._rest, threads)

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._brain.restore(self._rest.v, self._rest.fired)

    def use(self, inputs: Inputs) -> None:
        super().use(inputs)
        self._glancer.use(self._brain.model)

    def _step(self) -> np.ndarray:
        """After a glance's length, the clock stays at its last tick."""
        assert self._rest.clock is not None
        self._brain.inject(self._rest.clocked_cells(), self._rest.clock[min(self._tick, self._rest.ticks - 1)])
        return super()._step()

    def glance(self, light: np.ndarray) -> np.ndarray:
        if len(self._paced):
            raise FruitFlyError("A glance has no noise, so it takes no imposed rate. Use a current, or `run`.")
        answer = self._glancer.answer(light)
        return answer.spikes if self._reads_spikes else answer.received


class GlanceSpikes(Glance):
    """The same, read by the DNs' spikes."""

    _reads_spikes = True


class Shiu(Dynamics):
    steps_a_second, max_hz, takes_current = STEPS_A_SECOND, limits.MAX_HZ, False

    def __init__(
        self, graph: Graph, threads: int, synapse_mv: float = limits.SYNAPSE_MV, spike_limit: int = limits.SPIKE_LIMIT
    ) -> None:
        self._brain, self._spike_limit = ShiuSimulator(ShiuModel(graph, synapse_mv)), spike_limit

    def reset(self, seed: int) -> None:
        self._brain.reset((seed, 0))  # as the first trial of an activation

    def use(self, inputs: Inputs) -> None:
        """Light activates a photoreceptor, at up to the usual rate."""
        hz, eye = inputs.hz.copy(), slice(len(inputs.light))
        hz[eye] = np.where(np.isnan(hz[eye]), inputs.light * limits.ACTIVATION_HZ, hz[eye])
        activated, silenced = np.flatnonzero((hz > 0) & ~inputs.silenced), np.flatnonzero(inputs.silenced)
        self._brain.use(replace(self._brain.model, activated=activated, hz=hz[activated], silenced=silenced))

    def run(self, steps: int, probed: np.ndarray) -> Trace:
        recorded, over_limit = run_within_limit(self._brain, steps, self._spike_limit, Progress(), probed)
        if over_limit:
            raise FruitFlyError(
                f"Cells that were not stimulated passed {self._spike_limit:,} spikes a second, which is usually "
                "runaway activity. Simulate afresh with a lower synapse_mv, or a higher spike_limit."
            )
        return Trace(recorded.steps, recorded.cells, {"voltage": recorded.voltages + np.float32(RESTING_MV)})


class Rate(Dynamics):
    max_hz = 0

    def __init__(self, graph: Graph, threads: int) -> None:
        # As in the spiking models, and unlike in the games' circuits, a cell of uncertain sign is not left out.
        weights = sparse.csr_array(graph.matrix().T.multiply(1 / graph.normalisers[:, None]))
        self._units = rate.RateUnits.of(graph, weights=weights)

    def reset(self, seed: int) -> None:
        self._units.reset()

    def use(self, inputs: Inputs) -> None:
        self._units.intervene(inputs.intervention)
        self._units.drive[: len(inputs.light)] = inputs.light[:, None]

    def run(self, steps: int, probed: np.ndarray) -> Trace:
        levels = np.empty((steps, len(probed)), np.float32)
        for level in levels:
            rate.step(self._units)
            level[:] = self._units.h[probed, 0]
        return Trace(np.empty(0, int), np.empty(0, int), {"level": levels})


_DYNAMICS: dict[str, Any] = {
    "glance": Glance,
    "glance-spikes": GlanceSpikes,
    "fly64": Fly64,
    "shiu": Shiu,
    "rate": Rate,
}


def dynamics_named(name: str, graph: Graph, threads: int, settings: Mapping[str, Any]) -> Dynamics:
    kind = _DYNAMICS[name := known_name(name, _DYNAMICS, "dynamics")]
    allowed = list(inspect.signature(kind).parameters)[2:]
    for setting, value in settings.items():
        known_name(setting, allowed, f"setting of {name}")
        if not np.isfinite(value).all():
            raise FruitFlyError(f"{setting} must be finite.")
    return kind(graph, threads, **settings)
