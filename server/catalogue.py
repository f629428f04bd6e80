"""The declarations of the games and their lines, as clients read them."""

from fruitfly import limits
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lab.controls import CONTROLS
from fruitfly.lines.options import Option, Value
from fruitfly.lines.spec import Curve, LineSpec
from fruitfly.records import Record
from fruitfly.tasks.registry import all_tasks
from fruitfly.tasks.task import Button, Measure, Task


class LineEntry(Record):
    name: str
    title: str
    about: str
    needs: BrainKind | None  # of the line, or of a person's rival
    kinds: tuple[BrainKind, ...]  # that it can be given
    rewires_in_play: bool
    controls: tuple[str, ...]
    options: tuple[Option, ...]
    curve: Curve | None
    practises: bool
    rival: str | None


class TaskEntry(Record):
    name: str
    title: str
    lines: list[LineEntry]
    opening_line: str
    rules: tuple[Option, ...]
    measures: tuple[Measure, ...]
    length: str
    evidence: str
    buttons: tuple[Button, ...]
    ticks_per_second: int
    speed: float
    comparison_rules: dict[str, Value]
    comparison_steps: int
    engineered: dict[str, str]
    cap_censors: bool
    has_view: bool


class Catalogue(Record):
    tasks: list[TaskEntry]
    controls: dict[str, str]  # titles
    episodes: int = limits.DEFAULT_EPISODES
    circuit_cells: int = limits.DEFAULT_CIRCUIT_CELLS


def catalogue() -> Catalogue:
    controls = {name: control.title for name, control in CONTROLS.items()}
    return Catalogue(tasks=[_task_entry(task) for task in all_tasks()], controls=controls)


def _task_entry(task: Task) -> TaskEntry:
    return TaskEntry(
        name=task.name,
        title=task.title,
        lines=[_line_entry(line, task.fly(line)) for line in task.lines],
        opening_line=task.line(task.opening_line).name,
        rules=task.rules,
        measures=task.measures,
        length=task.length,
        evidence=task.evidence or task.score.name,
        buttons=task.buttons,
        ticks_per_second=task.ticks_per_second,
        speed=task.speed,
        comparison_rules=task.rule_values(task.comparison_rules),
        comparison_steps=task.comparison_steps or task.max_steps,
        engineered=dict(task.engineered),
        cap_censors=task.cap_censors,
        has_view=(task.view_folder / "view.js").exists(),
    )


def _line_entry(line: LineSpec, fly: LineSpec) -> LineEntry:
    return LineEntry(
        name=line.name,
        title=line.title,
        about=line.about,
        needs=fly.needs,
        kinds=fly.kinds,
        rewires_in_play=fly.rewires_in_play,
        controls=line.controls,
        options=fly.options,
        curve=fly.curve,
        practises=bool(line.practises),
        rival=line.rival,
    )
