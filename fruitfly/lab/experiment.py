"""What a run is to do: which lines play which games, under which controls. Its manifest holds exactly this."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import Field

from fruitfly import limits
from fruitfly.lab.controls import CONTROLS, INTACT, applies
from fruitfly.lines.options import Value
from fruitfly.lines.spec import LineSpec
from fruitfly.records import Record
from fruitfly.tasks.registry import task_named
from fruitfly.tasks.task import Task

Episodes = Annotated[int, Field(ge=1, le=limits.MAX_EPISODES)]
Cap = Annotated[int, Field(ge=1, le=limits.MAX_STEPS)]
Trainings = Annotated[int, Field(ge=1, le=limits.MAX_TRAININGS)]
Seed = Annotated[int, Field(ge=0, le=limits.MAX_SEED, strict=True)]
TrainingSeed = Annotated[int, Field(ge=0, le=limits.MAX_TRAINING_SEED)]


class Training(NamedTuple):
    """One readout to learn: for the intact fly, or for a control that trains again."""

    line: str
    control: str
    training_seed: int

    @property
    def name(self) -> str:
        return f"{self.line}-{self.control}-{self.training_seed}"


class Condition(NamedTuple):
    """One player, which then plays every seed."""

    line: str
    control: str
    training_seed: int

    @property
    def training(self) -> Training:
        retrains = self.control in CONTROLS and CONTROLS[self.control].retrains
        return Training(self.line, self.control if retrains else INTACT, self.training_seed)


class Entrant(Record):
    """How one line takes part."""

    brain: str
    fingerprint: str
    training_seed: TrainingSeed = 0  # the first
    options: dict[str, Value] = {}
    practice_games: int | None = None  # of a line that learns from reward; None is its default


class Experiment(Record):
    task: str
    lines: tuple[str, ...]
    controls: tuple[str, ...]
    episodes: Episodes
    max_steps: Cap
    seed: Seed
    training_seeds: Trainings
    rules: dict[str, Value]
    entrants: dict[str, Entrant]  # by line

    @property
    def declared(self) -> Task:
        return task_named(self.task)

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.episodes)

    def spec(self, line: str) -> LineSpec:
        return self.declared.line(line)

    def conditions(self) -> Iterator[Condition]:
        """A name that is not in CONTROLS stands for an intervention that the caller supplies."""
        for line in self.lines:
            spec, first = self.spec(line), self.entrants[line].training_seed
            for control in self.controls:
                if applies(control, spec) or control not in CONTROLS:
                    draws = control in CONTROLS and CONTROLS[control].draws
                    is_one_player = spec.deterministic or (spec.fixed and not draws)
                    for training in range(1 if is_one_player else self.training_seeds):
                        yield Condition(line, control, first + training)

    def trainings(self) -> list[Training]:
        return list(dict.fromkeys(condition.training for condition in self.conditions()))
