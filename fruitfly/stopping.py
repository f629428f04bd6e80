"""Ending a process without losing finished work."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fruitfly.errors import NotSaved


def stop_signals() -> list[signal.Signals]:
    """Ctrl+C, a request to end, and a closed terminal unless that is being ignored, as under nohup."""
    hang_up = getattr(signal, "SIGHUP", None)
    return [
        signal.SIGINT,
        signal.SIGTERM,
        *([hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else []),
    ]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A second Ctrl+C must not cut a save short."""
    handlers = {stop: signal.signal(stop, lambda *_: None) for stop in stop_signals()}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)


def retrying(save: Callable[[], None]) -> None:
    """At a terminal, a save that fails can be tried again before the work is gone."""
    while True:
        try:
            with uninterrupted():
                return save()
        except NotSaved as error:
            if not (sys.stdin and sys.stdin.isatty()):
                raise
            print(f"{error} Make room and press Enter to try again, or type q to give them up.", file=sys.stderr)
            if sys.stdin.readline() != "\n":
                raise
