"""Tables for people to open in a spreadsheet, with ids whole and names as text."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from fruitfly.storage import replacing, write_bytes

SPREADSHEET_DIGITS = 15  # that it keeps of a number
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Row = Sequence[object]


def write_csv(path: Path, heading: Row, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_defused, row) for row in (heading, *rows))
    write_bytes(path, text.getvalue().encode())


def _defused(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def is_too_long(value: object) -> bool:
    return isinstance(value, int) and value >= 10**SPREADSHEET_DIGITS


def write_workbook(path: Path, heading: Row, rows: Iterable[Row]) -> None:
    """For ids that a spreadsheet would round, were it to read them from CSV."""
    from openpyxl import Workbook  # only here, since importing it takes a fifth of a second
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet(path.stem)

    def cell(value: object) -> object:
        if not isinstance(value, str) and not is_too_long(value):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", str(value)))
        text.data_type, text.number_format = "s", "@"
        return text

    for row in (heading, *rows):
        sheet.append([cell(value) for value in row])
    with replacing(path) as file:
        book.save(file)
