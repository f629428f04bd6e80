"""Senses → circuit → readout → action, for 32 flies at once. Play and training run this same code."""

from typing import NamedTuple

import numpy as np
from numba import float32

from fruitfly.arrays import aligned
from fruitfly.brain import rate
from fruitfly.brain.model import Intervention
from fruitfly.brain.rate import RateUnits
from fruitfly.brain.simd import WIDTH, load, select, splat, store, tanh
from fruitfly.compiled import inner, kernel
from fruitfly.learning.random_features import random_mixing
from fruitfly.lines.setup import Setup
from fruitfly.tasks.dodge import senses
from fruitfly.tasks.dodge.sky import FIRE, FLYING, HIT, Sky, X, Y, advance, put_bullet

HIDDEN, ACTIONS = 16, 4
OUTPUT_GAIN = 4.0
DANGER, HITS, SHOOTING = range(3)  # rows of a trial's totals
_NEAR_MISS = 14.0
_LEFT, _RIGHT, _TOP, _BOTTOM = 70.0, 390.0, 200.0, 545.0  # shots count from under the boss's swing, clear of the walls


class Controller(NamedTuple):
    units: RateUnits
    inputs: np.ndarray  # the cells that senses drive; none if the readout gets the bare senses
    channels: np.ndarray  # by input: its row of `senses`
    covered: np.ndarray  # by input: what it gets in place of that sense, or NaN
    outputs: np.ndarray
    mixing: np.ndarray  # of the random features that take the circuit's place, if any
    reaches: np.ndarray
    senses: np.ndarray
    features: np.ndarray  # what the readout gets
    hidden: np.ndarray
    first: np.ndarray  # (HIDDEN, features, 32) weights
    second: np.ndarray  # (ACTIONS, HIDDEN, 32)

    @classmethod
    def of(cls, setup: Setup) -> "Controller":
        graph, count = setup.graph, setup.options["senses"]
        inputs = np.empty(0, int) if setup.bypass else graph.sensory
        outputs = np.flatnonzero(graph.roles == "output")
        features = count if setup.bypass == "pixels" else len(outputs)
        typical = np.random.default_rng(0).random((1_000, count))
        random_units = features if setup.bypass == "random-features" else 0
        return cls(
            units=RateUnits.of(graph, setup.options["hebbian"]),
            inputs=inputs,
            channels=_channels(setup, inputs),
            covered=np.full(len(inputs), np.nan, np.float32),
            outputs=outputs,
            mixing=random_mixing(typical, random_units, setup.training_seed),
            reaches=np.array(senses.REACHES[count], np.float32),
            senses=aligned((count, WIDTH), np.float32),
            features=aligned((features, WIDTH), np.float32),
            hidden=aligned((HIDDEN, WIDTH), np.float32),
            first=aligned((HIDDEN, features, WIDTH), np.float32),
            second=aligned((ACTIONS, HIDDEN, WIDTH), np.float32),
        )

    def use(self, weights: np.ndarray) -> None:
        """One readout for all lanes, or a row for each: the first layer's weights, then the second's."""
        first, second = np.split(np.atleast_2d(weights).T, [HIDDEN * len(self.features)])
        self.first.reshape(-1, WIDTH)[:] = first
        self.second.reshape(-1, WIDTH)[:] = second

    def intervene(self, intervention: Intervention) -> None:
        """A covered input senses no bullets. It still senses where the fly is."""
        self.units.intervene(intervention)
        without_bullets = np.array([*senses.WITHOUT_BULLETS, np.nan, np.nan])[self.channels % senses.COUNT]
        self.covered[:] = np.where(np.isin(self.inputs, intervention.covered), without_bullets, np.nan)


