"""What the page is told about a game of dodging."""

from typing import Literal

from fruitfly.records import Record
from fruitfly.tasks.environment import Scene

Point = tuple[float, float]


class BossReport(Record):
    rounds: int  # lives that the fight took, counting the one that won it
    seconds: float


class ArcadeScene(Record):
    stage: int  # from 1
    stages: int
    phase: Literal["fight", "goal", "won", "lost"]
    lives: int
    shield: int  # frames for which the fly cannot be hit
    boss_health: float  # from 1 down to 0
    shots: list[Point]
    goal_y: float | None  # of the line that ends the stage, once the boss has fallen
    reports: list[BossReport]  # one for each boss that fell


class DodgeScene(Scene):
    frames: int
    hits: int
    grazes: int
    over: bool
    card: str
    fly: Point
    velocity: Point
    focus: bool
    boss: Point | None
    bullets: list[tuple[int, int, int, int, int]]  # x, y, 10·vx, 10·vy, kind
    arcade: ArcadeScene | None  # None in the scored game
