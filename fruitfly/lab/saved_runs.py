"""The learning runs in the data folder, by name."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError, describe_invalid, explain
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Options, Value
from fruitfly.lines.spec import LineSpec
from fruitfly.records import Record
from fruitfly.storage import claim, clean_name, data_folder
from fruitfly.tasks.task import Task


class SavedRun(Record):
    name: str
    task: str = "tetris"  # format 1 had no other
    line: str
    brain: str
    fingerprint: str
    seed: int
    games: int
    options: dict[str, Value]

    @classmethod
    def of(cls, name: str, learned: Learned) -> "SavedRun":
        header = learned.header
        readout = {"readout": header["recipe"]["readout"]} if "recipe" in header else {}  # format 1's only option
        return cls.model_validate({"options": readout} | header | {"name": name, "games": len(header["games"])})

    def is_of(self, task: Task, line: LineSpec, graph: Graph) -> bool:
        return (self.task, self.line, self.fingerprint) == (task.name, line.name, graph.fingerprint)

    def agrees_with(self, options: Options) -> bool:
        return all(self.options.get(name, value) == value for name, value in options.items())

    def require(self, training_seed: int | None, options: Options, otherwise: str) -> None:
        """Refuses settings that were asked for, and that this run was not trained with."""
        trained_with = {"training seed": self.seed} | self.options
        for setting, value in ({"training seed": training_seed} | dict(options)).items():
            if value is not None and trained_with.get(setting, value) != value:
                raise FruitFlyError(
                    f"The run {self.name!r} has the {setting} {trained_with[setting]}, not {value}. {otherwise}"
                )


class DamagedRun(Record):
    name: str
    error: str


def run_path(name: str) -> Path:
    return data_folder() / "runs" / f"{clean_name(name)}.npz"


def saved_runs(used: Mapping[str, float] | None = None) -> list[SavedRun | DamagedRun]:
    """Newest first. A run counts from when it was saved, or from a later time in `used`."""

    def age(path: Path) -> float:
        return -max(path.stat().st_mtime, (used or {}).get(path.stem, 0))

    runs: list[SavedRun | DamagedRun] = []
    for path in sorted((data_folder() / "runs").glob("*.npz"), key=age):
        try:
            runs.append(_read(path, header_only=True)[0])
        except (FruitFlyError, OSError) as error:
            runs.append(DamagedRun(name=path.stem, error=explain(error)))
    return runs


def latest_run(
    task: Task, line: LineSpec, graph: Graph, options: Options, used: Mapping[str, float] | None = None
) -> tuple[str | None, list[str]]:
    """The newest that is sound and agrees with these `options`, and a warning for each newer damaged one."""
    skipped: list[str] = []
    for run in saved_runs(used):
        try:
            if isinstance(run, DamagedRun):
                raise FruitFlyError(run.error)
            if run.is_of(task, line, graph) and run.agrees_with(options):
                _read(run_path(run.name), header_only=False)
                return run.name, skipped
        except FruitFlyError as error:
            skipped.append(f"The run {run.name!r} is passed over, and left as it is. {error}")
    return None, skipped


def unused_training_seed(task: Task, line: LineSpec, graph: Graph) -> int:
    """So that a new experiment does not repeat an earlier one game for game."""
    used = {run.seed for run in saved_runs() if isinstance(run, SavedRun) and run.is_of(task, line, graph)}
    return next(seed for seed in count() if seed not in used)


def read_run(name: str, task: Task, line: LineSpec, graph: Graph) -> tuple[SavedRun, Learned]:
    saved, learned = _read(_existing(name), header_only=False)
    if (saved.task, saved.line) != (task.name, line.name):
        raise FruitFlyError(
            f"The run {saved.name!r} belongs to the line {saved.line!r} of {saved.task}, "
            f"not {line.name!r} of {task.name}."
        )
    if saved.fingerprint != graph.fingerprint:
        raise FruitFlyError(
            f"The run {saved.name!r} was trained on another brain ({saved.brain}, {saved.fingerprint}), "
            f"not on {graph.name} ({graph.fingerprint})."
        )
    return saved, learned


def delete_run(name: str) -> None:
    path = _existing(name)
    if not (lock := claim(path)):
        raise FruitFlyError(f"Another process is training the run {path.stem!r}.")
    try:
        path.unlink()
    finally:
        lock.release()


def _existing(name: str) -> Path:
    if not run_path(name).exists():
        raise FruitFlyError(f"There is no saved run called {clean_name(name)!r}.")
    return run_path(name)


def _read(path: Path, header_only: bool) -> tuple[SavedRun, Learned]:
    learned = Learned.load(path, header_only)
    try:
        return SavedRun.of(path.stem, learned), learned
    except KeyError as error:
        raise FruitFlyError(f"{path} is damaged: it lacks {error}.") from error
    except ValidationError as error:
        raise FruitFlyError(f"{path} is damaged: {describe_invalid(error.errors())}.") from error
