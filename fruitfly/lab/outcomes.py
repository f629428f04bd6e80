"""Finished games, and `episodes.csv`, which holds a row for each. Users who edit it lose nothing."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fruitfly.errors import FruitFlyError
from fruitfly.lab.experiment import Condition, Experiment
from fruitfly.storage import digest, write_bytes

_SEPARATORS = ",;\t|"
_FINGERPRINT = re.compile(r"([0-9a-f]{16})?")


class Outcome(NamedTuple):
    condition: Condition
    seed: int
    measures: dict[str, int | float]
    seconds: float
    censored: bool  # stopped by the cap
    graph: str  # the fingerprint of the graph that played, if one did


class EpisodeTable:
    def __init__(self, experiment: Experiment, path: Path) -> None:
        task, self._path, self._lines = experiment.declared, path, experiment.lines
        environment = task.make(task.line(), experiment.rules, experiment.max_steps)
        environment.reset(seed=0)
        self._measures = list(environment.measures())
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
        """The games that stand whole. Columns that the user added stay, and any other edit is kept in a copy."""
        if not self._path.exists():
            return []
        content = self._path.read_bytes()
        outcomes = list(self._outcomes(content.decode("utf-8-sig", "surrogateescape")))
        if self._encoded(outcomes) != content:
            write_bytes(self._path.with_name(f"episodes-as-found-{digest(content.hex())[:8]}.csv"), content)
        return outcomes

    def _outcomes(self, text: str) -> Iterator[Outcome]:
        rows = self._rows(text)
        for number, row in rows:
            condition = row["line"].strip().lower(), row["control"].strip().lower()
            if condition[0] not in self._lines:  # a blank row, a total or a remark
                continue
            cut_short = number == rows[-1][0] and not text.endswith(("\n", "\r"))
            try:
                game = Condition(*condition, int(_number(row["training_seed"]))), int(_number(row["seed"]))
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
        for separator in _SEPARATORS:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
            for above, heading in enumerate(rows[:50], start=1):
                plain = [re.sub(r"[\s-]+", "_", name.strip().lower()) for name in heading]
                if {"line", "control", "seed"} <= set(plain):
                    names = self._named(heading, plain)
                    blank = dict.fromkeys(names, "")
                    return [
                        (k, blank | dict(zip(names, row, strict=False)))
                        for k, row in enumerate(rows[above:], above + 1)
                    ]
        raise FruitFlyError(
            f"{self._path} has no heading with line, control and seed. Save it as CSV in UTF-8, or move it away to "
            "have all games played again."
        )

    def _named(self, heading: list[str], plain: list[str]) -> list[str]:
        if missing := [name for name in self._required if name not in plain]:
            raise FruitFlyError(f"{self._path} has lost its column {missing[0]!r}, so the run cannot resume from it.")
        names: list[str] = []
        for given, ours in zip(heading, plain, strict=True):
            name = ours if ours in self._columns else given
            names.append(f"{given} ({len(names) + 1})" if name and name in names else name)
        self._users_columns = [name for name in names if name and name not in self._columns]
        return names

    def _outcome(self, condition: Condition, seed: int, row: dict[str, str]) -> Outcome:
        measures = {name: _number(row[name]) for name in self._measures if name in self._required or row.get(name)}
        seconds, censored = float(_number(row["seconds"])), bool(_number(row["censored"]))
        return Outcome(condition, seed, measures, seconds, censored, row["graph"].strip().lower())


def _number(text: str) -> int | float:
    """With a point or a comma for decimals."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a number") from None
    return int(value) if value.is_integer() else value
