"""Reads the release's Arrow and spreadsheet files into plain arrays, or says what is wrong with them."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.utils.exceptions import InvalidFileException

from fruitfly.errors import FruitFlyError

_COLUMN = re.compile(r"ME_[LR]_col_(\d+)_(\d+)", re.IGNORECASE)
_BODY = re.compile(r"(\d+)(\.0{1,2})?")
_NO_BODY = re.compile(r"\D*(99(\.0+)?\D*)?")  # blank, a word, or -99 however a spreadsheet writes it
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
    return pc.utf8_trim_whitespace(_column(table, name, pa.string())).fill_null("")


def numbers(table: pa.Table, name: str) -> np.ndarray:
    return np.asarray(_column(table, name, pa.float64()).to_numpy())


def points(table: pa.Table, name: str) -> np.ndarray:
    """A column of [x, y, z] lists, with NaN for anything else."""
    lists = _column(table, name, pa.list_(pa.float64()))
    whole = pc.equal(pc.list_value_length(lists), 3).fill_null(False)
    xyz = np.full((len(table), 3), np.nan, np.float32)
    xyz[whole.to_numpy()] = pc.list_flatten(lists.filter(whole)).to_numpy().reshape(-1, 3)
    return xyz


def integers(table: pa.Table, name: str, path: Path) -> pa.ChunkedArray:
    if table[name].null_count:
        raise FruitFlyError(f"{path.name} has a null in the column {name!r}.")
    return table[name].cast(pa.int64())


def require_unique(ids: np.ndarray, path: Path) -> None:
    values, counts = np.unique(ids, return_counts=True)
    if len(values) < len(ids):
        raise FruitFlyError(f"{path.name} repeats the body id {values[counts.argmax()]}.")


def _column(table: pa.Table, name: str, kind: pa.DataType) -> pa.ChunkedArray:
    if name not in table.column_names or table[name].null_count == len(table):
        return pa.chunked_array([pa.nulls(len(table), kind)])
    return table[name].cast(kind)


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
                body, column = _BODY.fullmatch(re.sub(r"[,\s]", "", cell)), _COLUMN.fullmatch(name)
                if body and column:
                    yield int(body[1]), (int(column[1]), int(column[2]))
                elif not trusted:
                    fault = (
                        f"{name!r} is not a column name like ME_R_col_31_33" if body else f"{cell!r} is not a body id"
                    )
                    raise FruitFlyError(f"{where}, row {number}: {fault}.")
