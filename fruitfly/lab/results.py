"""What a run stores beside its games: the manifest and the summaries. Format 1 is upgraded as it is read."""

from pathlib import Path
from typing import Any, Literal

from fruitfly.connectome.graph import BrainSummary
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.provenance import Machine
from fruitfly.lab.statistics import Summary
from fruitfly.lines.options import values_of
from fruitfly.records import Record
from fruitfly.sentences import Sentence
from fruitfly.storage import read_record
from fruitfly.tasks.registry import task_named
from fruitfly.tasks.task import Measure

FORMAT = 2
MANIFEST, RESULTS, EPISODES = "run_manifest.json", "results.json", "episodes.csv"


class AboutRun(Record):
    format: int = FORMAT
    brain: BrainSummary  # the first of `brains`
    brains: list[BrainSummary]  # that any line ran on
    settings: Experiment
    caveats: list[Sentence] = []  # of the lines, about those brains


class Manifest(AboutRun, Machine):
    seeds: list[int]
    approximations: dict[str, str]
    readouts: dict[str, dict[str, Any]] = {}  # the header of each, which is its line's own affair


class Results(AboutRun):
    complete: bool
    measures: tuple[Measure, ...]
    intervals: Literal["t", "bootstrap"] = "t"
    summary: list[Summary]
    warnings: list[str] = []


def read_manifest(path: Path) -> Manifest:
    return read_record(path, Manifest, FORMAT, {1: _from_format_1})


def read_results(path: Path) -> Results:
    return read_record(path, Results, FORMAT, {1: _from_format_1})


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It knew only Tetris, one brain, and one recipe for all lines."""
    tetris, old = task_named("tetris"), stored["settings"]
    options = {"pieces": old["pieces"], "readout": old["recipe"]["readout"], "examples": old["recipe"]["moves"]}
    entrants = {
        line: {
            "brain": old["brain"],
            "fingerprint": old["fingerprint"],
            "training_seed": old["recipe"]["seed"],
            "options": values_of(tetris.line(line).options, options),
            "practice_games": old["practice_games"].get(line),
        }
        for line in old["lines"]
    }
    new = {"task": tetris.name, "max_steps": old["max_pieces"], "rules": tetris.rule_values(options)}
    return stored | {
        "brains": [stored["brain"]],
        "settings": old | new | {"entrants": entrants},
        "measures": tetris.measures,
        "intervals": "bootstrap",
    }
