"""Long work on a thread of its own, which anyone can watch or cancel."""

import ctypes
import errno
import gc
import logging
import platform
import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from fruitfly.errors import Cancelled, FruitFlyError
from fruitfly.progress import Progress

_ids = count(1)


class Conflict(FruitFlyError):
    """The request is fine, but not now."""


def explain(error: BaseException) -> str:
    """A failure in words for the user. One that is our own fault is also logged with its traceback."""
    if isinstance(error, FruitFlyError):
        return str(error)
    if isinstance(error, OSError):
        cause = "The disk is full" if error.errno == errno.ENOSPC else error.strerror or str(error)
        return f"{cause}: {error.filename}" if error.filename else f"{cause}."
    logging.getLogger("fruitfly").error("Unexpected failure", exc_info=error)
    return f"{type(error).__name__}: {error}"


def _return_freed_memory() -> None:
    """glibc would keep the hundreds of megabytes that a job has freed."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


class Job:
    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.progress, self.status, self._id = Progress(), "running", next(_ids)
        self.error: str | None = None
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True, name="job").start()

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            work(self.progress)
            _return_freed_memory()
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

    def brief(self) -> dict[str, Any]:
        progress, left = self.progress, self.progress.seconds_left
        return {
            "id": self._id,
            "status": self.status,
            "stage": progress.stage if self.running else self.status,
            "progress": 1.0 if self.status == "done" else round(progress.fraction, 3),
            "seconds_left": round(left) if self.running and left is not None else None,
            "error": self.error,
        }
