"""Foraging as a Gymnasium environment. An action is a turn, from -1 (left) to 1, and a speed, from 0 to 1."""

import math
from typing import Any, TypedDict

import numpy as np
from gymnasium import spaces

from fruitfly.records import Record
from fruitfly.tasks.environment import Environment
from fruitfly.tasks.forage.arena import RADIUS, RAYS
from fruitfly.tasks.forage.game import SCORED_STEPS, Game
from fruitfly.tasks.forage.scene import ForageEdit, ForageScene
from fruitfly.tasks.forage.senses import sense

TURN, SPEED = range(2)
KEYS = ("left", "forward", "right")
KEY_THRESHOLD = 0.15  # past this drive, a key lights up


class ForageObservation(TypedDict):
    bearing: np.ndarray  # of the food, from -π to π
    rays: np.ndarray
    step: int
    last_action: np.ndarray


def senses_of(observation: ForageObservation) -> np.ndarray:
    return sense(float(observation["bearing"]), observation["rays"])


def action_of(turn: float, speed: float) -> np.ndarray:
    """Within the limits."""
    return np.array((min(max(turn, -1), 1), min(max(speed, 0), 1)), np.float32)


def key_drives(action: np.ndarray) -> tuple[float, float, float]:
    """For each of KEYS, from 0 to 1."""
    turn, speed = action.tolist()
    return max(0.0, -turn), speed, max(0.0, turn)


class Forage(Environment[ForageObservation, np.ndarray]):
    """Nothing but `max_steps` ends a game."""

    def __init__(self, max_steps: int | None = None) -> None:
        self._length = max_steps or SCORED_STEPS
        self.action_space = spaces.Box(action_of(-1, 0), action_of(1, 1))
        parts: dict[str, spaces.Space[Any]] = {
            "bearing": spaces.Box(-math.pi, math.pi, (), np.float32),
            "rays": spaces.Box(0, 1, (RAYS,), np.float32),
            "step": spaces.Discrete(self._length + 1),
            "last_action": spaces.Box(action_of(-1, 0), action_of(1, 1)),
        }
        self.observation_space = spaces.Dict(parts)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ForageObservation, dict[str, Any]]:
        self._seed, self._action, self._reward = self.seeded(seed), action_of(0, 0), 0.0
        self.game, self._last_step = Game(self._seed), self._length
        return self._observe(), {}

    def step(self, action: np.ndarray) -> tuple[ForageObservation, float, bool, bool, dict[str, Any]]:
        turn, speed = np.asarray(action).tolist()
        if math.isnan(turn + speed):
            raise ValueError(f"An action is a turn and a speed, not {turn} and {speed}.")
        self._action = action_of(turn, speed)
        self._reward = self.game.play(*self._action.tolist())
        return self._observe(), self._reward, False, self.game.steps >= self._last_step, {}

    def allows(self, change: Record) -> bool:
        assert isinstance(change, ForageEdit)
        if change.obstacle is None:
            return self.game.has_room_for_food((change.x, change.y))
        return self.game.has_room_for_disc(change.obstacle, (change.x, change.y))

    def edit(self, change: Record) -> ForageObservation:
        """The visitor then gets a whole game's time to see what comes of it."""
        assert isinstance(change, ForageEdit)
        if change.obstacle is None:
            self.game.food = change.x, change.y
        else:
            self.game.discs[change.obstacle, :RADIUS] = change.x, change.y
        self._last_step = self.game.steps + self._length
        return self._observe()

    def _observe(self) -> ForageObservation:
        game = self.game
        bearing = np.array(game.bearing, np.float32)
        return {"bearing": bearing, "rays": game.rays(), "step": game.steps, "last_action": self._action}

    def scene(self) -> ForageScene:
        def rounded(values: Any, digits: int) -> Any:
            return np.round(np.asarray(values, float), digits).tolist()

        game, seen = self.game, self._observe()
        return ForageScene(
            seed=self._seed,
            steps=game.steps,
            last_step=self._last_step,
            food=game.eaten,
            collisions=game.collisions,
            reward=round(game.reward, 2),
            last_reward=round(self._reward, 3),
            fly=rounded((*game.position, game.heading), 2),
            action=rounded(self._action, 2),
            touching=game.touching,
            food_at=rounded(game.food, 1),
            discs=rounded(game.discs, 1),
            rays=rounded(seen["rays"], 2),
            senses=rounded(senses_of(seen), 2),
            trail=rounded(game.trail, 0),
        )

    def measures(self) -> dict[str, int | float]:
        game = self.game
        return {"steps": game.steps, "food": game.eaten, "collisions": game.collisions, "reward": round(game.reward, 3)}

    def keys(self, action: np.ndarray) -> list[str]:
        return [key for key, drive in zip(KEYS, key_drives(action), strict=True) if drive > KEY_THRESHOLD]
