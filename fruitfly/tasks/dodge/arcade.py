"""The game to watch and to play: three stages, in each a boss to shoot down and then a fruit to reach."""

import math
from typing import Literal, NamedTuple

import numpy as np

from fruitfly.tasks.dodge import cards
from fruitfly.tasks.dodge.game import Game
from fruitfly.tasks.dodge.scene import ArcadeScene, BossReport, Point
from fruitfly.tasks.dodge.sky import AIMED, BULLET, FIRE, FRAMES_PER_SECOND, START, Y


class Stage(NamedTuple):
    cards: tuple[str, ...]  # the boss moves on to the next as it loses health
    health: int  # in shots
    difficulty: float


STAGES = (
    Stage(("rings", "hail"), 40, 0.5),
    Stage(("spiral", "swatter"), 55, 0.75),
    Stage(("blossom", "hail", "swatter"), 75, 1.0),
)
LIVES = 3  # and one more for each fruit
_SHIELD_FRAMES = 120
_SCRIPT_FRAMES = 3_600  # after which a card is dealt afresh
_SHOT_FRAMES, _SHOT_SPEED, _BOSS_RADIUS = 6, 10.0, 34.0
_GOAL_START, _GOAL_SPEED = -150.0, 1.6


class Arcade(Game):
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        super().__init__("", self._rng.uniform(0, 2 * np.pi), np.empty(0, BULLET))
        self.lives, self.reports = LIVES, list[BossReport]()
        self._shots: list[Point] = []
        self._shield = 0
        self._begin_stage(0)

    def _begin_stage(self, number: int) -> None:
        self._number, self._stage = number, STAGES[number]
        self._state: Literal["fight", "goal", "won", "lost"] = "fight"
        self._health, self._goal_y = self._stage.health, _GOAL_START
        self._fight_began, self._rounds = self.frames, 1
        self._deal_card()

    def _due_card(self) -> str:
        if not self._health:
            return "hail"
        spent = 1 - self._health / self._stage.health
        return self._stage.cards[int(spent * len(self._stage.cards))]

    def _deal_card(self) -> None:
        """On the way to the fruit there is only a light hail."""
        card, frames = self._due_card(), self.frames + np.arange(_SCRIPT_FRAMES)
        difficulty = self._stage.difficulty * (1 if self._health else 0.4)
        script = cards.script(card, frames, np.full(len(frames), difficulty), self.phase, self._rng)
        self.deal(card, script if self._health else script[script["kind"] != AIMED])
        self._dealt_at = self.frames

    @property
    def boss(self) -> Point | None:
        return super().boss if self._health else None

    def play(self, action: np.ndarray) -> None:
        self._shield = max(self._shield - 1, 0)
        super().play(action)
        if self.over:
            return
        self._shoot(action[FIRE] > 0)
        if self._state == "goal":
            self._approach_goal()
        elif not self._health:
            seconds = round((self.frames - self._fight_began) / FRAMES_PER_SECOND, 1)
            self.reports.append(BossReport(rounds=self._rounds, seconds=seconds))
            self._state = "goal"
            self._deal_card()
        elif self.card != self._due_card() or self.frames - self._dealt_at == _SCRIPT_FRAMES:
            self._deal_card()

    def _shoot(self, firing: bool) -> None:
        if firing and self.frames % _SHOT_FRAMES == 0:
            self._shots.append(tuple(self.fly.tolist()))
        flying, boss = [(x, y - _SHOT_SPEED) for x, y in self._shots if y > 0], self.boss
        self._shots = [shot for shot in flying if not boss or math.dist(shot, boss) > _BOSS_RADIUS]
        self._health = max(self._health - (len(flying) - len(self._shots)), 0)

    def _approach_goal(self) -> None:
        self._goal_y += _GOAL_SPEED
        if self.fly[Y] > self._goal_y:
            return
        if self._number + 1 == len(STAGES):
            self._state, self.over = "won", True
        else:
            self.lives += 1
            self._begin_stage(self._number + 1)

    def take_hit(self) -> None:
        if self._shield:
            return
        self.hits += 1
        self.lives -= 1
        if self.lives:
            self._rounds, self._shield = self._rounds + 1, _SHIELD_FRAMES
            self.sky.flies.T[:] = START
        else:
            self._state, self.over = "lost", True

    def arcade_scene(self) -> ArcadeScene:
        return ArcadeScene(
            stage=self._number + 1,
            stages=len(STAGES),
            phase=self._state,
            lives=self.lives,
            shield=self._shield,
            boss_health=round(self._health / self._stage.health, 3),
            shots=[(round(x), round(y)) for x, y in self._shots],
            goal_y=None if self._health else round(self._goal_y, 1),
            reports=self.reports,
        )
