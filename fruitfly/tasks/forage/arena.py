"""The arena's geometry. y points down, so angles and turns are positive to the fly's right."""

import math

import numpy as np

from fruitfly.compiled import brief_kernel, inner

WIDTH, HEIGHT = 900.0, 600.0
FLY_RADIUS = 8.0
RAYS, RAY_LENGTH = 24, 70.0
RAY_ANGLES = (np.arange(RAYS) - (RAYS - 1) / 2) * (2 * math.pi / RAYS)
"""From behind on the left, round the front, to behind on the right. Half of them are on each side."""
_RAY_DIRECTIONS = np.column_stack([np.cos(RAY_ANGLES), np.sin(RAY_ANGLES)])
X, Y, RADIUS = range(3)  # places in a disc


@brief_kernel
def clearance(discs: np.ndarray, x: float, y: float) -> float:
    """From a point to the nearest wall or disc. It is negative inside one."""
    least = min(x, y, WIDTH - x, HEIGHT - y)
    for disc in discs:
        least = min(least, math.hypot(disc[X] - x, disc[Y] - y) - disc[RADIUS])
    return least


@inner
def _to_wall(position: float, direction: float, size: float) -> float:
    if direction == 0:
        return math.inf
    return ((size if direction > 0 else 0) - position) / direction


@brief_kernel
def cast_rays(discs: np.ndarray, x: float, y: float, heading: float, nearness: np.ndarray) -> None:
    """Nearness is 0 where a ray meets nothing, and would be 1 at the fly's centre."""
    cosine, sine = math.cos(heading), math.sin(heading)
    for ray, (ahead, aside) in enumerate(_RAY_DIRECTIONS):
        dx, dy = ahead * cosine - aside * sine, ahead * sine + aside * cosine
        reach = min(RAY_LENGTH, _to_wall(x, dx, WIDTH), _to_wall(y, dy, HEIGHT))
        for disc in discs:
            along = (disc[X] - x) * dx + (disc[Y] - y) * dy
            across = (disc[X] - x) * dy - (disc[Y] - y) * dx
            if along > 0 and abs(across) < disc[RADIUS]:
                reach = min(reach, along - math.sqrt(disc[RADIUS] ** 2 - across**2))
        nearness[ray] = 1 - reach / RAY_LENGTH
