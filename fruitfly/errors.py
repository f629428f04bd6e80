"""The failures that users are told about in plain words."""

import errno
import logging
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from fruitfly.limits import MAX_SEED


class FruitFlyError(Exception):
    """Bad input or a bad environment. The message names the cause."""


class Conflict(FruitFlyError):
    """The request is fine, but not now."""


class NotSaved(FruitFlyError):
    """Finished work could not be written. It is still in memory, and saving can be tried again."""


class Cancelled(Exception):
    """Raised inside long work once its `Progress` has been cancelled."""


def known_name(name: str, known: Iterable[str], what: str) -> str:
    """A name as people type it, spelled as it is in `known`."""
    spellings = {_plain(candidate): candidate for candidate in known}
    if _plain(name) not in spellings:
        choices = ", ".join(spellings.values()) or "nothing"
        raise FruitFlyError(f"There is no {what} called {name.strip()[:80]!r}. Choose from: {choices}.")
    return spellings[_plain(name)]


def checked_seed(seed: int) -> int:
    if not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise FruitFlyError(f"A seed is a whole number from 0 to {MAX_SEED:,}, and not {seed!r}.")
    return int(seed)


def _plain(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def explain(error: BaseException) -> str:
    """A failure in words for the user. One that is our own fault is also logged with its traceback."""
    if isinstance(error, FruitFlyError):
        return str(error)
    if isinstance(error, OSError):
        cause = "The disk is full" if error.errno == errno.ENOSPC else error.strerror or str(error)
        return f"{cause}: {error.filename}" if error.filename else f"{cause}."
    logging.getLogger("fruitfly").error("Unexpected failure", exc_info=error)
    return f"{type(error).__name__}: {error}"


def describe_invalid(errors: Sequence[Mapping[str, Any]]) -> str:
    """What pydantic found wrong, in a line."""
    found = []
    for error in errors:
        fields = [part for part in error["loc"] if isinstance(part, str) and part not in ("body", "query", "path")]
        found.append(f"{fields[0] if fields else 'body'}: {error['msg']}")
    return "; ".join(found).encode(errors="replace").decode()
