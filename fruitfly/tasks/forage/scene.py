"""What the page is told about a game of foraging, and what a visitor may change in it."""

from typing import Annotated

from pydantic import ConfigDict, Field

from fruitfly.records import Record
from fruitfly.tasks.environment import Scene
from fruitfly.tasks.forage.arena import HEIGHT, WIDTH
from fruitfly.tasks.forage.game import DISCS


class ForageScene(Scene):
    steps: int
    last_step: int
    food: int  # eaten
    collisions: int
    reward: float  # in all
    last_reward: float
    fly: tuple[float, float, float]  # x, y, heading
    action: tuple[float, float]  # turn, speed
    touching: bool
    food_at: tuple[float, float]
    discs: list[tuple[float, float, float]]  # x, y, radius
    rays: list[float]
    senses: list[float]  # in the order of `senses.NAMES`
    trail: list[tuple[int, int]]  # oldest first


class ForageEdit(Record):
    """Moves the obstacle with that number to (x, y), or without one, the food."""

    model_config = ConfigDict(extra="forbid")

    x: Annotated[float, Field(ge=0, le=WIDTH)]
    y: Annotated[float, Field(ge=0, le=HEIGHT)]
    obstacle: Annotated[int | None, Field(ge=0, lt=DISCS)] = None
