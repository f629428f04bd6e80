"""Progress and tables for a terminal."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fruitfly.errors import FruitFlyError
from fruitfly.lab.provenance import describe_brain
from fruitfly.lab.report import summary_rows
from fruitfly.progress import Progress
from fruitfly.server.jobs import Job

Result = TypeVar("Result")


def watched(work: Callable[[Progress], Result]) -> Result:
    """Runs the work off the main thread, which stays free to show progress and to hear Ctrl+C."""
    results: list[Result] = []
    job, live, shown = Job(lambda progress: results.append(work(progress))), sys.stderr.isatty(), None
    try:
        while not job.wait(0.25):
            progress, left = job.progress, job.progress.seconds_left
            text = f"{progress.stage} {progress.fraction:.0%}" + (f", about {left:.0f} s left" if left else "")
            if games := progress.stage == "practising" and progress.partial.get("games"):
                last = games[-1]
                text += f"; game {len(games)}: {last['lines']} lines, loss {last['loss']:.2f}"
                text += f", epsilon {last['epsilon']:.2f}" if "epsilon" in last else ""
            step = (progress.stage, int(progress.fraction * 10))
            if live or step != shown:
                print(f"\r{text:<79}" if live else text, end="" if live else "\n", file=sys.stderr, flush=True)
            shown = step
    except KeyboardInterrupt:
        job.progress.cancel()
        job.wait(1.2)
        raise
    if live and shown:
        print(f"\r{'':<79}\r", end="", file=sys.stderr)
    if job.error:
        raise FruitFlyError(job.error)
    return results[0]


def print_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(f"{cell!s:<{width}}" for cell, width in zip(row, widths, strict=True)).rstrip())


def print_results(results: dict[str, Any]) -> None:
    print(describe_brain(results["brain"]))
    print_table(summary_rows(results["summary"]))
    print("Means with 95% bootstrap intervals. A game that reaches the cap is censored: it could have gone on.")
    for entry in results["summary"]:
        if comparison := entry.get("against_intact"):
            print(f"{entry['line']}, {entry['control']}: {comparison['says']}")
