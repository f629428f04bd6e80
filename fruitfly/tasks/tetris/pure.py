"""The `pure` line: Fly64's dynamics, the whole board on the eye, and keys read off named DNs. Nothing learns."""

from dataclasses import replace
from itertools import islice

import numpy as np

from fruitfly.brain.model import Model
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.options import Option, Options
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import BRAIN_CONTROLS, LineSpec
from fruitfly.tasks.tetris.environment import ACTION_OF
from fruitfly.tasks.tetris.pools import KEYS, QUANTILES
from fruitfly.tasks.tetris.teacher import positions
from fruitfly.tasks.tetris.ticking import GRAVITY_TICKS, TickLine

_WARM_UP_TICKS, _TICKS_A_BOARD = 400, 20


class PureLine(TickLine):
    """A pool above its threshold presses its key. Thresholds are set once, under the published dynamics."""

    def __init__(self, setup: Setup, learned: None = None) -> None:
        super().__init__(setup)
        if shuffler := setup.shuffler():
            shuffler.shuffle(self.pools.weights)
        values = []
        for board, places in islice(positions(Purpose.calibration, 0), 0, 5 * _WARM_UP_TICKS // _TICKS_A_BOARD, 5):
            for tick in range(_TICKS_A_BOARD):
                self.tick(board, places[tick // GRAVITY_TICKS])
                values.append(self.trace @ self.pools.weights)
        self.thresholds = np.diag(np.quantile(values, QUANTILES, axis=0)).clip(min=0)

    def configure(self, options: Options) -> None:
        self.use(replace(self.brain.model, tonic=options["tonic"], gain=options["gain"], noise_hz=options["noise_hz"]))

    def decide(self) -> int:
        above = self.trace @ self.pools.weights > self.thresholds
        return ACTION_OF[next((key for key, pressed in zip(KEYS[::-1], above[::-1], strict=True) if pressed), None)]


def _slider(name: str, title: str, top: float, step: float, help: str) -> Option:
    return Option(
        name=name, title=title, help=help, default=getattr(Model, name), bounds=(0, top), step=step, live=True
    )


PURE = LineSpec(
    name="pure",
    title="the published model",
    about=(
        "pure has nothing trained: the spikes of a few named DNs press the keys. It is not expected to clear lines, "
        "and Diagnosis shows why."
    ),
    build=PureLine,
    needs=BrainKind.whole,
    controls=BRAIN_CONTROLS,
    options=(
        _slider(
            "tonic",
            "Tonic current",
            0.4,
            0.005,
            "The published value rests every cell a hair under threshold, so cells fire whatever they see.",
        ),
        _slider("gain", "Synaptic gain", 10, 0.1, "How strongly cells drive each other. Key thresholds stay the same."),
        _slider("noise_hz", "Noise (Hz)", 25, 0.1, "How often each cell gets a random kick."),
    ),
    rules={"gravity": GRAVITY_TICKS},
)
