"""Which rows of the tables name cells, and which cells those are."""

import re

import numpy as np

from fruitfly.connectome.sources.user_tables import numbers
from fruitfly.connectome.sources.user_tables.reading import Table
from fruitfly.errors import FruitFlyError
from fruitfly.limits import MAX_CELLS

ENDS, ROW_ENDS = ("pre", "post"), ("pre row", "post row")
_NO_NAME = re.compile(r"((grand |sub)?(total|sum)s?:?)?", re.IGNORECASE)


def without_blanks(table: Table, keys: list[str]) -> Table:
    """Leaves out empty rows, totals and remarks: where ids are numbers, a row whose ids have no digit."""
    has_id = np.zeros(table.rows, bool)
    for column in (table.columns[key] for key in keys):
        if numbers.are_names(column.names):
            is_id = [not _NO_NAME.fullmatch(text) for text in column.names]
        else:
            is_id = [text.lstrip("'=\"-")[:1].isdecimal() for text in column.names]
        has_id |= np.array(is_id, bool)[column.codes]
    if not has_id.any():
        raise FruitFlyError(f"{table.name} has no rows with an id in the column {table.headings[keys[0]]!r}.")
    return table if has_id.all() else table.filtered(has_id)


def limit_cells(count: int, where: str) -> None:
    if count > MAX_CELLS:
        raise FruitFlyError(f"{where} has {count:,} neurons; the limit is {MAX_CELLS:,}.")


class Ids:
    """The cells: those that are listed, or with no list, those at the ends of edges. Named cells are numbered."""

    def __init__(self, lists: list[Table], edges: Table) -> None:
        self.first_list = lists[0] if lists else None
        if not lists and "pre" not in edges.columns:
            raise FruitFlyError(f"{edges.name} names cells by their rows in a table of cells, so give that too.")
        columns = [(each, "id") for each in lists] or [(edges, end) for end in ENDS]
        texts = [text for table, field in columns for text in table.columns[field].names]
        self.names = sorted(set(texts)) if numbers.are_names(texts) else []
        self.body = np.unique(np.concatenate([self._numbers(table, field) for table, field in columns]))
        limit_cells(len(self.body), (self.first_list or edges).name)

    def _numbers(self, table: Table, field: str) -> np.ndarray:
        """Of each distinct value."""
        if not self.names:
            return numbers.ids(table.columns[field].names, table.where(field))
        if "" in table.columns[field].names:
            raise FruitFlyError(f"{table.where(field)}: a row has no id.")
        number = {name: place for place, name in enumerate(self.names, start=1)}
        return np.array([number.get(text, 0) for text in table.columns[field].names])

    def indices(self, table: Table, field: str) -> np.ndarray:
        """By row; -1 for a cell that is not listed."""
        if field in ROW_ENDS:
            assert self.first_list
            rows, listed = self._rows(table, field), self.indices(self.first_list, "id")
            return listed[rows][table.columns[field].codes]
        found = self._numbers(table, field)
        known = np.isin(found, self.body)
        numbers.refuse_rounded(found[~known], self.body, table.where(field))
        return np.where(known, self.body.searchsorted(found), -1).astype(np.int32)[table.columns[field].codes]

    def _rows(self, table: Table, field: str) -> np.ndarray:
        assert self.first_list
        rows = numbers.ids(table.columns[field].names, table.where(field))
        if rows.max() >= self.first_list.rows:
            raise FruitFlyError(
                f"{table.where(field)} names row {rows.max()}, from 0, and {self.first_list.name} has only "
                f"{self.first_list.rows:,}. Are they of the same release?"
            )
        return rows
