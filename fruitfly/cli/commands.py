"""Each command's flags and help. Its work is in a module that is imported only when it runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from fruitfly import limits
from fruitfly.cli import flags
from fruitfly.cli.cell_commands import activate, screen
from fruitfly.cli.flags import whole
from fruitfly.errors import FruitFlyError
from fruitfly.version import __version__


def serve(
    task: Annotated[str | None, flags.TASK] = None,
    line: flags.LineName = None,
    brain: flags.Brain = None,
    port: Annotated[int, whole(0, 65_535, "0 picks a free one.")] = limits.DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="Anything but loopback requires a generated token.")] = limits.DEFAULT_HOST,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    paused: Annotated[bool, typer.Option("--paused", help="Start paused.")] = False,
    seed: flags.Seed = 0,
    training_seed: flags.TrainingSeed = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Serve the app. This is what `fruitfly` does with no command. It takes up the brain and the run last in use."""
    from fruitfly.parallel import own_threads
    from fruitfly.server.memory import Memory
    from fruitfly.server.serve import serve
    from fruitfly.server.session import Start

    selection = Memory().opening(task, line, brain, **options)
    resumes_run = bool(selection.line.practises) and line is None
    start = Start(selection, seed, paused, training_seed or 0, own_threads(threads), resumes_run)
    serve(start, host.strip().lower(), port, not no_browser)


def tasks() -> None:
    """List the games, with their lines, controls and options."""
    from fruitfly.cli import games

    games.list_tasks()


def fetch(
    brain: Annotated[
        str, typer.Argument(metavar="[BRAIN]", help="flywire (60 MB), flywire-full (113 MB) or malecns (1.1 GB).")
    ] = "malecns",
    mirror: Annotated[str | None, typer.Option("--from", metavar="URL", help="A mirror that holds its files.")] = None,
) -> None:
    """Download, verify and build a measured brain."""
    from fruitfly.cli import brains

    brains.fetch(brain, mirror)


def import_brain(
    name: flags.NewName,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", callback=flags.expanded, help="Holds Codex's files, or MaleCNS's.")
    ] = None,
    cells: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A table of cells. It may be repeated.")
    ] = None,
    edges: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of edges.")] = None,
    replace: flags.Replace = False,
) -> None:
    """Build a brain from tables of cells and edges, or from a release's folder."""
    from fruitfly.cli import brains

    if edges and not folder:
        return brains.import_tables(cells or [], edges, name, replace)
    if folder and not (cells or edges):
        return brains.import_folder(folder, name, replace)
    raise FruitFlyError("Give either a release's folder, or --edges FILE and any --cells FILE.")


def cells(
    cells: flags.Cells,
    brain: flags.WholeBrain = None,
) -> None:
    """List the cells that a selection names."""
    from fruitfly.cli import brains

    brains.list_cells(flags.joined(cells), brain)


def circuit(
    name: flags.NewName,
    brain: flags.WholeBrain = None,
    cells: Annotated[
        int, whole(limits.MIN_CIRCUIT_CELLS, limits.MAX_CELLS, "Its size.")
    ] = limits.DEFAULT_CIRCUIT_CELLS,
    replace: flags.Replace = False,
) -> None:
    """Cut a circuit, from visual inputs to descending neurons, out of a brain."""
    from fruitfly.cli import brains

    brains.cut(brain, cells, name, replace)


