"""What a screen found."""

from pathlib import Path

from fruitfly.connectome.graph import BrainSummary
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.intervals import Interval
from fruitfly.lab.provenance import Machine
from fruitfly.lab.statistics import Verdict
from fruitfly.records import Record
from fruitfly.sentences import Sentence
from fruitfly.storage import read_record
from fruitfly.tasks.task import Measure

FORMAT = 1
FILE, TABLE = "screen.json", "screen.csv"


class Contrast(Record):
    """Of the score, paired by seed."""

    difference: Interval
    p: float
    p_corrected: float  # for the number of groups
    verdict: Verdict  # by the corrected p


class Screened(Record):
    """One group. A figure is None until its games are played, or if they cannot be."""

    name: str
    cells: int
    operated: Interval | None = None
    random: Interval | None = None  # with as many random cells of the same layers silenced
    refit: Interval | None = None
    against_intact: Contrast | None = None
    against_random: Contrast | None = None
    after_refit: Contrast | None = None  # against the intact fly with the same brief training
    findings: list[Sentence] = []


class Screen(Machine):
    format: int = FORMAT
    brain: BrainSummary
    settings: Experiment
    caveats: list[Sentence]
    score: Measure
    complete: bool = False
    intact: Interval | None = None
    intact_capped: int = 0  # games
    intact_refit: Interval | None = None
    groups: list[Screened]  # the costliest first


def read_screen(path: Path) -> Screen:
    return read_record(path, Screen, FORMAT)
