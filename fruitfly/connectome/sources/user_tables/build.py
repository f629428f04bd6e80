"""Joins tables of cells and a table of edges into a graph, and says what it understood."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from fruitfly.connectome.cells import Cells, Labels, is_photoreceptor, layers_of
from fruitfly.connectome.graph import MAX_SYNAPSES, Graph
from fruitfly.connectome.sources import flywire, tables, vocabulary
from fruitfly.connectome.sources.eyes import assemble_with_eyes
from fruitfly.connectome.sources.user_tables import numbers, signs
from fruitfly.connectome.sources.user_tables.fields import CELL_FIELDS, EDGE_FIELDS, matched, plain
from fruitfly.connectome.sources.user_tables.ids import ENDS, ROW_ENDS, Ids, limit_cells, without_blanks
from fruitfly.connectome.sources.user_tables.reading import Source, Table, read_table
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress

_NUMERIC = ("x", "y", "z", "hex 1", "hex 2", "column p", "column q")
_CODEX_COLUMN = {"column p", "column q"}
_SHIUS_SIGNS = {"excitatory", "excitatoryxconnectivity"}  # headings whose signs come from predicted transmitters
_MANY_A_CELL = ("position", "x", "y", "z")  # Codex lists several points in each cell; the first is taken


class Imported(NamedTuple):
    graph: Graph
    understood: list[str]


class _Edges(NamedTuple):
    """By row. `pre` and `post` are indices into the sorted body ids."""

    pre: np.ndarray
    post: np.ndarray
    synapses: np.ndarray
    kept: np.ndarray  # a mask over the table's rows


def read_cells(source: Source) -> Table:
    table = without_blanks(read_table(source, "cells", CELL_FIELDS, _cell_columns), ["id"])
    limit_cells(len(table.columns["id"].names), table.name)
    return table


def read_tables(cell_sources: Sequence[Source], edge_source: Source, name: str, progress: Progress) -> Imported:
    progress.report("reading cells")
    lists = [read_cells(each) for each in cell_sources]
    lists.sort(key=lambda each: "column p" in each.columns)  # its types are the last resort, in whatever order given
    progress.report("reading synapses")
    table = read_table(edge_source, "edges", EDGE_FIELDS, _edge_columns)
    table = without_blanks(table, [end for end in (*ENDS, *ROW_ENDS) if end in table.columns])
    progress.report("building")
    ids = Ids(lists, table)
    edges, notes = _edges(table, ids)
    words = {field: _words(field, lists, ids) for field in CELL_FIELDS}
    transmitter, sign_notes = _transmitters(words, table, edges, ids.body)
    cells, cell_notes = _cells(words, ids, transmitter)
    synapses = sparse.csr_array((abs(edges.synapses), (edges.pre, edges.post)), (len(ids.body),) * 2)
    synapses.eliminate_zeros()
    understood = [_describe(each) for each in (*lists, table)]
    if synapses.nnz < len(edges.pre):
        understood.append(f"{len(edges.pre):,} rows make {synapses.nnz:,} edges: those of one pair are added up.")
    del table, edges
    progress.check()
    origin = flywire.origin_of(ids.body, synapses, cell_sources, edge_source)
    graph = assemble_with_eyes(name, origin.source, cells, synapses, _hexes(words), fill=any(words["column p"]))
    notes += sign_notes + cell_notes + _eye_notes(graph)
    return Imported(replace(graph, notes=tuple(notes), credit=origin.credit, files=origin.files), understood)


def _hexes(words: dict[str, list[str]]) -> np.ndarray:
    def pairs(first: str, second: str) -> np.ndarray:
        return np.column_stack([numbers.decimals(words[first]), numbers.decimals(words[second])])

    given = pairs("hex 1", "hex 2")
    return np.where(np.isnan(given), pairs("column p", "column q") + flywire.COLUMN_OFFSET, given)


def _eye_notes(graph: Graph) -> list[str]:
    if len(graph.eye_xy) and graph.cells.column is None:
        return ["The tables give no eye columns, so each photoreceptor looks in an arbitrary direction."]
    if added := graph.summary.added_receptors:
        return [f"{added:,} photoreceptor(s) are added to fill the eye. Counts, wiring and activations leave them out."]
    return []


def _cell_columns(names: Sequence[str]) -> dict[str, int]:
    found = matched(CELL_FIELDS, names)
    if not found and names[0].strip().isdecimal():
        raise ValueError("it has no heading. Add one, with 'id' over the ids")
    found.pop("completed", None)
    # Beside Codex's p and q, x and y are no position. Without the other, a p or a q is no eye column.
    is_column_table = found.keys() >= _CODEX_COLUMN and "z" not in found
    for field in ("x", "y") if is_column_table else _CODEX_COLUMN:
        found.pop(field, None)
    return found if "id" in found else {"id": 0} | {field: place for field, place in found.items() if place}


def _edge_columns(names: Sequence[str]) -> dict[str, int]:
    found, listed = matched(EDGE_FIELDS, names), ", ".join(repr(name[:30]) for name in names[:12])
    ends = next((pair for pair in (ENDS, ROW_ENDS) if found.keys() >= set(pair)), None)
    if not ends:
        raise ValueError(f"it needs columns for the two cells, such as 'pre' and 'post', and has {listed}")
    if "synapses" not in found and len(found) < sum(bool(name.strip()) for name in names):
        raise ValueError(f"none of {listed} is known to count synapses. Call that column 'weight'")
    return {field: found[field] for field in (*ends, "synapses", "sign", "transmitter") if field in found}


def _edges(table: Table, ids: Ids) -> tuple[_Edges, list[str]]:
    pre, post = (ids.indices(table, end) for end in (ENDS if "pre" in table.columns else ROW_ENDS))
    synapses = np.ones(table.rows, np.int32)
    if column := table.columns.get("synapses"):
        counts = numbers.counts(column.names, table.where("synapses"), table.decimal_mark)
        if abs(counts).max() > MAX_SYNAPSES:
            raise FruitFlyError(f"{table.name} has a weight of {abs(counts).max():,}; the limit is {MAX_SYNAPSES:,}.")
        synapses = counts.astype(np.int32)[column.codes]
    kept = (pre >= 0) & (post >= 0)
    if not synapses[kept].any():
        raise FruitFlyError(f"{table.name} has no edge between two listed cells. Are the tables of the same release?")
    if kept.all():
        return _Edges(pre, post, synapses, kept), []
    note = f"{(~kept).sum():,} of {len(kept):,} rows of edges name a cell that is not listed, and are left out."
    return _Edges(pre[kept], post[kept], synapses[kept], kept), [note]


def _words(field: str, lists: list[Table], ids: Ids) -> list[str]:
    """Each cell's value, from the first table that gives it one."""
    words = [""] * len(ids.body)
    for table in reversed([table for table in lists if field in table.columns and field != "id"]):
        column, given = table.columns[field], dict[int, str]()
        if field in _NUMERIC:
            column = Labels(column.codes, [numbers.pointed(text, table.decimal_mark) for text in column.names])
        for cell, code in zip(ids.indices(table, "id").tolist(), column.codes.tolist(), strict=True):
            if word := column.names[code]:
                words[cell] = given.setdefault(cell, word)
                if word != words[cell] and field not in _MANY_A_CELL:
                    both = f"{words[cell][:40]!r} and {word[:40]!r}"
                    raise FruitFlyError(f"{table.where(field)} gives the cell {ids.body[cell]} both {both}.")
    return words


