"""The flies and the bullets in flight, frame by frame.

32 flies meet the same script side by side, one to a lane. Training tries a readout in each; a game uses the first.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import float32

from fruitfly.arrays import aligned
from fruitfly.brain.simd import WIDTH, clip, load, select, splat, sqrt, store
from fruitfly.compiled import inner, kernel

ARENA_WIDTH, ARENA_HEIGHT = 460.0, 580.0  # y points down
FRAMES_PER_SECOND = 60
START = (230.0, 500.0)
EDGE = 8.0
SPEED, FOCUS_SPEED = 5.0, 3.0
HIT, GRAZE = 7.5, 28.0
MAX_BULLETS = 512  # in flight: about twice what any card reaches
MARGIN = 10.0  # outside the arena, beyond which a bullet is gone
GONE = 1e6  # the x of a bullet that has left in its lane, while it still flies in another
AIMED = 0  # a bullet's kind; those of card k are of kind k + 1

BULLET = np.dtype([("frame", "i8"), ("kind", "i8"), ("x", "f4"), ("y", "f4"), ("vx", "f4"), ("vy", "f4")])
X, Y, VX, VY = range(4)
FOCUS, FIRE = 2, 3  # after X and Y, in an action
FRAME, FLYING, FIRED = range(3)


class Sky(NamedTuple):
    script: np.ndarray  # of BULLET, by frame
    counters: np.ndarray  # FRAME is the next to play; FLYING counts `bullets`; FIRED counts those of the script
    flies: np.ndarray  # (X and Y, 32)
    bullets: np.ndarray  # (MAX_BULLETS, X to VY, 32)
    numbers: np.ndarray  # each bullet's place in the script
    actions: np.ndarray  # (X to FIRE, 32), each from -1 to 1, set by the caller
    nearest: np.ndarray  # (32,) out: the distance to the nearest bullet

    @classmethod
    def empty(cls, script: np.ndarray, frame: int = 0) -> "Sky":
        sky = cls(
            script=script,
            counters=np.array([frame, 0, 0]),
            flies=aligned((2, WIDTH), np.float32),
            bullets=aligned((MAX_BULLETS, 4, WIDTH), np.float32),
            numbers=np.zeros(MAX_BULLETS, np.int64),
            actions=aligned((4, WIDTH), np.float32),
            nearest=aligned((WIDTH,), np.float32),
        )
        sky.flies[X], sky.flies[Y] = START
        return sky

    def cleared_for(self, script: np.ndarray) -> "Sky":
        self.counters[[FLYING, FIRED]] = 0
        return self._replace(script=script)


@inner
def bullet_at(bullets: np.ndarray, index: int) -> tuple[Any, Any, Any, Any]:
    first = index * 4 * WIDTH
    x, y = load(bullets, first + X * WIDTH), load(bullets, first + Y * WIDTH)
    return x, y, load(bullets, first + VX * WIDTH), load(bullets, first + VY * WIDTH)


@inner
def put_bullet(bullets: np.ndarray, index: int, x: Any, y: Any, vx: Any, vy: Any) -> None:
    first = index * 4 * WIDTH
    store(bullets, first + X * WIDTH, x)
    store(bullets, first + Y * WIDTH, y)
    store(bullets, first + VX * WIDTH, vx)
    store(bullets, first + VY * WIDTH, vy)


@kernel
def advance(sky: Sky) -> None:
    """One frame: the flies move, the boss fires, the bullets move."""
    speed = select(load(sky.actions, FOCUS * WIDTH) > 0.0, splat(float32(FOCUS_SPEED)), SPEED)
    x = load(sky.flies, X * WIDTH) + speed * clip(load(sky.actions, X * WIDTH), -1.0, 1.0)
    y = load(sky.flies, Y * WIDTH) + speed * clip(load(sky.actions, Y * WIDTH), -1.0, 1.0)
    x, y = clip(x, EDGE, ARENA_WIDTH - EDGE), clip(y, EDGE, ARENA_HEIGHT - EDGE)
    store(sky.flies, X * WIDTH, x)
    store(sky.flies, Y * WIDTH, y)
    _fire(sky, x, y)
    _move_bullets(sky, x, y)
    sky.counters[FRAME] += 1


@inner
def _fire(sky: Sky, fly_x: Any, fly_y: Any) -> None:
    counters = sky.counters
    while counters[FIRED] < len(sky.script) and counters[FLYING] < MAX_BULLETS:
        bullet = sky.script[counters[FIRED]]
        if bullet["frame"] > counters[FRAME]:
            return
        vx, vy = splat(bullet["vx"]), splat(bullet["vy"])
        if bullet["kind"] == AIMED:
            dx, dy = fly_x - bullet["x"], fly_y - bullet["y"] + 1e-3  # a fly right on the boss still gives a direction
            distance = sqrt(dx * dx + dy * dy)
            vx, vy = (vx * dx - vy * dy) / distance, (vx * dy + vy * dx) / distance
        put_bullet(sky.bullets, counters[FLYING], splat(bullet["x"]), splat(bullet["y"]), vx, vy)
        sky.numbers[counters[FLYING]] = counters[FIRED]
        counters[FLYING] += 1
        counters[FIRED] += 1


@inner
def _move_bullets(sky: Sky, fly_x: Any, fly_y: Any) -> None:
    nearest, kept = splat(float32(GONE)), 0
    for index in range(sky.counters[FLYING]):
        x, y, vx, vy = bullet_at(sky.bullets, index)
        x, y = x + vx, y + vy
        inside = (x > -MARGIN) & (x < ARENA_WIDTH + MARGIN) & (y > -MARGIN) & (y < ARENA_HEIGHT + MARGIN)
        if inside:
            put_bullet(sky.bullets, kept, select(inside, x, GONE), y, vx, vy)
            sky.numbers[kept] = sky.numbers[index]
            kept += 1
            nearest = min(nearest, (x - fly_x) * (x - fly_x) + (y - fly_y) * (y - fly_y))
    sky.counters[FLYING] = kept
    store(sky.nearest, 0, sqrt(nearest))
