"""One self-contained page from whatever results lie under a folder."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from fruitfly.lab import benchmark, diagnosis, provenance, run
from fruitfly.lab.statistics import show
from fruitfly.storage import read_json, resource_folder

_KINDS = {
    "runs": (run.RESULTS, run.FORMAT),
    "diagnoses": (diagnosis.FILE, diagnosis.FORMAT),
    "benchmarks": (benchmark.FILE, benchmark.FORMAT),
}


@cache
def templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(resource_folder("templates"))
    return jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def find_results(folder: Path) -> dict[str, dict[str, dict[str, Any]]]:
    """By kind, then by the folder that holds each."""

    def label(path: Path) -> str:
        return path.parent.relative_to(folder).as_posix() if path.parent != folder else folder.resolve().name

    return {
        kind: {label(path): read_json(path, version) for path in sorted(folder.rglob(name))}
        for kind, (name, version) in _KINDS.items()
    }


def render_report(folder: Path) -> str:
    helpers = {"summary_rows": summary_rows, "benchmark_rows": benchmark_rows, "show": show, "provenance": provenance}
    return templates().get_template("report.html").render(**find_results(folder), **helpers)


def summary_rows(summary: list[dict[str, Any]]) -> list[list[str]]:
    """A heading row, then one for each line and control."""
    rows = [["line", "control", "lines", "score", "lines a piece", "topped out", "censored", "lines less intact"]]
    for entry in summary:
        figures = [
            show(entry["lines"]),
            show(entry["score"]),
            show(entry["lines_per_piece"], 3),
            show(entry["topped_out"], 2),
        ]
        paired = entry.get("against_intact")
        difference = show(paired["lines"]) if paired else ""
        rows.append(
            [entry["line"], entry["control"], *figures, f"{entry['censored']} of {entry['episodes']}", difference]
        )
    return rows


def benchmark_rows(found: dict[str, Any]) -> list[list[str]]:
    rows = [["what", "measured", "references"]]
    for row in found["rows"]:
        beside = (
            f"{name} {value:,.2f} {row['unit']} ({value / row['value']:.1f}x)"
            for name, value in row["references"].items()
        )
        rows.append([row["what"], f"{row['value']:,.2f} {row['unit']}", "; ".join(beside)])
    return rows
