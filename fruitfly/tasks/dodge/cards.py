"""What the boss fires. A card is a pattern of bullets, and a script lists a card's bullets for a stretch of frames."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fruitfly.tasks.dodge.sky import ARENA_WIDTH, BULLET

BOSS_Y = 90.0
FULL_DIFFICULTY_FRAME = 3_600
_FIRST_AIMED_FRAME = 600


def difficulty(frame: np.ndarray) -> np.ndarray:
    return 0.18 + 0.82 * np.minimum(frame / FULL_DIFFICULTY_FRAME, 1) ** 1.2


def boss_x(frame: np.ndarray | int, phase: float) -> np.ndarray:
    return ARENA_WIDTH / 2 + 160 * np.sin(0.02 * frame + phase)


class Stretch(NamedTuple):
    """Some frames of a game, with the difficulty m at each."""

    t: np.ndarray
    m: np.ndarray
    phase: float
    rng: np.random.Generator

    def only(self, frames: np.ndarray) -> "Stretch":
        return self._replace(t=self.t[frames], m=self.m[frames])

    def every(self, interval: np.ndarray) -> "Stretch":
        """The first frame, and then one each time that the interval, rounded down, has passed."""
        frames, waits, frame = [], interval.astype(int).tolist(), 0
        while frame < len(waits):
            frames.append(frame)
            frame += waits[frame]
        return self.only(np.array(frames, int))

    def volleys(self, counts: np.ndarray | int) -> tuple["Stretch", np.ndarray, np.ndarray]:
        """A frame for each bullet; with its volley's number, and its place in that volley from 0 up to 1."""
        sizes = np.broadcast_to(counts, self.t.shape).astype(int)
        volley = np.repeat(np.arange(len(sizes)), sizes)
        place = (np.arange(len(volley)) - volley.searchsorted(volley)) / sizes[volley]
        return self.only(volley), volley, place

    def bullets(self, x: np.ndarray, y: np.ndarray | float, vx: np.ndarray | float, vy: np.ndarray) -> np.ndarray:
        fired = np.zeros(len(self.t), BULLET)
        fired["frame"], fired["x"], fired["y"], fired["vx"], fired["vy"] = self.t, x, y, vx, vy
        return fired

    def from_boss(self, angle: np.ndarray, speed: np.ndarray) -> np.ndarray:
        return self.bullets(boss_x(self.t, self.phase), BOSS_Y, speed * np.cos(angle), speed * np.sin(angle))


def _rings(stretch: Stretch) -> np.ndarray:
    rings = stretch.every(np.maximum(14, 24 / stretch.m))
    each, ring, place = rings.volleys(8 + 22 * rings.m)
    return each.from_boss(2 * np.pi * (place + stretch.rng.random(len(rings.t))[ring]), 1.2 + 1.2 * each.m)


def _hail(stretch: Stretch) -> np.ndarray:
    chance, x, sideways, haste = stretch.rng.random((len(stretch.t), 4)).T
    falling = stretch.bullets(ARENA_WIDTH * x, 0, sideways - 0.5, 1.3 + 0.5 * stretch.m + 1.5 * stretch.m * haste)
    return falling[chance < 0.45 * stretch.m]


def _spiral(stretch: Stretch) -> np.ndarray:
    each, _, place = stretch.every(np.maximum(4, 4 / stretch.m)).volleys(4)
    turning, opposite = np.where(place % 0.5 == 0, 1, -1), place >= 0.5
    return each.from_boss(stretch.phase + turning * 0.037 * each.t + np.pi * opposite, 1.2 + 1.2 * each.m)


def _swatter(stretch: Stretch) -> np.ndarray:
    """A row of bars comes down across the arena, with room to slip between them."""
    rows = stretch.every(60 / stretch.m)
    each, row, place = rows.volleys(24)
    bar, along = np.divmod(np.rint(24 * place), 6)
    x = ARENA_WIDTH * (stretch.rng.random(len(rows.t))[row] + bar / 4) + 10 * along
    return each.bullets(x % ARENA_WIDTH, 0, 0, 1.2 + 0.8 * each.m)


def _blossom(stretch: Stretch) -> np.ndarray:
    """A ring whose speed varies round it, so that it opens into five petals."""
    flowers = stretch.every(48 / stretch.m)
    each, flower, place = flowers.volleys(45)
    angle = 2 * np.pi * (place + stretch.rng.random(len(flowers.t))[flower])
    return each.from_boss(angle, (1.1 + 0.9 * each.m) * (1 + 0.25 * np.cos(10 * np.pi * place)))


def _aimed(stretch: Stretch) -> np.ndarray:
    """Their velocity is relative to the line from the boss to the fly, which is known only when they are fired."""
    late = stretch.only(stretch.t >= _FIRST_AIMED_FRAME)
    shots = late.every(60 / late.m)
    return shots.from_boss(stretch.rng.uniform(-0.06, 0.06, len(shots.t)), 1.6 + 1.2 * shots.m)


CARDS: dict[str, Callable[[Stretch], np.ndarray]] = {
    "rings": _rings,
    "hail": _hail,
    "spiral": _spiral,
    "swatter": _swatter,
    "blossom": _blossom,
}
SCORED_CARDS = ("rings", "hail", "spiral")


def script(card: str, frames: np.ndarray, m: np.ndarray, phase: float, rng: np.random.Generator) -> np.ndarray:
    """The card's bullets and the aimed ones, in the order in which they are fired."""
    # A generator each, so that a longer script begins with the same bullets as a shorter one.
    for_card, for_aim = rng.spawn(2)
    patterned = CARDS[card](Stretch(frames, m, phase, for_card))
    patterned["kind"] = 1 + list(CARDS).index(card)
    bullets = np.concatenate([patterned, _aimed(Stretch(frames, m, phase, for_aim))])
    return bullets[np.argsort(bullets["frame"], kind="stable")]


def scored_script(seed: int, frames: np.ndarray) -> tuple[str, float, np.ndarray]:
    """The scored game's card, the boss's phase, and the script."""
    rng, card = np.random.default_rng(seed), SCORED_CARDS[seed % len(SCORED_CARDS)]
    phase = rng.uniform(0, 2 * np.pi)
    return card, phase, script(card, frames, difficulty(frames), phase, rng)
