"""Finished games, and `episodes.csv`, which holds a row for each. Users who edit it lose nothing."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fruitfly.errors import FruitFlyError
from fruitfly.headings import find_heading
from fruitfly.lab.experiment import Condition, Experiment
from fruitfly.storage import digest, write_bytes

_FINGERPRINT = re.compile(r"([0-9a-f]{16})?")
_IN_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:([,.'\s])\d{3})+")


class Outcome(NamedTuple):
    condition: Condition
    seed: int
    measures: dict[str, int | float]
    seconds: float
    censored: bool  # stopped by the cap
    graph: str  # the fingerprint of the graph that played, if one did


class EpisodeTable:
    def __init__(self, experiment: Experiment, path: Path) -> None:
        task, self._path, self._experiment = experiment.declared, path, experiment
        environment = task.make(task.line(), experiment.rules, experiment.max_steps)
        environment.reset(seed=0)
        self._measures = {name: type(value) for name, value in environment.measures().items()}
        summarised = {name for measure in task.measures for name in measure.ratio or [measure.name]} | {task.length}
        early = [name for name in self._measures if name in summarised]
        self._required = ["line", "control", "seed", *early, "seconds", "censored", "training_seed", "graph"]
        self._columns = self._required + [name for name in self._measures if name not in summarised]
        self._users_columns: list[str] = []
        self._users_cells: dict[tuple[Condition, int], dict[str, str]] = {}

    def write(self, outcomes: Iterable[Outcome]) -> None:
        write_bytes(self._path, self._encoded(outcomes))

    def _encoded(self, outcomes: Iterable[Outcome]) -> bytes:
        text = io.StringIO()
        writer = csv.DictWriter(text, self._columns + self._users_columns, lineterminator="\n")
        writer.writeheader()
        for condition, seed, measures, seconds, censored, graph in outcomes:
            rest = {"seed": seed, "seconds": seconds, "censored": int(censored), "graph": graph}
            writer.writerow(self._users_cells.get((condition, seed), {}) | condition._asdict() | measures | rest)
        return text.getvalue().encode(errors="surrogateescape")

    def read(self) -> list[Outcome]:
        """This run's games that stand whole. Columns that the user added stay, and any other edit is kept in a copy."""
        if not self._path.exists():
            return []
        content = self._path.read_bytes()
        conditions, seeds = set(self._experiment.conditions()), self._experiment.seeds
        found = {
            (row.condition, row.seed): row for row in self._outcomes(content.decode("utf-8-sig", "surrogateescape"))
        }
        outcomes = [row for row in found.values() if row.condition in conditions and row.seed in seeds]
        if self._encoded(outcomes) != content:
            write_bytes(self._path.with_name(f"episodes-as-found-{digest(content.hex())[:8]}.csv"), content)
        return outcomes

    def _outcomes(self, text: str) -> Iterator[Outcome]:
        rows = self._rows(text)
        for number, row in rows:
            condition = row["line"].strip().lower(), row["control"].strip().lower()
            if condition[0] not in self._experiment.lines:  # a blank row, a total or a remark
                continue
            cut_short = number == rows[-1][0] and not text.endswith(("\n", "\r"))
            try:
                game = Condition(*condition, _count(row, "training_seed")), _count(row, "seed")
                self._users_cells[game] = {name: row[name] for name in self._users_columns}
                outcome = self._outcome(*game, row)
            except ValueError as error:
                if cut_short:
                    continue
                raise FruitFlyError(
                    f"{self._path}, row {number}: {error}. Mend that row, or delete it to have its game played again."
                ) from error
            if not cut_short and _FINGERPRINT.fullmatch(outcome.graph):
                yield outcome

    def _rows(self, text: str) -> list[tuple[int, dict[str, str]]]:
        """Those under the heading, whichever separator they have, each with its number."""
        heading = find_heading(text, lambda row: {"line", "control", "seed"} <= set(map(_plain, row)))
        if not heading:
            raise FruitFlyError(
                f"{self._path} has no heading with line, control and seed. Save it as CSV in UTF-8, or move it away "
                "to have all games played again."
            )
        names = self._named(heading.names)
        below = islice(io.StringIO(text, newline=""), heading.lines, None)
        rows = csv.reader(below, delimiter=heading.separator, skipinitialspace=True)
        blank = dict.fromkeys(names, "")
        return [(k, blank | dict(zip(names, row, strict=False))) for k, row in enumerate(rows, heading.lines + 1)]

    def _named(self, heading: list[str]) -> list[str]:
        plain = list(map(_plain, heading))
        if missing := [name for name in self._required if name not in plain]:
            raise FruitFlyError(f"{self._path} has lost its column {missing[0]!r}, so the run cannot resume from it.")
        names: list[str] = []
        for given, ours in zip(heading, plain, strict=True):
            name = ours if ours in self._columns else given
            names.append(f"{given} ({len(names) + 1})" if name and name in names else name)
        self._users_columns = [name for name in names if name and name not in self._columns]
        return names

    def _outcome(self, condition: Condition, seed: int, row: dict[str, str]) -> Outcome:
        measures = {
            name: _count(row, name) if kind is int else _number(row[name])
            for name, kind in self._measures.items()
            if name in self._required or row.get(name)
        }
        seconds, censored = _number(row["seconds"]), bool(_count(row, "censored"))
        return Outcome(condition, seed, measures, seconds, censored, row["graph"].strip().lower())


def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _count(row: dict[str, str], column: str) -> int:
    """A whole number, which a spreadsheet may have given decimals or a mark between its thousands."""
    text = row[column].strip()
    grouped = _IN_THOUSANDS.fullmatch(text)
    if grouped and grouped[1] not in row["seconds"].strip():  # a mark that the seconds have is the decimal one
        text = text.replace(grouped[1], "")
    value = _number(text)
    if not value.is_integer():
        raise ValueError(f"{text[:40]!r} in {column} is not a whole number")
    return int(value)


def _number(text: str) -> float:
    """With a point or a comma for decimals."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{text[:40]!r} is not a number")
    return value
