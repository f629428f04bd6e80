"""Results are written as they come, but never so often that writing them holds up the work."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from fruitfly.progress import Progress

Part = TypeVar("Part")
Results = TypeVar("Results")
_SECONDS = 1.0
_SHARE = 0.1  # of the time, at most


def publish_as_they_come(
    parts: Iterable[Part], add: Callable[[Part], float], publish: Callable[[], Results], progress: Progress
) -> Results:
    """`add` returns the share that is done. However the work ends, all that was added is published."""
    due = time.monotonic()
    with progress.saving_at_the_end():
        try:
            for part in parts:
                done = add(part)
                if (began := time.monotonic()) >= due:
                    publish()
                    due = began + max(_SECONDS, (time.monotonic() - began) / _SHARE)
                progress.report("playing", done)
        finally:
            results = publish()
    return results
