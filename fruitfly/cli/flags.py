"""The flags that several commands share, and those that the games declare."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from fruitfly import limits


def whole(low: int, high: int, help: str, *names: str) -> Any:
    return typer.Option(*names, min=low, max=high, metavar="N", help=help)


def expanded(path: Path | None) -> Path | None:
    return path and path.expanduser()


def joined(arguments: list[str]) -> str:
    """Cells that were typed without quotes. An argument with an & inside it stands by itself."""
    return " ".join(
        f",{each}," if "&" in each.strip("& ") and len(arguments) > 1 else each for each in arguments
    ).strip(", ")


TASK = typer.Option("--task", metavar="GAME", help="`fruitfly tasks` lists the games.")
TaskName = Annotated[str, TASK]
LineName = Annotated[str | None, typer.Option("--line", metavar="LINE", help="`fruitfly tasks` lists the lines.")]
Brain = Annotated[str | None, typer.Option(metavar="NAME", help="Default: the best here that suits the line.")]
WholeBrain = Annotated[str | None, typer.Option(metavar="NAME", help="Default: a measured one, else standin.")]
Threads = Annotated[int | None, whole(1, limits.MAX_THREADS, "Default, and at most: the cores available.")]
TrainingSeed = Annotated[int | None, whole(0, limits.MAX_TRAINING_SEED, "Default: 0, or a saved run's own.")]
Seed = Annotated[int, whole(0, limits.MAX_SEED, "Of the first game.")]
Out = Annotated[Path, typer.Option(metavar="DIR", callback=expanded, help="The folder for the results.")]
Folder = Annotated[Path, typer.Argument(metavar="DIR", callback=expanded)]
Cells = Annotated[list[str], typer.Argument(help="Types, layers, body ids or patterns: DNa02 L, 10003, 'AOTU*'.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")]
SavedRun = Annotated[str | None, typer.Option(metavar="NAME", help="A learning line's saved run. Default: its newest.")]
NewName = Annotated[str, typer.Option("--name", metavar="NAME", help="Of the new brain.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace a different brain of that name.")]


def with_declared_flags(command: Callable[..., None], only: tuple[str, ...] | None) -> Callable[..., None]:
    """Gives a command that takes `**options` a flag for each option of any game, or `only` for these."""
    signature = inspect.signature(command)
    parameters = [part for part in signature.parameters.values() if part.kind is not part.VAR_KEYWORD]
    if only != () and len(parameters) < len(signature.parameters):
        from fruitfly.tasks.registry import all_options

        for name in only or all_options():
            option = all_options()[name]
            is_switch = isinstance(option.default, bool)
            text = option.help if is_switch else f"{option.help} It is {option.allowed}."
            flag = typer.Option(help=text, metavar="VALUE")
            kind = Annotated[bool | None, flag] if is_switch else Annotated[str | None, flag]
            parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind))

    @wraps(command)
    def with_flags(**values: Any) -> None:
        command(**{name: value for name, value in values.items() if value is not None or name in signature.parameters})

    with_flags.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {part.name: part.annotation for part in parameters}
    return with_flags
