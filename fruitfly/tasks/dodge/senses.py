"""The engineered senses that drive a circuit, each from 0 to 1. Which cell type gets which is our choice."""

import numpy as np
from numba import float32

from fruitfly.brain.simd import WIDTH, clip, load, splat, sqrt, store
from fruitfly.compiled import inner
from fruitfly.tasks.dodge.sky import ARENA_HEIGHT, ARENA_WIDTH, X, Y, bullet_at

NAMES = ("ahead", "left", "right", "behind", "flow_x", "flow_y", "x", "y")
AHEAD, LEFT, RIGHT, BEHIND, FLOW_X, FLOW_Y, OWN_X, OWN_Y = range(len(NAMES))
COUNT = len(NAMES)
WITHOUT_BULLETS = (0.0, 0.0, 0.0, 0.0, 0.5, 0.5)  # the senses before OWN_X

REACHES = {8: (40.0,), 32: (40.0, 28.0, 18.0, 60.0)}
"""By the number of senses. With 32, bullets are sensed at four reaches, and position in four bands."""

_APPROACH_FRAMES = 4.0
_HORIZON = 80.0  # no bullet further off can come within any reach in that time
_FLOW_RANGE = 6.0  # pixels a frame, from a sense of 0 to one of 1
_STILL_AIR = 0.3  # a weight that draws the mean flow to zero when bullets are few or far


@inner
def sense(flies: np.ndarray, bullets: np.ndarray, count: int, reaches: np.ndarray, senses: np.ndarray) -> None:
    """Fills `senses`, which is (reaches × COUNT, 32). A bullet threatens from its nearest approach in four frames."""
    fly_x, fly_y = load(flies, X * WIDTH), load(flies, Y * WIDTH)
    for part, reach in enumerate(reaches):
        ahead = left = right = behind = flow_x = flow_y = total = splat(float32(0))
        for index in range(count):
            x, y, vx, vy = bullet_at(bullets, index)
            x, y = x - fly_x, y - fly_y
            if not x * x + y * y < _HORIZON**2:  # in no lane
                continue
            frames = clip((0.0 - x * vx - y * vy) / (vx * vx + vy * vy), 0.0, _APPROACH_FRAMES)
            x, y = x + vx * frames, y + vy * frames
            distance = sqrt(x * x + y * y + 1e-3)
            threat = max(1.0 - distance / reach, 0.0)
            from_right, from_behind = threat * x / distance, threat * y / distance
            ahead, behind = max(ahead, 0.0 - from_behind), max(behind, from_behind)
            left, right = max(left, 0.0 - from_right), max(right, from_right)
            flow_x, flow_y, total = flow_x + threat * vx, flow_y + threat * vy, total + threat
        first, scale = part * COUNT * WIDTH, (total + _STILL_AIR) * _FLOW_RANGE
        store(senses, first + AHEAD * WIDTH, ahead)
        store(senses, first + LEFT * WIDTH, left)
        store(senses, first + RIGHT * WIDTH, right)
        store(senses, first + BEHIND * WIDTH, behind)
        store(senses, first + FLOW_X * WIDTH, clip(0.5 + flow_x / scale, 0.0, 1.0))
        store(senses, first + FLOW_Y * WIDTH, clip(0.5 + flow_y / scale, 0.0, 1.0))
        store(senses, first + OWN_X * WIDTH, clip(fly_x * (len(reaches) / ARENA_WIDTH) - part, 0.0, 1.0))
        store(senses, first + OWN_Y * WIDTH, clip(fly_y * (len(reaches) / ARENA_HEIGHT) - part, 0.0, 1.0))
