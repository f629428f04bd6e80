"""Shiu's model, with the published constants. Voltages are in mV above rest, and times in steps.

    dv/dt = (g - v) / 20 ms        dg/dt = -g / 5 ms

Above the threshold a cell spikes. Then v and g are 0, and deaf to input, until the refractory period is over.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from fruitfly.connectome.graph import Graph
from fruitfly.limits import SYNAPSE_MV

STEPS_A_SECOND = 10_000
MEMBRANE_STEPS, SYNAPSE_STEPS = 200, 50  # time constants
DELAY, REFRACTORY = 18, 22
RESTING_MV, THRESHOLD = -52.0, 7.0
KICK = 68.75  # to v, of a cell that is activated
SLOW_DECAY, FAST_DECAY = math.exp(-1 / MEMBRANE_STEPS), math.exp(-1 / SYNAPSE_STEPS)


def _no_cells() -> np.ndarray:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class ShiuModel:
    """A spike adds its signed synapse count × `synapse_mv` to each target's g, with no normalisation.

    The `activated` cells, ascending, get Poisson kicks at `hz` (one rate, or one each) and have no refractory period.
    """

    graph: Graph
    synapse_mv: float = SYNAPSE_MV
    activated: np.ndarray = field(default_factory=_no_cells)
    hz: float | np.ndarray = 0.0
    silenced: np.ndarray = field(default_factory=_no_cells)
