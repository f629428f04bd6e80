"""Finds the heading of a table as people save it: under a title, and with any usual separator."""

import csv
import io
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

_SEPARATORS = ",;\t| "
_ROWS_SEARCHED = 50


class Heading(NamedTuple):
    names: list[str]
    separator: str
    lines: int  # up to its end


def find_heading(text: str, score: Callable[[list[str]], int]) -> Heading | None:
    """The first row with the highest score, if any scores above zero."""
    best, found = 0, None
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for row in islice(rows, _ROWS_SEARCHED):
            if score(row) > best:
                best, found = score(row), Heading(row, separator, rows.line_num)
    return found
