"""Stops a run of Shiu's model whose activity explodes, and tells whether that activity sustains itself."""

from dataclasses import replace

import numpy as np

from fruitfly.brain.shiu.model import STEPS_A_SECOND
from fruitfly.brain.shiu.simulator import NO_CELLS, Recorded, ShiuSimulator
from fruitfly.progress import Progress

_WINDOW = 1_000  # steps over which the limit is checked
_SHORTEST = 50  # a briefer run is allowed the spikes of this many, since a volley is no runaway
_AFTERWARDS = 200  # steps that are watched, a window after the input has ended


def run_within_limit(
    brain: ShiuSimulator, steps: int, limit: int, progress: Progress, probed: np.ndarray = NO_CELLS
) -> tuple[Recorded, bool]:
    """Also says whether it stopped because the cells that are not activated passed `limit` spikes a second."""
    is_evoked = np.ones(brain.model.graph.size, bool)
    is_evoked[brain.model.activated] = False
    end, windows, over_limit = brain.step + steps, [], False
    while brain.step < end and not over_limit:
        progress.check()
        length = min(_WINDOW, end - brain.step)
        windows.append(brain.run(length, probed))
        over_limit = int(is_evoked[windows[-1].cells].sum()) > limit * max(length, _SHORTEST) / STEPS_A_SECOND
    return Recorded(*map(np.concatenate, zip(*windows, strict=True))), over_limit


def lingering_spikes(brain: ShiuSimulator) -> np.ndarray:
    """Ends the input, and gives the cell of each spike in a moment well after that."""
    brain.use(replace(brain.model, hz=0.0))
    brain.run(_WINDOW)
    return brain.run(_AFTERWARDS).cells


def sustains_itself(lingering: np.ndarray, limit: int) -> bool:
    """Whether activity stayed above a tenth of the limit with no input."""
    return len(lingering) > 0.1 * limit * _AFTERWARDS / STEPS_A_SECOND
