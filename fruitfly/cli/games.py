"""The commands that list the games and play them."""

from pathlib import Path

from fruitfly.cli.console import print_table, watched
from fruitfly.lab import report
from fruitfly.lab.planning import Request, plan, with_saved_runs
from fruitfly.lab.provenance import describe_brain
from fruitfly.lab.results import Results, read_manifest
from fruitfly.lab.run import run, stored_readouts
from fruitfly.lines.options import Option
from fruitfly.tasks.registry import all_tasks


def list_tasks() -> None:
    def flags(options: tuple[Option, ...]) -> str:
        return " ".join(f"--{option.name.replace('_', '-')}={option.default}" for option in options)

    for task in all_tasks():
        print(
            f"\n{task.name}: scored in {task.score.title}, up to {task.max_steps:,} {task.length}. {flags(task.rules)}"
        )
        rows = [
            (line.name, line.title, task.fly(line).needs or "", ", ".join(line.controls), flags(line.options))
            for line in task.lines
        ]
        print_table(("line", "", "brain", "controls", "options"), rows)


def play(request: Request, run_name: str | None, out: Path, threads: int, scheduler: str | None) -> None:
    experiment, given, said = with_saved_runs(watched(lambda progress: plan(request, progress)), request, run_name)
    for sentence in said:
        print(sentence)
    print_results(watched(lambda progress: run(experiment, out, threads, progress, scheduler, given)))


def repeat(manifest: Path, out: Path, threads: int, scheduler: str | None) -> None:
    experiment = read_manifest(manifest).settings
    given = stored_readouts(experiment, manifest.parent)
    print_results(watched(lambda progress: run(experiment, out, threads, progress, scheduler, given)))


def print_results(results: Results) -> None:
    for brain in results.brains:
        print(describe_brain(brain), *brain.notes, sep="\n")
    heading, *rows = report.summary_rows(results)
    print_table(heading, rows)
    print(report.method(results), *report.verdicts(results), sep="\n")
