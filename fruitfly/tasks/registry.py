"""The games by name."""

from pkgutil import resolve_name
from typing import Any

from fruitfly.errors import known_name
from fruitfly.lines.options import Option
from fruitfly.tasks.discovery import task_addresses
from fruitfly.tasks.environment import Environment
from fruitfly.tasks.task import Task


def task_named(name: str) -> Task:
    task: Task = resolve_name(task_addresses()[known_name(name, task_addresses(), "task")])
    return task


def all_tasks() -> list[Task]:
    return [task_named(name) for name in task_addresses()]


def all_options() -> dict[str, Option]:
    """Where games share an option's name, the first game's."""
    return {option.name: option for task in reversed(all_tasks()) for option in task.options.values()}


def make_environment(task: str, render_mode: None = None, **rules: Any) -> Environment[Any, Any]:
    """For `gymnasium.make`. Games draw nothing; unless told otherwise, they end at the scored game's cap."""
    declared = task_named(task)
    chosen = declared.parse({name: rules.pop(name) for name in list(rules) if name in declared.rule_values({})})
    return declared.environment(**{"max_steps": declared.max_steps} | declared.rule_values(chosen) | rules)
