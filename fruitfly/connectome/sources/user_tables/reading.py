"""Reads the wanted columns of a file or a data frame, each as its distinct values and a code a row.

So millions of rows cost little, and each value that people may have typed in their own way is looked at once.
"""

import csv
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv
from pyarrow import feather, parquet

from fruitfly.connectome.cells import Labels
from fruitfly.connectome.sources.user_tables.fields import Fields, matched
from fruitfly.errors import FruitFlyError
from fruitfly.headings import Heading, find_heading

Source = Any  # a path, or whatever Arrow makes a table of: a pandas or polars data frame, or a dict of columns
Chooser = Callable[[Sequence[str]], dict[str, int]]

MAX_DISTINCT = 2_000_000
_HEAD_BYTES, _BLOCK_BYTES = 1 << 16, 1 << 25
_CODED_TEXT = pa.dictionary(pa.int32(), pa.string())
_INTEGER = re.compile(r"-?\d+")
_GZIP_START = b"\x1f\x8b"
_BARE_NAMES = ["pre", "post", "synapses"]


class Table(NamedTuple):
    name: str  # for messages
    headings: dict[str, str]  # by field
    columns: dict[str, Labels]  # by field: trimmed text, with '' for nothing
    decimal_mark: str

    @property
    def rows(self) -> int:
        return len(next(iter(self.columns.values())).codes)

    def where(self, field: str) -> str:
        return f"{self.name}, column {self.headings[field]!r}"

    def filtered(self, kept: np.ndarray) -> "Table":
        return self._replace(columns={field: column.take(kept).trimmed() for field, column in self.columns.items()})


def read_table(source: Source, what: str, fields: Fields, choose: Chooser) -> Table:
    """`choose` gives each wanted field's place among the columns. Its `ValueError` says what is missing."""
    path = Path(source).expanduser() if isinstance(source, str | os.PathLike) else None
    name = path.name if path else f"The table of {what}"
    try:
        names, read, decimal_mark = _opened(path, fields) if path else _in_memory(pa.table(source))
        places = choose(names)
        columns = read(list(places.values()))
        coded = {field: _coded(column) for field, column in zip(places, columns, strict=True)}
    except FileNotFoundError as error:
        raise FruitFlyError(f"There is no file {path}.") from error
    except (pa.ArrowException, ValueError, TypeError, OSError, csv.Error) as error:
        advice = " Save it as CSV in UTF-8." * ("UTF8" in str(error))
        raise FruitFlyError(f"{name} cannot be read as {what}: {str(error)[:300].rstrip('.')}.{advice}") from error
    return Table(name, {field: names[place].strip() for field, place in places.items()}, coded, decimal_mark)


class _Opened(NamedTuple):
    names: list[str]
    read: Callable[[list[int]], list[pa.ChunkedArray]]  # the columns at these places
    decimal_mark: str = "."


def _in_memory(table: pa.Table) -> _Opened:
    return _Opened(table.column_names, lambda places: [table.column(place) for place in places])


def _opened(path: Path, fields: Fields) -> _Opened:
    if (ending := path.suffix.lower()) in (".parquet", ".pq"):
        names = parquet.read_schema(path).names
        return _Opened(names, lambda places: parquet.read_table(path, columns=[names[k] for k in places]).columns)
    if ending in (".feather", ".arrow", ".ftr"):
        with pa.OSFile(str(path)) as file:
            names = pa.ipc.open_file(file).schema.names
        return _Opened(names, lambda places: feather.read_table(path, [names[k] for k in places]).columns)
    if ending in (".xlsx", ".xls", ".ods", ".zip"):
        raise ValueError("give it as CSV, gzipped CSV, Parquet or Feather")
    with _text_stream(path) as stream:
        head = stream.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
    if "\0" in head:
        raise ValueError("it is not text in UTF8")
    heading = find_heading(head, lambda row: len(matched(fields, row))) or _bare_heading(head)
    return _Opened(heading.names, partial(_read_text, path, heading), "," if heading.separator == ";" else ".")


def _text_stream(path: Path) -> pa.NativeFile:
    """A gzipped file is known by its content, since browsers and downloads under way give it other names."""
    with path.open("rb") as file:
        is_gzip = file.read(len(_GZIP_START)) == _GZIP_START
    return pa.input_stream(path, "gzip" if is_gzip else None if path.suffix == ".gz" else "detect")


def _bare_heading(head: str) -> Heading:
    """Rows of two or three numbers are an edge list with no heading. Otherwise the first row is taken as one."""
    first_line = head.partition("\n")[0]
    if bare := find_heading(first_line, lambda row: len(row) in (2, 3) and all(map(_INTEGER.fullmatch, row))):
        return Heading(_BARE_NAMES[: len(bare.names)], bare.separator, 0)
    if found := find_heading(head, lambda row: min(len(row), 2)):
        return found
    raise ValueError("it is empty")


def _read_text(path: Path, heading: Heading, places: list[int]) -> list[pa.ChunkedArray]:
    def on_uneven_row(row: Any) -> str:
        """A blank row, or a remark under the table, has no digit in its first field and nothing in the others."""
        first, _, rest = row.text.partition(heading.separator)
        is_remark = not first.strip()[:1].isdecimal() and not rest.strip(heading.separator + " ")
        return "skip" if is_remark else "error"

    wanted = [str(place) for place in places]
    numbered = [str(place) for place in range(len(heading.names))]
    return arrow_csv.read_csv(
        _text_stream(path),
        arrow_csv.ReadOptions(skip_rows=heading.lines, column_names=numbered, block_size=_BLOCK_BYTES),
        arrow_csv.ParseOptions(delimiter=heading.separator, newlines_in_values=True, invalid_row_handler=on_uneven_row),
        arrow_csv.ConvertOptions(include_columns=wanted, column_types=dict.fromkeys(wanted, _CODED_TEXT)),
    ).columns


def _coded(column: pa.ChunkedArray) -> Labels:
    if pa.types.is_nested(column.type):  # positions, as lists of three numbers
        return Labels.of(["" if value is None else str(value) for value in column.to_pylist()])
    coded = pc.dictionary_encode(column).combine_chunks()
    if len(coded.dictionary) > MAX_DISTINCT:
        raise ValueError(f"a column has {len(coded.dictionary):,} different values; the limit is {MAX_DISTINCT:,}")
    names = ["" if value is None or value != value else _trimmed(str(value)) for value in coded.dictionary.to_pylist()]
    return Labels(coded.indices.cast(pa.int32()).fill_null(len(names)).to_numpy(), [*names, ""]).trimmed()


def _trimmed(text: str) -> str:
    """Arrow leaves the quotes on a value that follows a space."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text
