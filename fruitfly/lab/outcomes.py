"""Finished games, and `episodes.csv`, which holds a row for each."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fruitfly.errors import FruitFlyError
from fruitfly.lab.experiment import Condition, Experiment
from fruitfly.storage import write_bytes


class Outcome(NamedTuple):
    condition: Condition
    seed: int
    measures: dict[str, int | float]
    seconds: float
    censored: bool  # stopped by the cap
    graph: str  # the fingerprint of the graph that played, if one did


class EpisodeTable:
    def __init__(self, experiment: Experiment, path: Path) -> None:
        task, self._path = experiment.declared, path
        environment = task.make(task.line(), experiment.rules, experiment.max_steps)
        environment.reset(seed=0)
        self._measures = list(environment.measures())
        summarised = {name for measure in task.measures for name in measure.ratio or [measure.name]} | {task.length}
        early = [name for name in self._measures if name in summarised]
        self._required = ["line", "control", "seed", *early, "seconds", "censored", "training_seed", "graph"]
        self._columns = self._required + [name for name in self._measures if name not in summarised]

    def write(self, outcomes: Iterable[Outcome]) -> None:
        text = io.StringIO()
        writer = csv.DictWriter(text, self._columns, lineterminator="\n")
        writer.writeheader()
        for condition, seed, measures, seconds, censored, graph in outcomes:
            rest = {"seed": seed, "seconds": seconds, "censored": int(censored), "graph": graph}
            writer.writerow(condition._asdict() | measures | rest)
        write_bytes(self._path, text.getvalue().encode())

    def read(self) -> Iterator[Outcome]:
        if not self._path.exists():
            return
        try:
            with self._path.open(encoding="utf-8-sig", newline="") as file:
                yield from map(self._outcome, csv.DictReader(file))
        except (KeyError, TypeError, ValueError) as error:
            raise FruitFlyError(
                f"{self._path} has been changed ({error!r}), so the run cannot resume from it."
            ) from error

    def _outcome(self, row: dict[str, str]) -> Outcome:
        measures = {name: _number(row[name]) for name in self._measures if name in self._required or row.get(name)}
        condition = Condition(row["line"], row["control"], int(row["training_seed"]))
        return Outcome(
            condition, int(row["seed"]), measures, float(row["seconds"]), row["censored"] == "1", row["graph"]
        )


def _number(text: str) -> int | float:
    return int(value) if (value := float(text)).is_integer() else value
