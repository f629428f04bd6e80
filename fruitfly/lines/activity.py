"""What a line shows of itself."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fruitfly.records import Record


class Plan(Record):
    """A game's lines subclass this, and its view draws it."""


class Pool(Record):
    """What drives one key."""

    value: float
    threshold: float | None = None  # above which the key is down
    full_scale: float = 1.0
    least: float = 0.0  # where the scale begins
    cells: str = ""  # the DNs behind it, if they have names


class Sense(Record):
    """An engineered signal from 0 to 1, and the type of cell that it drives."""

    name: str
    cells: str
    value: float


class Ports(Record):
    """The cells that a line drives, and those that it reads, by index."""

    inputs: list[int] = []
    outputs: list[int] = []


class DarkGlance(NamedTuple):
    """A glance with no light. Any other spike of a glance was caused by its picture."""

    fingerprint: str
    fired: list[np.ndarray]  # by tick; nothing at tick 0


@dataclass(frozen=True)
class Activity:
    """The brain as last seen. `samples` and `traces` hold only what is new since it was seen before."""

    rates: np.ndarray  # by layer: spikes per cell per tick, or the mean |h| of rate units
    light: np.ndarray | None = None  # on each photoreceptor
    fired: np.ndarray | None = None  # of spiking cells, those that did
    levels: np.ndarray | None = None  # of rate units, each one's h
    pools: dict[str, Pool] = field(default_factory=dict)
    senses: list[Sense] = field(default_factory=list)
    samples: list[np.ndarray] = field(default_factory=list)  # roughly independent measurements of `rates`
    traces: dict[int, list[float]] = field(default_factory=dict)  # by cell and tick: h, or a voltage with 1 for a spike
    glance_tick: int | None = None
    dark: DarkGlance | None = None


def strongest_lifts(cells: np.ndarray, lifts: np.ndarray, count: int = 12) -> dict[int, float]:
    """For `Decision.lifts`: the cells that did most, for the choice or against it."""
    return {int(cells[k]): float(lifts[k]) for k in np.argsort(-np.abs(lifts))[:count]}


class Decision(NamedTuple):
    """The last choice. Each option has a score, and a picture or a label."""

    scores: np.ndarray
    chosen: int | None
    lifts: dict[int, float]  # by DN: how much it did for the choice
    pictures: np.ndarray | None = None
    labels: tuple[str, ...] = ()
