"""The experiments that were finished in the app, each with its date. They outlast the server."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from fruitfly.connectome.graph import BrainSummary
from fruitfly.errors import FruitFlyError
from fruitfly.jobs import JobState
from fruitfly.lab.experiment import Experiment
from fruitfly.records import Record
from fruitfly.storage import clean_name, data_folder, read_record, write_bytes, write_record

FORMAT = 1
_ENTRY, _RESULT = "entry.json", "result.json"


class Subject(Record):
    """What an experiment is about. One that plays no game has only `about`."""

    task: str | None = None
    line: str | None = None
    fingerprint: str | None = None  # of the line's brain
    run: str | None = None  # the learning run that plays
    about: str = ""  # the cells or the controls that were asked for

    @classmethod
    def of(cls, experiment: Experiment, run: str | None, about: str = "") -> "Subject":
        fingerprint = experiment.entrants[experiment.lines[0]].fingerprint
        return cls(
            task=experiment.task, line=", ".join(experiment.lines), fingerprint=fingerprint, run=run, about=about
        )


class JobWithSubject(JobState):
    subject: Subject | None = None  # if it is an experiment
    not_kept: str | None = None  # why it could not enter the history, as in a read-only data folder


class Entry(Subject):
    format: int = FORMAT
    id: str
    kind: str  # of job
    finished: datetime
    brain: BrainSummary


def _folder() -> Path:
    return data_folder() / "results" / "history"


def add(kind: str, subject: Subject, result: Record) -> None:
    now = datetime.now(UTC)
    name = f"{now:%Y%m%d-%H%M%S-%f}-{kind}"
    entry = Entry(**dict(subject), id=name, kind=kind, finished=now, brain=dict(result)["brain"])
    write_bytes(_folder() / name / _RESULT, result.model_dump_json(serialize_as_any=True).encode())
    write_record(_folder() / name / _ENTRY, entry)  # last, so that whatever is listed is whole


def entries() -> list[Entry]:
    """Newest first. One that cannot be read is left out, and left as it is."""
    found = []
    for path in sorted(_folder().glob(f"*/{_ENTRY}"), reverse=True):
        with suppress(FruitFlyError, OSError):
            found.append(read_record(path, Entry, FORMAT))
    return found


def result_path(name: str) -> Path:
    """Of the job's result, as JSON."""
    if not (path := _folder() / clean_name(name) / _RESULT).is_file():
        raise FruitFlyError(f"The history has no entry {name[:80]!r}.")
    return path


def delete(name: str) -> None:
    shutil.rmtree(result_path(name).parent)
