"""What the visitors have chosen: a game, a line, a brain and options. A choice that cannot work is refused whole."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.store import PATHWAYS, brain_kind, resolve_brain
from fruitfly.lines.options import Options, Value, values_of
from fruitfly.lines.spec import LineSpec
from fruitfly.tasks.registry import task_named
from fruitfly.tasks.task import Task


@dataclass(frozen=True)
class Selection:
    task: Task
    line: LineSpec
    brain: str
    recent_brains: Mapping[BrainKind | None, str]  # the last of each kind, to come back to
    chosen_options: Mapping[str, Options]  # by task
    opening_lines: Mapping[str, str]  # by task, where it is not the task's own

    @classmethod
    def of(cls, task: str, line: str | None = None, brain: str | None = None, **options: object) -> "Selection":
        declared = task_named(task)
        spec = declared.line(declared.opening_line if line is None else line)
        brain = declared.brain_for(spec, brain)
        return cls(declared, spec, brain, _by_kind(brain), {}, {declared.name: spec.name}).changed(options=options)

    @property
    def fly(self) -> LineSpec:
        return self.task.fly(self.line)

    @property
    def options(self) -> dict[str, Value]:
        """A value for each of the task's."""
        return values_of(self.task.options.values(), {**self.task.page_rules, **self.chosen_options[self.task.name]})

    @property
    def whole_brain(self) -> str:
        return self.recent_brains.get(BrainKind.whole) or resolve_brain(None)

    def brain_of(self, task: Task, line: LineSpec) -> str:
        """The brain that this line would get, if it were chosen now."""
        needs = task.fly(line).needs
        if not needs or (task.fly(line).cuts_pathways and self.brain.endswith(PATHWAYS)):
            return self.brain
        return self.recent_brains.get(needs) or task.brain_for(line)

    def changed(
        self, task: str | None = None, line: str | None = None, brain: str | None = None, options: Options | None = None
    ) -> "Selection":
        declared = self.task if task is None else task_named(task)
        opening = self.opening_lines.get(declared.name, declared.opening_line)
        spec = self.line if line is None and declared is self.task else declared.line(opening if line is None else line)
        brain = self.brain_of(declared, spec) if brain is None else declared.brain_for(spec, brain)
        recent = self.recent_brains if brain == self.brain else {**self.recent_brains, **_by_kind(brain)}
        chosen = {**self.chosen_options.get(declared.name, {}), **declared.parse(options or {})}
        return replace(
            self,
            task=declared,
            line=spec,
            brain=brain,
            recent_brains=recent,
            chosen_options={**self.chosen_options, declared.name: chosen},
        )


def _by_kind(brain: str) -> dict[BrainKind | None, str]:
    """Whoever chose the pathways of a whole brain chose that brain too."""
    return {brain_kind(name): name for name in (brain, brain.removesuffix(PATHWAYS))}