def train(
    task: flags.TaskName = limits.DEFAULT_TASK,
    line: flags.LineName = None,
    brain: flags.Brain = None,
    run: Annotated[str | None, typer.Option(metavar="NAME", help="The saved run to resume, or to create.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Start a new experiment.")] = False,
    games: Annotated[int | None, whole(0, limits.MAX_PRACTICE_GAMES, "Practise until the run has this many.")] = None,
    evaluate: Annotated[bool, typer.Option("--evaluate", help="Then play the scored game, frozen.")] = False,
    training_seed: flags.TrainingSeed = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Train a line. One that learns from reward resumes its newest run on this brain."""
    from fruitfly.cli import training
    from fruitfly.lab.planning import Request
    from fruitfly.parallel import own_threads

    lines = (line,) if line else ()
    request = Request(task, lines, brain=brain, training_seed=training_seed, options=options, practice_games=games)
    training.train(request, run, new, evaluate, own_threads(threads))


def runs() -> None:
    """List the saved learning runs."""
    from fruitfly.cli import training

    training.list_runs()


def run(
    context: typer.Context,
    out: flags.Out,
    task: flags.TaskName = limits.DEFAULT_TASK,
    line: Annotated[str, typer.Option(metavar="L,...", help="Lines, or the groups baseline and all.")] = "",
    control: Annotated[str, typer.Option(metavar="C,...", help="Controls, or all. Default: intact.")] = "",
    brain: flags.Brain = None,
    episodes: Annotated[int, whole(1, limits.MAX_EPISODES, "Games of each.")] = limits.DEFAULT_EPISODES,
    max_steps: Annotated[
        int | None, whole(1, limits.MAX_STEPS, "Default: the scored game's cap.", "--max-steps", "--max-pieces")
    ] = None,
    seed: flags.Seed = 0,
    training_seed: flags.TrainingSeed = None,
    training_seeds: Annotated[int, whole(1, limits.MAX_TRAININGS, "Train, and rewire, this many times.")] = 1,
    games: Annotated[int | None, whole(0, limits.MAX_PRACTICE_GAMES, "Practise afresh, for this many.")] = None,
    run: flags.SavedRun = None,
    manifest: Annotated[
        Path | None,
        typer.Option(metavar="FILE", callback=flags.expanded, help="Repeat a run, with its settings and readouts."),
    ] = None,
    scheduler: flags.Scheduler = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Play games headless, training what is not trained yet. Run it again to resume."""
    from fruitfly.cli import games as playing
    from fruitfly.lab.planning import Request
    from fruitfly.parallel import own_threads

    if manifest:
        _refuse_settings(context, allowed={"out", "manifest", "scheduler", "threads"})
        return playing.repeat(manifest, out, own_threads(threads), scheduler)
    request = Request(
        task=task,
        lines=tuple(line.split(",")),
        controls=tuple(control.split(",")),
        brain=brain,
        episodes=episodes,
        max_steps=max_steps,
        seed=seed,
        training_seed=training_seed,
        training_seeds=training_seeds,
        options=options,
        practice_games=games,
    )
    return playing.play(request, run, out, own_threads(threads), scheduler)


def _refuse_settings(context: typer.Context, allowed: set[str]) -> None:
    for name in sorted(context.params.keys() - allowed):
        if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE":
            flag = "--" + name.replace("_", "-")
            raise FruitFlyError(f"--manifest repeats a run exactly, so it cannot take {flag}. Leave out one of them.")


def diagnose(
    out: flags.Out,
    brain: flags.Brain = None,
    training_seed: flags.TrainingSeed = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Trace where a Tetris board's information goes."""
    from fruitfly.cli import measuring

    measuring.diagnose(measuring.whole_brain(brain, options, training_seed, threads), out)


def report(folder: flags.Folder) -> None:
    """Write DIR/index.html from the results under DIR."""
    from fruitfly.cli import measuring

    measuring.write_report(folder)


def bench(
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Also scaling, commands, start-up and serving (a few minutes).")
    ] = False,
    brain: flags.Brain = None,
    training_seed: flags.TrainingSeed = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Time the engine beside its references."""
    from fruitfly.cli import measuring

    measuring.bench(measuring.whole_brain(brain, options, training_seed, threads), full, json)


def reproduce(
    out: flags.Out,
    brain: flags.Brain = None,
    training_seed: flags.TrainingSeed = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Measure every figure in the docs."""
    from fruitfly.cli import measuring

    measuring.reproduce(measuring.whole_brain(brain, options, training_seed, threads), out)


def _show_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


def _top(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A fly's nervous system plays games. With no command: serve."""


_COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve,
    "tasks": tasks,
    "fetch": fetch,
    "import": import_brain,
    "cells": cells,
    "circuit": circuit,
    "train": train,
    "runs": runs,
    "run": run,
    "activate": activate,
    "screen": screen,
    "diagnose": diagnose,
    "report": report,
    "bench": bench,
    "reproduce": reproduce,
}
_TAKING_ONLY_READOUT = (diagnose, bench, reproduce)


def build_app(chosen: str) -> typer.Typer:
    """Only the chosen command gets the games' flags, because reading those loads the games."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(
        callback=_top,
        rich_markup_mode=None,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings=settings,
    )
    for name, command in _COMMANDS.items():
        only = ("readout",) if command in _TAKING_ONLY_READOUT else None
        app.command(name)(flags.with_declared_flags(command, only if name == chosen else ()))
    return app
