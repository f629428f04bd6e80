"""Finds the games without loading them: a folder here, or an entry point in the group `fruitfly.tasks`."""

import pkgutil
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

import gymnasium

from fruitfly.limits import DEFAULT_TASK


@cache
def task_addresses() -> dict[str, str]:
    """Each game's name, with the `module:attribute` of its Task. The default comes first."""
    folders = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.ispkg)
    ours = {name: f"{__package__}.{name}.task:TASK" for name in (DEFAULT_TASK, *folders)}
    return ours | {point.name: point.value for point in entry_points(group="fruitfly.tasks") if point.name not in ours}


def register_environments() -> None:
    for name in task_addresses():
        gymnasium.register(
            f"FruitFly/{name.capitalize()}-v0", f"{__package__}.registry:make_environment", kwargs={"task": name}
        )
