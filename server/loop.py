"""The simulation thread. Requests reach it as commands between ticks, and it publishes immutable frames."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

from fruitfly.errors import Conflict, FruitFlyError, explain
from fruitfly.server.frames import Frame
from fruitfly.server.history import JobWithSubject
from fruitfly.server.session import Session
from fruitfly.server.state import Pace, state_of

FRAME_SECONDS = 1 / 31
_LONGEST_RUN = 2_000  # ticks: more than any one move
_MAX_STEPPERS = 8
_PACE_FRAMES = 93

Command = Callable[[Session], Any]


@dataclass(eq=False)
class _Request:
    command: Command
    ticks: int  # still to run before the answer
    answer: Future[tuple[Any, Frame]]
    result: Any = None


class Loop:
    def __init__(self, session: Session, jobs: Callable[[], dict[str, JobWithSubject]]) -> None:
        self.session, self._jobs = session, jobs
        self.on_frame: Callable[[], object] = lambda: None
        self.watched: Sequence[int] = ()
        self._requests: SimpleQueue[_Request] = SimpleQueue()
        self._waiting: deque[_Request] = deque()
        self._credit, self._ticks = 0.0, 0
        self._history: deque[tuple[float, int, float]] = deque(maxlen=_PACE_FRAMES)
        self._stopping = False
        self._publish()
        self._thread = threading.Thread(target=self._run, daemon=True, name="simulation")
        self._thread.start()

    def ask(self, command: Command, ticks: int = 0) -> Future[tuple[Any, Frame]]:
        """Runs the command, then exactly `ticks` ticks. Gives the command's result and the frame after."""
        request = _Request(command, ticks, Future())
        request.answer.set_running_or_notify_cancel()
        self._requests.put(request)
        return request.answer

    def stop(self, seconds: float) -> None:
        """Waits that long for the thread; but a learning run is saved, however long that takes. Raises NotSaved."""
        learning = self.session.match and self.session.match.practice
        self._stopping = True
        self.ask(lambda _: None)
        self._thread.join(None if learning else seconds)
        self.session.close()

    def _run(self) -> None:
        due = last = time.monotonic()
        while not self._stopping:
            try:
                self._run_commands(0 if self._can_advance() else max(due - time.monotonic(), 0))
                self.session.take_up()
                now = time.monotonic()
                rate, elapsed, last = self.session.ticks_per_second, now - last + 1e-9, now
                self._credit = (
                    0 if self.session.paused else min(self._credit + elapsed * rate, rate / 4 + 1, _LONGEST_RUN)
                )
                if not self._finished():
                    self._advance()
                if (now := time.monotonic()) >= due or self._finished():
                    due = max(due + FRAME_SECONDS, now - FRAME_SECONDS) if now >= due else due
                    self._publish()
            except Exception as error:
                self.session.fail(explain(error))

    def _finished(self) -> list[_Request]:
        """Those that only wait for a frame."""
        return [request for request in self._waiting if not request.ticks]

    def _can_advance(self) -> bool:
        return bool(self._waiting) or (bool(self.session.match) and (self._credit >= 1 or self.session.at_full_speed))

    def _run_commands(self, patience: float) -> None:
        for _ in range(32):
            try:
                request = self._requests.get(timeout=patience)
            except Empty:
                return
            patience = 0
            try:
                if request.ticks and sum(bool(other.ticks) for other in self._waiting) >= _MAX_STEPPERS:
                    raise Conflict("Too many steps are waiting already.")
                request.result = request.command(self.session)
                self._waiting.append(request)
            except (FruitFlyError, OSError) as error:
                request.answer.set_exception(error)
            except Exception as error:
                request.answer.set_exception(error)
                raise

    def _advance(self) -> None:
        if self._waiting:
            try:
                self.session.playing()
            except Conflict as error:
                self._waiting.popleft().answer.set_exception(error)
                return
            ticks = self.session.advance(min(self._waiting[0].ticks, _LONGEST_RUN))
            self._waiting[0].ticks -= ticks
        elif self.session.match and self._credit >= 1:
            ticks = self.session.advance(int(self._credit))
            self._credit -= ticks
        else:
            return
        self._ticks += ticks

    def _publish(self) -> None:
        finished = self._finished()
        seen = self.session.observe(self.watched, stepping=bool(self._waiting) and not finished)
        self._history.append((time.monotonic(), self._ticks, self.session.moves))
        seconds, ticks, moves = (now - then for then, now in zip(self._history[0], self._history[-1], strict=True))
        seconds = max(seconds, FRAME_SECONDS)
        state = state_of(self.session, seen, self._jobs(), Pace(ticks / seconds, moves / seconds))
        index = self.session.preparation.index
        self.frame = frame = Frame(state, index.graph if index else None, seen.activity)
        self.on_frame()
        for request in finished:
            self._waiting.remove(request)
            request.answer.set_result((request.result, frame))
