"""An action as the drive of each key, for the page."""

import numpy as np

from fruitfly.lines.activity import Decision, Pool
from fruitfly.tasks.forage.environment import KEY_THRESHOLD, KEYS, TURN, key_drives


def key_pools(action: np.ndarray) -> dict[str, Pool]:
    drives = zip(KEYS, key_drives(action), strict=True)
    return {key: Pool(value=round(drive, 2), threshold=KEY_THRESHOLD) for key, drive in drives}


def steering_decision(action: np.ndarray) -> tuple[Decision, np.ndarray]:
    """For a readout that gives a turn and a speed. The mixture picks out the turn, in its own direction."""
    mixture = np.zeros(len(action))
    mixture[TURN] = np.sign(action[TURN])
    return Decision(np.array(key_drives(action)), None, {}, labels=KEYS), mixture
