"""Long work on a thread of its own, which anyone can watch or cancel."""

import gc
import threading
from collections.abc import Callable
from itertools import count
from typing import Literal

from fruitfly.arrays import return_freed_memory
from fruitfly.errors import Cancelled, explain
from fruitfly.progress import Progress
from fruitfly.records import Record

Status = Literal["idle", "running", "done", "cancelled", "failed"]
_ids = count(1)


class JobState(Record):
    id: int = 0
    status: Status = "idle"
    stage: str = "idle"
    progress: float = 0.0
    detail: str = ""
    seconds_left: int | None = None
    error: str | None = None


class Job:
    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.progress, self._id = Progress(), next(_ids)
        self.status: Status = "running"
        self.error: str | None = None
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True, name="job").start()

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            work(self.progress)
            gc.collect()
            return_freed_memory()
            self.status = "done"
        except Cancelled:
            self.status = "cancelled"
        except Exception as error:
            self.error, self.status = explain(error), "failed"
        finally:
            self._ended.set()

    @property
    def running(self) -> bool:
        return self.status == "running"

    def wait(self, seconds: float) -> bool:
        return self._ended.wait(seconds)

    def stop(self, seconds: float) -> None:
        """Cancels it and waits that long, or for as long as it has finished work to save."""
        self.progress.cancel()
        while not self.wait(seconds) and self.progress.has_work_to_save:
            pass

    @property
    def state(self) -> JobState:
        progress, left, status = self.progress, self.progress.seconds_left, self.status
        stage = "cancelling" if progress.cancelled else progress.stage
        return JobState(
            id=self._id,
            status=status,
            stage=stage if status == "running" else status,
            progress=1.0 if status == "done" else round(progress.fraction, 3),
            detail=progress.detail,
            seconds_left=round(left) if status == "running" and left is not None else None,
            error=self.error,
        )