def _transmitters(
    words: dict[str, list[str]], table: Table, edges: _Edges, body: np.ndarray
) -> tuple[Labels, list[str]]:
    sign = signs.signs_of(Labels.of(words["sign"]), "The cells' column 'sign'")
    by_row = np.sign(edges.synapses) if (edges.synapses < 0).any() else None
    if by_row is None and "sign" in table.columns:
        asks_whether = plain(table.headings["sign"]) == "excitatory"
        by_row = signs.signs_of(table.columns["sign"], table.where("sign"), asks_whether)[edges.kept]
    if by_row is not None:
        by_edges = signs.sign_by_cell(edges.pre, by_row, body, table.name)
        if _SHIUS_SIGNS & set(map(plain, table.headings.values())):
            by_edges[[is_photoreceptor(name) for name in words["type"]]] = 0
        sign = np.where(by_edges, by_edges, sign)
    from_edges = [""] * len(body)
    if column := table.columns.get("transmitter"):
        from_edges = signs.commonest_by_cell(edges.pre, abs(edges.synapses), column.take(edges.kept), len(body))
    transmitter, notes = signs.transmitters(words["transmitter"], words["type"], from_edges, sign)
    sending = np.bincount(edges.pre, minlength=len(body)) > 0
    if unknown := int((transmitter.among(*signs.UNKNOWN) & sending).sum()):
        notes.append(f"{unknown:,} of {sending.sum():,} cell(s) with outputs have no transmitter or sign, and excite.")
    return transmitter, notes


def _cells(words: dict[str, list[str]], ids: Ids, transmitter: Labels) -> tuple[Cells, list[str]]:
    types = words["type"] if any(words["type"]) or not ids.names else ids.names
    found = vocabulary.translate(words["superclass"], vocabulary.SUPERCLASSES, vocabulary.SUPERCLASS_FAMILIES)
    pairs = zip(found.values, types, strict=True)
    superclass = Labels.of([given or vocabulary.superclass_of_type(its_type) for given, its_type in pairs])
    side, side_notes = vocabulary.sides(words["side"], words["root side"], words["instance"])
    by_axis = (" ".join(xyz).strip() for xyz in zip(*(words[axis] for axis in "xyz"), strict=True))
    places = [whole or parts for whole, parts in zip(words["position"], by_axis, strict=True)]
    position, position_notes = tables.points(places, "position")
    cells = Cells(
        body=ids.body,
        side=side,
        layer=layers_of(superclass, Labels.of(types)),
        position=position,
        type=Labels.of(types),
        superclass=superclass,
        cell_class=Labels.of(words["class"]),
        transmitter=transmitter,
        instance=Labels.of(ids.names or words["instance"]),
        flywire_type=Labels.of(words["FlyWire type"]),
        has_soma=~np.isnan(position[:, 0]),
        subclass=Labels.of(words["subclass"]),
        other_names=Labels.of(words["other names"]),
    )
    return cells, found.note("superclass", "and count as central") + side_notes + position_notes


def _describe(table: Table) -> str:
    columns = ", ".join(f"{field} from {heading or 'the first column'!r}" for field, heading in table.headings.items())
    uncounted = "; each row is one synapse" * ("id" not in table.columns and "synapses" not in table.columns)
    return f"{table.name}: {table.rows:,} rows; {columns}{uncounted}."
