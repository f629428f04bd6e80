"""How long work reports where it is, and learns that it should stop."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from fruitfly.errors import Cancelled
from fruitfly.records import Record

Result = TypeVar("Result")
_POLL_SECONDS = 0.1


class Progress:
    """Written by the work, read by whoever waits for it, from any thread."""

    def __init__(self, listener: Callable[["Progress"], None] | None = None) -> None:
        self.stage = "starting"
        self.fraction = 0.0
        self.cancelled = self.has_work_to_save = False
        self.detail = ""
        self.result: Record | None = None  # so far
        self._listener = listener
        self._stage_began, self._began_at = time.monotonic(), 0.0

    def report(self, stage: str, fraction: float = 0.0, detail: str = "") -> None:
        self.check()
        if stage != self.stage or fraction < self.fraction:
            self._stage_began, self._began_at = time.monotonic(), fraction
        self.stage, self.fraction, self.detail = stage, min(fraction, 1.0), detail
        if self._listener:
            self._listener(self)

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def cancel(self) -> None:
        self.cancelled = True

    @property
    def seconds_left(self) -> float | None:
        """An estimate for the current stage."""
        done = self.fraction - self._began_at  # resumed work starts part of the way through
        return (time.monotonic() - self._stage_began) * (1 - self.fraction) / done if done >= 0.01 else None

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.check()
            time.sleep(min(left, _POLL_SECONDS))

    def abandoning(self, work: Callable[[], Result]) -> Result:
        """For work that cannot check, and changes nothing: if cancelled, it is left to end on a thread of its own."""
        outcome: Future[Result] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True, name="abandonable").start()
        while not wait([outcome], _POLL_SECONDS).done:
            self.check()
        return outcome.result()

    @contextmanager
    def saving_at_the_end(self) -> Iterator[None]:
        """Whoever stops the work must wait until it has left this block."""
        self.has_work_to_save = True
        try:
            yield
        finally:
            self.has_work_to_save = False

    def quiet(self) -> "Progress":
        """For a part of the work: stops with this one, reports nothing."""
        return Progress(lambda _: self.check())