def _channels(setup: Setup, inputs: np.ndarray) -> np.ndarray:
    """A cell's type picks its sense. With 32 senses, the cells of a type take turns at that sense's four parts."""
    cells, extract, parts = setup.graph.cells, setup.graph.extract, setup.options["senses"] // senses.COUNT
    assert extract
    channels = np.zeros(len(inputs), int)
    for sense, name in enumerate(extract.input_types):
        of_type = np.flatnonzero(cells.type.among(name)[inputs])
        channels[of_type] = sense + senses.COUNT * (np.arange(len(of_type)) % parts)
    return channels


@inner
def _layer(weights: np.ndarray, below: np.ndarray, above: np.ndarray, squashed: bool) -> None:
    for unit in range(len(above)):
        total = splat(float32(0))
        for source in range(len(below)):
            total = total + load(weights, (unit * len(below) + source) * WIDTH) * load(below, source * WIDTH)
        store(above, unit * WIDTH, tanh(total) if squashed else total)


@kernel
def _respond(controller: Controller, flies: np.ndarray, bullets: np.ndarray, count: int, actions: np.ndarray) -> None:
    senses.sense(flies, bullets, count, controller.reaches, controller.senses)
    if len(controller.inputs):
        for k, cell in enumerate(controller.inputs):
            sensed = load(controller.senses, controller.channels[k] * WIDTH)
            sensed = sensed if np.isnan(controller.covered[k]) else splat(controller.covered[k])
            store(controller.units.drive, cell * WIDTH, 2.0 * sensed - 1.0)
        rate.step(controller.units)
        for k, cell in enumerate(controller.outputs):
            store(controller.features, k * WIDTH, OUTPUT_GAIN * load(controller.units.h, cell * WIDTH))
    elif controller.mixing.size:
        for k in range(len(controller.features)):
            total = splat(controller.mixing[-1, k])
            for channel in range(len(controller.senses)):
                total = total + controller.mixing[channel, k] * load(controller.senses, channel * WIDTH)
            store(controller.features, k * WIDTH, max(total, 0.0))
    else:
        for k in range(len(controller.features)):
            store(controller.features, k * WIDTH, 2.0 * load(controller.senses, k * WIDTH) - 1.0)
    _layer(controller.first, controller.features, controller.hidden, True)
    _layer(controller.second, controller.hidden, actions, False)


@kernel
def respond_to(controller: Controller, sky: Sky, fly: np.ndarray, bullets: np.ndarray) -> None:
    """Sets the actions of `sky`, which serves as scratch space, for one observed fly and its bullets."""
    store(sky.flies, X * WIDTH, fly[X])
    store(sky.flies, Y * WIDTH, fly[Y])
    for index, (x, y, vx, vy) in enumerate(bullets):
        put_bullet(sky.bullets, index, splat(x), splat(y), splat(vx), splat(vy))
    _respond(controller, sky.flies, sky.bullets, len(bullets), sky.actions)


@kernel
def trial(controller: Controller, sky: Sky, frames: int, totals: np.ndarray) -> None:
    """The flies play on through any hit. Adds their near misses, hits and frames of shooting to `totals`."""
    danger, hits, shooting = load(totals, DANGER * WIDTH), load(totals, HITS * WIDTH), load(totals, SHOOTING * WIDTH)
    touching = 0
    for _ in range(frames):
        _respond(controller, sky.flies, sky.bullets, sky.counters[FLYING], sky.actions)
        advance(sky)
        nearest = load(sky.nearest, 0)
        closeness = max(1.0 - nearest / _NEAR_MISS, 0.0)
        danger = danger + closeness * closeness
        hits, touching = select((nearest < HIT) & ~touching, hits + 1.0, hits), nearest < HIT
        x, y = load(sky.flies, X * WIDTH), load(sky.flies, Y * WIDTH)
        in_range = (x > _LEFT) & (x < _RIGHT) & (y > _TOP) & (y < _BOTTOM)
        shooting = select(in_range & (load(sky.actions, FIRE * WIDTH) > 0.0), shooting + 1.0, shooting)
    store(totals, DANGER * WIDTH, danger)
    store(totals, HITS * WIDTH, hits)
    store(totals, SHOOTING * WIDTH, shooting)
