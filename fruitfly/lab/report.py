"""One self-contained page from whatever results lie under a folder, and the tables that the command prints too."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import jinja2

from fruitfly.errors import FruitFlyError, explain
from fruitfly.lab import provenance
from fruitfly.lab.activation import records as activation
from fruitfly.lab.activation import summary as activation_summary
from fruitfly.lab.benchmark import records as benchmark
from fruitfly.lab.diagnosis import records as diagnosis
from fruitfly.lab.results import RESULTS, Results, read_results
from fruitfly.lab.screen import records as screen
from fruitfly.lab.screen import tables as screen_tables
from fruitfly.rounding import fixed, p_text
from fruitfly.storage import read_record, resource_folder
from fruitfly.tasks.registry import all_tasks

Stored = TypeVar("Stored")


class Found(NamedTuple):
    """Each by the folder that holds it, newest first."""

    runs: dict[str, Results]
    diagnoses: dict[str, diagnosis.Diagnosis]
    benchmarks: dict[str, benchmark.Benchmark]
    screens: dict[str, screen.Screen]
    activations: dict[str, activation.Activation]
    unreadable: list[str]  # why, for each file that is left out
    written: dict[tuple[str, str], datetime]  # by folder and file

    @property
    def empty(self) -> bool:
        return not (self.runs or self.diagnoses or self.benchmarks or self.screens or self.activations)


@cache
def templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(resource_folder("templates"))
    return jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def find_results(folder: Path) -> Found:
    unreadable, written = [], {}

    def read_all(name: str, read: Callable[[Path], Stored]) -> dict[str, Stored]:
        found = {}
        for path in sorted(folder.rglob(name)):
            label = path.parent.relative_to(folder).as_posix() if path.parent != folder else folder.resolve().name
            try:
                found[label] = read(path)
                written[label, name] = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
            except (FruitFlyError, OSError) as error:
                unreadable.append(explain(error).replace(str(path), f"{label}/{name}"))
        return dict(sorted(found.items(), key=lambda item: written[item[0], name], reverse=True))

    return Found(
        read_all(RESULTS, read_results),
        read_all(diagnosis.FILE, partial(read_record, kind=diagnosis.Diagnosis, version=diagnosis.FORMAT)),
        read_all(benchmark.FILE, partial(read_record, kind=benchmark.Benchmark, version=benchmark.FORMAT)),
        read_all(screen.FILE, screen.read_screen),
        read_all(activation.FILE, activation.read_activation),
        unreadable,
        written,
    )


def render_report(found: Found) -> str:
    played = {run.settings.task for run in found.runs.values()} | {
        each.settings.task for each in found.screens.values()
    }
    engineered = {task.title: task.engineered for task in all_tasks() if task.name in played}
    helpers = {"summary_rows": summary_rows, "benchmark_rows": benchmark_rows, "method": method, "verdicts": verdicts}
    template = templates().get_template("report.html")
    return template.render(
        found=found,
        engineered=engineered,
        fixed=fixed,
        provenance=provenance,
        screen_tables=screen_tables,
        activation_summary=activation_summary,
        **helpers,
    )


def summary_rows(results: Results) -> list[list[str]]:
    """A heading row, then one for each line and control."""
    score = results.measures[0]
    titles = [measure.title for measure in results.measures]
    rows = [["line", "control", *titles, "censored", f"{score.title} minus intact", "p"]]
    for entry in results.summary:
        figures = [entry[measure.name].text(measure.digits) for measure in results.measures]
        paired = entry.against_intact
        difference = paired[score.name].text(score.digits) if paired else ""
        p = p_text(paired.p) if paired and paired.p is not None else ""
        rows.append([entry.line, entry.control, *figures, f"{entry.censored} of {entry.episodes}", difference, p])
    return rows


def method(results: Results) -> str:
    """Everything that was in force, and how to read the table."""
    settings = results.settings
    rules = "".join(f", {name} {value}" for name, value in settings.rules.items())
    censoring, lines = " A game that reaches the cap is censored: it could have gone on.", []
    for line, entrant in settings.entrants.items():
        if entrant.options or entrant.practice_games is not None:
            games = {} if entrant.practice_games is None else {"practice games": entrant.practice_games}
            values = entrant.options | games | {"training seed": entrant.training_seed}
            lines.append(f" {line} on {entrant.brain}: {', '.join(f'{k} {v}' for k, v in values.items())}.")
    played = sum(entry.episodes for entry in results.summary)
    so_far = "" if results.complete else f" That was the plan: only {played} game(s) have been played, in all rows."
    return (
        f"{settings.task}{rules}, cap {settings.max_steps:,}: {settings.episodes} seed(s) from {settings.seed}, "
        f"{settings.training_seeds} training(s).{so_far}{''.join(lines)} Means with 95% {results.intervals} intervals; "
        f"differences are paired by seed.{censoring if any(entry.censored for entry in results.summary) else ''}"
    )


def verdicts(results: Results) -> list[str]:
    paired = ((entry, entry.against_intact) for entry in results.summary)
    said = [f"{entry.line}, {entry.control}: {comparison.says}" for entry, comparison in paired if comparison]
    ranks = [f"{entry.line}, {entry.control}: {entry.rank.says}" for entry in results.summary if entry.rank]
    return said + ranks + results.warnings + [caveat.text for caveat in results.caveats]


def benchmark_rows(found: benchmark.Benchmark) -> list[list[str]]:
    rows = [["what", "measured", "references"]]
    for row in found.rows:
        beside = (
            f"{name} {value:,.2f} {row.unit} ({value / row.value:.1f}x)" for name, value in row.references.items()
        )
        rows.append([row.what, f"{row.value:,.2f} {row.unit}", "; ".join(beside)])
    return rows
