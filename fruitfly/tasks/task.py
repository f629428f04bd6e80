"""A game's declaration. The server, the command, the lab and the page know a game by this alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.store import PATHWAYS, brain_for, brain_kind, resolve_brain
from fruitfly.errors import known_name
from fruitfly.lines.activity import Plan
from fruitfly.lines.options import Option, Options, Value, values_of
from fruitfly.lines.spec import LineSpec
from fruitfly.records import Record
from fruitfly.storage import resource_folder
from fruitfly.tasks.environment import Environment, Scene


class Measure(Record):
    """A figure to summarise: one of the environment's measures, or the ratio of two."""

    name: str
    title: str
    digits: int = 1
    ratio: tuple[str, str] | None = None

    def of(self, measures: Mapping[str, float]) -> float:
        return measures[self.ratio[0]] / max(measures[self.ratio[1]], 1) if self.ratio else measures[self.name]


class Button(Record):
    """A key of the game, and the keys of a real keyboard (as `KeyboardEvent.code`) that press it."""

    name: str
    title: str
    glyph: str
    codes: tuple[str, ...]
    held: bool = False  # whether it acts for as long as it is down


@dataclass(frozen=True)
class Task:
    name: str
    title: str
    environment: Callable[..., Environment[Any, Any]]
    scene: type[Scene]
    lines: tuple[LineSpec, ...]  # the default first
    measures: tuple[Measure, ...]  # the score first; more of it is better
    length: str  # the measure that `max_steps` caps
    max_steps: int  # of the scored game
    opening_line: str | None = None  # that the page starts with, if not the first
    cap_censors: bool = True  # false if every game lasts until the cap, so that the cap hides nothing
    rules: tuple[Option, ...] = ()  # keywords of the environment; their defaults are the scored game
    page_rules: Options = field(default_factory=dict)  # where the page starts from other values
    comparison_rules: Options = field(default_factory=dict)  # for the page's comparisons: a game that good players lose
    comparison_steps: int | None = None  # its cap, if not `max_steps`
    screen_rules: Options = field(default_factory=dict)  # for screens, which need many short games
    screen_steps: int | None = None  # their cap, if not `max_steps`
    evidence: str | None = None  # the measure that the page sets against `length`, seeing and blind; else the score
    plans: tuple[type[Plan], ...] = ()  # that its lines draw over the game
    edit: type[Record] | None = None  # what a visitor may change in a scene; see `Environment.edit`
    buttons: tuple[Button, ...] = ()
    ticks_per_second: int = 50  # in real time
    speed: float = 1.0  # that the page starts at, as a multiple of real time
    game_over_ticks: int = 60  # for which a finished game stays on the page
    engineered: Mapping[str, str] = field(default_factory=dict)  # what is ours and not the fly's, in sentences
    view: Path | None = None  # the folder of its view.js, for a game from outside FruitFly

    @property
    def score(self) -> Measure:
        return self.measures[0]

    @property
    def view_folder(self) -> Path:
        return self.view or resource_folder("static") / "js" / "tasks" / self.name

    @cached_property
    def options(self) -> dict[str, Option]:
        """Its rules, and the options of all its lines."""
        declared = (*self.rules, *(option for line in self.lines for option in line.options))
        return {option.name: option for option in declared}

    def line(self, name: str | None = None) -> LineSpec:
        lines = {line.name: line for line in self.lines}
        return self.lines[0] if name is None else lines[known_name(name, lines, f"line of {self.name}")]

    def line_names(self, having: Callable[[LineSpec], object]) -> str:
        """For a message."""
        return ", ".join(line.name for line in self.lines if having(line)) or f"{self.name} has none"

    def fly(self, line: LineSpec) -> LineSpec:
        """The line itself, or the rival of a person."""
        return self.line(line.rival) if line.rival else line

    def brain_for(self, line: LineSpec, name: str | None = None) -> str:
        """The named brain, or the part of it that the line runs; without a name the best here.

        Any brain suits a line that runs none.
        """
        if not (needs := self.fly(line).needs):
            return resolve_brain(name) if name else brain_for(self.name, self.lines[0].needs or BrainKind.circuit)
        kind = brain_kind(resolve_brain(name)) if name else needs
        if name and kind is not needs and kind in self.fly(line).kinds:
            return resolve_brain(name).removesuffix(PATHWAYS) + PATHWAYS
        others = self.line_names(lambda other: not self.fly(other).needs or kind in self.fly(other).kinds)
        return brain_for(f"The line {line.name}", needs, name, f" The lines of {self.name} that can use it: {others}.")

    def parse(self, given: Options) -> dict[str, Value]:
        """Options as people type them, checked."""
        names = {key: known_name(key, self.options, f"option of {self.name}") for key in given}
        return {name: self.options[name].parse(given[key]) for key, name in names.items()}

    def rule_values(self, options: Options) -> dict[str, Value]:
        return values_of(self.rules, options)

    def make(self, line: LineSpec, options: Options, max_steps: int | None) -> Environment[Any, Any]:
        """The game as this line plays it."""
        return self.environment(max_steps=max_steps, **self.rule_values(options), **line.rules)
