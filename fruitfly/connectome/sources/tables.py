"""Reads the release's Arrow and spreadsheet files into plain arrays, or says what is wrong with them."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.utils.exceptions import InvalidFileException

from fruitfly.connectome.sources.vocabulary import Translation
from fruitfly.errors import FruitFlyError

_COLUMN = re.compile(r"ME_[LR]_col_(\d+)_(\d+)", re.IGNORECASE)
_BODY = re.compile(r"(\d+)(\.0{1,2})?")
_NO_BODY = re.compile(r"\D*(99(\.0+)?\D*)?")  # blank, a word, or -99 however a spreadsheet writes it
_NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")
_HEADINGS = ("column", "l1", "r7", "r8")


@contextmanager
def opened(path: Path, *required: str) -> Iterator[pa.ipc.RecordBatchFileReader]:
    """An Arrow file that has these columns. Errors from reading or converting it name the file."""
    try:
        with pa.OSFile(str(path)) as file:
            reader = pa.ipc.open_file(file)
            if missing := [name for name in required if name not in reader.schema.names]:
                raise FruitFlyError(f"{path.name} lacks the column {missing[0]!r}.")
            yield reader
    except (pa.ArrowException, OSError) as error:
        raise FruitFlyError(f"{path.name} is truncated, damaged or holds the wrong kind of values: {error}") from error


def text(table: pa.Table, name: str) -> pa.ChunkedArray:
    """A column of trimmed strings, with '' for null or for a column that is not there."""
    return pc.utf8_trim_whitespace(column(table, name, pa.string())).fill_null("")


def numbers(table: pa.Table, name: str) -> np.ndarray:
    return np.asarray(column(table, name, pa.float64()).to_numpy())


def values(table: pa.Table, name: str) -> list[object]:
    return table[name].to_pylist() if name in table.column_names else [None] * len(table)


def points(values: Sequence[object], name: str) -> tuple[np.ndarray, list[str]]:
    """Three numbers a cell, as a list or as text, with NaN for anything else; and a note of those."""
    xyz, unreadable = np.full((len(values), 3), np.nan, np.float32), Counter[str]()
    for row, value in enumerate(values):
        parts = value if isinstance(value, list) else _NUMBER.findall(str(value))
        if len(parts) == 3 and None not in parts:
            xyz[row] = parts
        elif parts or (isinstance(value, str) and value.strip(" []").lower() not in ("", "nan", "none")):
            unreadable[str(value)] += 1
    return xyz, Translation([], unreadable).note(name, "so they have no position")


def integers(table: pa.Table, name: str, path: Path) -> pa.ChunkedArray:
    if table[name].null_count:
        raise FruitFlyError(f"{path.name} has a null in the column {name!r}.")
    return column(table, name, pa.int64())


def require_unique(ids: np.ndarray, path: Path) -> None:
    values, counts = np.unique(ids, return_counts=True)
    if len(values) < len(ids):
        raise FruitFlyError(f"{path.name} repeats the body id {values[counts.argmax()]}.")


def column(table: pa.Table, name: str, kind: pa.DataType) -> pa.ChunkedArray:
    if name not in table.column_names or table[name].null_count == len(table):
        return pa.chunked_array([pa.nulls(len(table), kind)])
    try:
        return table[name].cast(kind)
    except pa.ArrowException as error:
        raise pa.ArrowInvalid(f"in the column {name!r}, {error}") from error


def read_eye_columns(path: Path, trusted: bool) -> dict[int, tuple[int, int]]:
    """The hex coordinates of every L1, R7 and R8 in the column table, by body id.

    An unreadable entry is an error, unless the file is `trusted`: users cannot mend the official one.
    """
    try:
        book = openpyxl.load_workbook(path, data_only=True)
    except (zipfile.BadZipFile, InvalidFileException, KeyError, SyntaxError) as error:
        raise FruitFlyError(f"{path.name} is not a readable spreadsheet: {error}") from error
    hexes: dict[int, tuple[int, int]] = {}
    for sheet in book:
        found = dict(_cells_in_columns(sheet.values, f"{path.name}, {sheet.title}", trusted))
        if not found and sheet.title.lower().split()[-1:] == ["ol"]:
            raise FruitFlyError(f"{path.name}, {sheet.title}: no rows under the headings column, L1, R7 and R8.")
        hexes |= found
    if not hexes:
        raise FruitFlyError(f"{path.name} has no sheet with rows under the headings column, L1, R7 and R8.")
    return hexes


def _cells_in_columns(
    rows: Iterable[tuple[object, ...]], where: str, trusted: bool
) -> Iterator[tuple[int, tuple[int, int]]]:
    places: list[int] = []
    for number, row in enumerate(rows, start=1):
        values = ["" if value is None else str(value).strip().lower() for value in row]
        if set(_HEADINGS) <= set(values):
            places = [values.index(heading) for heading in _HEADINGS]
        elif places and "total" not in values[places[0]]:
            name, *cells = (values[place] for place in places)
            for cell in (cell for cell in cells if cell == "99" or not _NO_BODY.fullmatch(cell)):
                body, named = _BODY.fullmatch(re.sub(r"[,\s]", "", cell)), _COLUMN.fullmatch(name)
                if body and named:
                    yield int(body[1]), (int(named[1]), int(named[2]))
                elif not trusted:
                    fault = (
                        f"{name!r} is not a column name like ME_R_col_31_33" if body else f"{cell!r} is not a body id"
                    )
                    raise FruitFlyError(f"{where}, row {number}: {fault}.")
