"""Dodging as a Gymnasium environment. An action is x, y, focus and fire, from -1 to 1. The last two act above 0."""

from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium import spaces

from fruitfly.limits import MAX_STEPS
from fruitfly.tasks.dodge.arcade import Arcade
from fruitfly.tasks.dodge.game import SCORED_FRAMES, Game
from fruitfly.tasks.dodge.scene import DodgeScene
from fruitfly.tasks.dodge.sky import (
    ARENA_HEIGHT,
    ARENA_WIDTH,
    FIRE,
    FOCUS,
    FOCUS_SPEED,
    MARGIN,
    MAX_BULLETS,
    SPEED,
    X,
    Y,
)
from fruitfly.tasks.environment import Environment

KEYS = {"left": (X, -1), "right": (X, 1), "up": (Y, -1), "down": (Y, 1), "focus": (FOCUS, 1), "fire": (FIRE, 1)}
"""The part of an action that each key sets, and which way."""
IDLE = np.zeros(4, np.float32)
_LIT_MOVE = 0.15  # a key lights up for a move of this share of full speed


def key_threshold(key: str) -> float:
    return _LIT_MOVE if KEYS[key][0] in (X, Y) else 0.0


class DodgeObservation(TypedDict):
    fly: np.ndarray  # x, y
    bullets: np.ndarray  # (MAX_BULLETS, x y vx vy), with zeros after the first `count`
    count: int
    frame: int
    last_action: np.ndarray


class Dodge(Environment[DodgeObservation, np.ndarray]):
    """The reward is 1 for each frame without a hit, and `max_steps` counts frames."""

    def __init__(self, max_steps: int | None = None, mode: Literal["scored", "arcade"] = "scored") -> None:
        self._arcade = mode == "arcade"
        self._cap = max_steps or (MAX_STEPS if self._arcade else SCORED_FRAMES)
        self.action_space = spaces.Box(-1, 1, IDLE.shape, np.float32)
        low = np.array([-MARGIN, -MARGIN, -SPEED, -SPEED], np.float32)
        high = np.array([ARENA_WIDTH + MARGIN, ARENA_HEIGHT + MARGIN, SPEED, SPEED], np.float32)
        parts: dict[str, spaces.Space[Any]] = {
            "fly": spaces.Box(low[:2], high[:2]),
            "bullets": spaces.Box(np.tile(low, (MAX_BULLETS, 1)), np.tile(high, (MAX_BULLETS, 1))),
            "count": spaces.Discrete(MAX_BULLETS + 1),
            "frame": spaces.Discrete(self._cap + 1),
            "last_action": spaces.Box(-1, 1, IDLE.shape, np.float32),
        }
        self.observation_space = spaces.Dict(parts)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[DodgeObservation, dict[str, Any]]:
        self._seed, self._action = self.seeded(seed), IDLE.copy()
        self.game = Arcade(self._seed) if self._arcade else Game.scored(self._seed, self._cap)
        return self._observe(), {}

    def step(self, action: np.ndarray) -> tuple[DodgeObservation, float, bool, bool, dict[str, Any]]:
        game, hits = self.game, self.game.hits
        self._action = np.fmin(np.fmax(np.asarray(action, np.float32), -1), 1)
        game.play(self._action)
        return self._observe(), float(game.hits == hits), game.over, game.frames >= self._cap, {}

    def _observe(self) -> DodgeObservation:
        flying, bullets = self.game.bullets, np.zeros((MAX_BULLETS, 4), np.float32)
        bullets[: len(flying)] = flying
        return {
            "fly": self.game.fly.copy(),
            "bullets": bullets,
            "count": len(flying),
            "frame": self.game.frames,
            "last_action": self._action,
        }

    def scene(self) -> DodgeScene:
        game, focus = self.game, bool(self._action[FOCUS] > 0)
        bullets = np.column_stack([game.bullets * [1, 1, 10, 10], game.sky.script["kind"][game.numbers]])
        return DodgeScene(
            seed=self._seed,
            frames=game.frames,
            hits=game.hits,
            grazes=game.grazes,
            over=game.over or game.frames >= self._cap,
            card=game.card,
            fly=game.fly.astype(float).round(1).tolist(),
            velocity=(self._action[:FOCUS].astype(float) * (FOCUS_SPEED if focus else SPEED)).round(1).tolist(),
            focus=focus,
            boss=game.boss and (round(game.boss[X], 1), game.boss[Y]),
            bullets=np.rint(bullets).astype(int).tolist(),
            arcade=game.arcade_scene(),
        )

    def measures(self) -> dict[str, int | float]:
        game, arcade = self.game, self.game.arcade_scene()
        bosses = {"bosses": len(arcade.reports)} if arcade else {}
        return {"frames": game.frames, "hits": game.hits, "grazes": game.grazes, **bosses}

    def won(self) -> bool:
        return bool((arcade := self.game.arcade_scene()) and arcade.phase == "won")

    def keys(self, action: np.ndarray) -> list[str]:
        return [key for key, (part, way) in KEYS.items() if way * action[part] > key_threshold(key)]
