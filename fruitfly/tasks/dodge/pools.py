"""An action as the drive of each key, for the page."""

import numpy as np

from fruitfly.lines.activity import Pool
from fruitfly.tasks.dodge.environment import KEYS, key_threshold


def key_pools(action: np.ndarray) -> dict[str, Pool]:
    return {
        key: Pool(value=round(float(np.clip(way * action[part], 0, 1)), 2) + 0, threshold=key_threshold(key))
        for key, (part, way) in KEYS.items()
    }
