"""What the visitors last chose, so that the next start takes it up. Without its file, a start takes the defaults."""

import time
from contextlib import suppress
from dataclasses import replace

from fruitfly import limits
from fruitfly.connectome.store import brain_kind, load_same_brain, resolve_brain
from fruitfly.errors import FruitFlyError
from fruitfly.lab.saved_runs import SavedRun, saved_runs
from fruitfly.progress import Progress
from fruitfly.records import Record
from fruitfly.server.selection import Selection
from fruitfly.storage import data_folder, read_record, write_record

FORMAT, FILE = 1, "choices.json"


class Choices(Record):
    format: int = FORMAT
    brains: list[str] = []  # the last of each kind
    default_brain: str = ""  # when they were chosen; a better default overrides them
    runs_used: dict[str, float] = {}  # when each learning run was last put into play
    run_in_play: str | None = None


class Memory:
    def __init__(self) -> None:
        self._path, self.choices = data_folder() / FILE, Choices()
        with suppress(FruitFlyError, OSError):
            self.choices = read_record(self._path, Choices, FORMAT)

    def keep_brains(self, selection: Selection) -> None:
        self._keep(brains=list(selection.recent_brains.values()), default_brain=resolve_brain(None))

    def keep_run(self, name: str | None) -> None:
        used = self.choices.runs_used | ({name: time.time()} if name else {})
        self._keep(runs_used=used, run_in_play=name)

    def _keep(self, **changes: object) -> None:
        before, self.choices = self.choices, self.choices.model_copy(update=changes)
        if self.choices != before:
            with suppress(OSError):  # the data folder may be read-only
                write_record(self._path, self.choices)

    def opening(self, task: str | None, line: str | None, brain: str | None, **options: object) -> Selection:
        """Whatever is asked for holds. The rest is as it was left, where that is still possible."""
        if not (task or line or brain or options) and (run := self._run_in_play()):
            task, line, brain = run.task, run.line, run.brain
        asked = Selection.of(task or limits.DEFAULT_TASK, line, brain, **options)
        recent = dict(asked.recent_brains)
        for name in self.choices.brains if self.choices.default_brain == resolve_brain(None) else []:
            with suppress(FruitFlyError):  # it has been deleted, or damaged
                recent[brain_kind(resolve_brain(name))] = name
        if brain:
            return replace(asked, recent_brains=recent | dict(asked.recent_brains))
        return replace(asked, recent_brains=recent).changed()

    def _run_in_play(self) -> SavedRun | None:
        for run in saved_runs() if self.choices.run_in_play else []:
            if isinstance(run, SavedRun) and run.name == self.choices.run_in_play:
                with suppress(FruitFlyError):
                    load_same_brain(run.brain, run.fingerprint, Progress())
                    return run
        return None
