"""One game, deterministic from its seed. Every player of a seed is offered the same food in the same order."""

import math
from collections import deque

import numpy as np

from fruitfly.tasks.forage.arena import FLY_RADIUS, HEIGHT, RADIUS, RAYS, WIDTH, cast_rays, clearance

SCORED_STEPS = 1_800
MAX_TURN, MAX_SPEED = 0.1, 3.0  # a step
DISCS, DISC_RADII = 7, (25.0, 50.0)
EATING_DISTANCE = 22.0
FOOD_CLEARANCE = 45.0
RECOVERY = 4.0  # how far clear the fly must get before a collision counts again

FOOD_REWARD, COLLISION_COST, STEP_COST = 8.0, 2.0, 0.005
PROGRESS_REWARD = 0.02  # for each unit of distance towards the food
STALL_COST, HUNGRY_STEPS, STUCK_STEPS = 3.0, 1_200, 120
_STILL = 0.3  # a fly that moves less than this in a step is stuck
_TRAIL_POINTS, _TRAIL_EVERY = 120, 4

Point = tuple[float, float]


class Game:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self.discs = self._scattered_discs()
        self.x, self.y = self._open_spot(away_from=(math.inf, math.inf))
        self.heading = self._rng.uniform(-math.pi, math.pi)
        self.food = self._open_spot(away_from=self.position)
        self.steps = self.eaten = self.collisions = 0
        self.reward = 0.0  # in all
        self.touching = False
        self.trail: deque[Point] = deque([self.position], _TRAIL_POINTS)
        self._hungry_steps = self._stuck_steps = 0

    @property
    def position(self) -> Point:
        return self.x, self.y

    @property
    def bearing(self) -> float:
        """Of the food, from -π to π."""
        return math.remainder(math.atan2(self.food[1] - self.y, self.food[0] - self.x) - self.heading, math.tau)

    def rays(self) -> np.ndarray:
        nearness = np.empty(RAYS, np.float32)
        cast_rays(self.discs, self.x, self.y, self.heading, nearness)
        return nearness

    def play(self, turn: float, speed: float) -> float:
        """One step, with both given as shares of their limits. Returns its reward."""
        before, collisions = self.position, self.collisions
        self._move(turn, speed)
        distance = math.dist(self.position, self.food)
        reward = PROGRESS_REWARD * (math.dist(before, self.food) - distance) - STEP_COST
        reward -= COLLISION_COST * (self.collisions - collisions)
        self._hungry_steps += 1
        self._stuck_steps = self._stuck_steps + 1 if math.dist(before, self.position) < _STILL else 0
        if distance < EATING_DISTANCE:
            self.food, self._hungry_steps = self._open_spot(away_from=self.food), 0
            self.eaten += 1
            reward += FOOD_REWARD
        if self._hungry_steps == HUNGRY_STEPS or self._stuck_steps == STUCK_STEPS:
            self._hungry_steps = self._stuck_steps = 0
            reward -= STALL_COST
        self.steps += 1
        self.reward += reward
        if self.steps % _TRAIL_EVERY == 0:
            self.trail.append(self.position)
        return reward

    def has_room_for_food(self, at: Point) -> bool:
        return bool(clearance(self.discs, *at) >= 0)

    def has_room_for_disc(self, number: int, at: Point) -> bool:
        """It may bury neither the fly nor the food."""
        radius = self.discs[number, RADIUS]
        return bool(math.dist(at, self.position) >= radius + FLY_RADIUS and math.dist(at, self.food) >= radius)

    def _move(self, turn: float, speed: float) -> None:
        """A blocked step turns the fly, but does not move it."""
        self.heading = math.remainder(self.heading + MAX_TURN * turn, math.tau)
        x = self.x + MAX_SPEED * speed * math.cos(self.heading)
        y = self.y + MAX_SPEED * speed * math.sin(self.heading)
        room = clearance(self.discs, x, y) - FLY_RADIUS
        if room < 0:
            self.collisions += not self.touching
            self.touching = True
        else:
            self.x, self.y = x, y
            self.touching &= room < RECOVERY

    def _scattered_discs(self) -> np.ndarray:
        """None overlaps a wall or another, but a gap may be too narrow for the fly."""
        discs = np.empty((0, 3))
        while len(discs) < DISCS:
            x, y, radius = self._rng.uniform((0, 0, DISC_RADII[0]), (WIDTH, HEIGHT, DISC_RADII[1]))
            if clearance(discs, x, y) >= radius:
                discs = np.vstack([discs, (x, y, radius)])
        return discs

    def _open_spot(self, away_from: Point) -> Point:
        while True:
            x, y = self._rng.uniform(0, (WIDTH, HEIGHT)).tolist()
            if clearance(self.discs, x, y) >= FOOD_CLEARANCE and math.dist((x, y), away_from) > 2 * EATING_DISTANCE:
                return x, y
