"""Progress and tables for a terminal."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich import progress as bars
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from fruitfly.errors import FruitFlyError
from fruitfly.jobs import Job
from fruitfly.progress import Progress
from fruitfly.stopping import uninterrupted

Result = TypeVar("Result")
_UNWRAPPED = 1_000  # columns, for a pipe or a file


def watched(work: Callable[[Progress], Result]) -> Result:
    """Runs the work off the main thread, which stays free to show progress and to hear Ctrl+C."""
    results: list[Result] = []
    job = Job(lambda progress: results.append(work(progress)))
    try:
        if not job.wait(0.25):
            _show_bar(job) if sys.stderr.isatty() else _log(job)
    except (KeyboardInterrupt, OSError):  # the latter: the terminal is gone
        with uninterrupted():
            job.stop(1.2)
        if not job.error:
            raise
    if job.error:
        raise FruitFlyError(job.error)
    return results[0]


def _note(progress: Progress) -> str:
    left = f"about {progress.seconds_left:.0f} s left" if progress.seconds_left else ""
    return "; ".join(part for part in (left, progress.detail) if part)


def _show_bar(job: Job) -> None:
    stage, note = (bars.TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[note]}"))
    columns = stage, bars.BarColumn(20), bars.TaskProgressColumn(), note
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as display:
        bar, progress = display.add_task("", total=1, note=""), job.progress
        while not job.wait(0.1):
            display.update(bar, description=progress.stage, completed=progress.fraction, note=_note(progress))


def _log(job: Job) -> None:
    """A line for each tenth of each stage."""
    progress, logged = job.progress, None
    while job.running:
        if (step := (progress.stage, int(progress.fraction * 10), bool(progress.detail))) != logged:
            print(f"{progress.stage} {progress.fraction:.0%} {_note(progress)}".strip(), file=sys.stderr, flush=True)
        logged = step
        job.wait(0.25)


def print_table(heading: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Cells are plain text, whatever they hold."""
    table = Table(*(Column(Text(str(name)), overflow="fold") for name in heading), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else _UNWRAPPED).print(table)
