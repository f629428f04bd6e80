"""The scored game: one card, one life, and the frames until the first hit."""

import numpy as np

from fruitfly.tasks.dodge import cards
from fruitfly.tasks.dodge.scene import ArcadeScene, Point
from fruitfly.tasks.dodge.sky import FLYING, GRAZE, HIT, VX, Sky, advance

SCORED_FRAMES = 7_200


class Game:
    """One fly under one script at a time."""

    def __init__(self, card: str, phase: float, script: np.ndarray) -> None:
        self.frames = self.hits = self.grazes = 0
        self.phase, self.over = phase, False
        self.sky = Sky.empty(script)
        self.deal(card, script)

    @classmethod
    def scored(cls, seed: int, frames: int) -> "Game":
        return cls(*cards.scored_script(seed, np.arange(frames)))

    def deal(self, card: str, script: np.ndarray) -> None:
        """Clears the sky for a new script."""
        self.card, self.sky = card, self.sky.cleared_for(script)
        self._grazed = np.zeros(len(script), bool)

    @property
    def fly(self) -> np.ndarray:
        return self.sky.flies[:, 0]

    @property
    def bullets(self) -> np.ndarray:
        """x, y, vx and vy of each in flight."""
        return self.sky.bullets[: self.sky.counters[FLYING], :, 0]

    @property
    def numbers(self) -> np.ndarray:
        """The place in the script of each bullet in flight."""
        return self.sky.numbers[: self.sky.counters[FLYING]]

    @property
    def boss(self) -> Point | None:
        return float(cards.boss_x(self.frames, self.phase)), cards.BOSS_Y

    def play(self, action: np.ndarray) -> None:
        self.sky.actions[:] = action[:, None]
        advance(self.sky)
        self.frames += 1
        nearest = self.sky.nearest[0]
        if nearest < GRAZE:
            near = self.numbers[np.hypot(*(self.bullets[:, :VX] - self.fly).T) < GRAZE]
            self.grazes += len(near) - int(np.count_nonzero(self._grazed[near]))
            self._grazed[near] = True
        if nearest < HIT:
            self.take_hit()

    def take_hit(self) -> None:
        self.hits += 1
        self.over = True

    def arcade_scene(self) -> ArcadeScene | None:
        return None
