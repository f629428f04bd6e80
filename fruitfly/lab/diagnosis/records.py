"""What a diagnosis holds. A part is empty until it has been measured."""

from typing import NamedTuple

from fruitfly.connectome.graph import BrainSummary
from fruitfly.lab.intervals import Interval
from fruitfly.lab.provenance import Machine
from fruitfly.records import Record
from fruitfly.sentences import Sentence

FORMAT = 1
FILE = "information_flow.json"
DN_INPUT = "descending_input"

Scores = dict[str, dict[str, float]]
"""R² by layer (or by number of boards), then by what is decoded."""


class Plan(Record):
    boards: int = 400
    ticks_a_board: int = 64
    moves: int = 300
    ceiling_samples: tuple[int, ...] = (160, 400, 1_000)


class Rates(Record):
    seeing: Interval
    blind: Interval


class Findings(Record):
    """Under one kind of dynamics. Each is by layer."""

    rates: dict[str, Rates] = {}
    decoding: Scores = {}
    ranking: dict[str, list[float]] = {}  # by tick of a glance


class Column(NamedTuple):
    x: float
    y: float
    receptors: int


class Coverage(Record):
    """Of the board, by one way of mapping it onto both eyes."""

    covered: int  # cells
    receptors: list[list[float]]  # how many look at each cell, top row first


class Eyes(Record):
    left: list[Column]
    right: list[Column]
    unplaced: int  # photoreceptors at a proxy position: no column counts them, but the coverage does
    coverage: dict[str, Coverage]


class Diagnosis(Machine):
    format: int = FORMAT
    brain: BrainSummary
    plan: Plan
    eyes: Eyes | None = None
    ceiling: Scores = {}
    glance: Findings = Findings()
    pure: Findings = Findings()
    verdict: list[Sentence] = []
    ticks: int = 0
    seconds: float = 0
