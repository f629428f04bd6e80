"""Builds a graph from a folder that holds MaleCNS's four release files."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from fruitfly.connectome.cells import Cells, Labels, Layer, layers_of
from fruitfly.connectome.graph import MAX_SYNAPSES, Graph, Source
from fruitfly.connectome.sources import official, tables, vocabulary
from fruitfly.connectome.sources.eyes import assemble_with_eyes
from fruitfly.errors import FruitFlyError
from fruitfly.limits import MAX_CELLS
from fruitfly.progress import Progress

_BATCHES_AT_ONCE = 32


def read_release(folder: Path, name: str, progress: Progress) -> Graph:
    if missing := [file.name for file in official.FILES if not (folder / file.name).is_file()]:
        raise FruitFlyError(f"{folder} lacks {', '.join(missing)}.")
    progress.report("reading cells")
    cells, hexes, notes = _read_cells(folder)
    table = folder / official.COLUMNS.name
    in_table = tables.read_eye_columns(table, trusted=official.COLUMNS.matches(table))
    listed = np.array([in_table.get(body, (np.nan, np.nan)) for body in cells.body.tolist()])
    synapses = _read_synapses(folder / official.WEIGHTS.name, cells.body, progress)

    progress.report("building")
    source: Source = "official" if all(file.matches(folder / file.name) for file in official.FILES) else "imported"
    progress.check()
    graph = assemble_with_eyes(name, source, cells, synapses, hexes, listed)
    return replace(graph, notes=tuple(notes), credit=official.CREDIT if graph.measured else None)


def _read_cells(folder: Path) -> tuple[Cells, np.ndarray, list[str]]:
    """The neurons by body id, their hex coordinates (NaN where they have none), and notes on what was unclear."""
    path = folder / official.ANNOTATIONS.name
    with tables.opened(path, "bodyId", "superclass", "type") as reader:
        table = reader.read_all()
        table = table.filter(pc.not_equal(tables.text(table, "superclass"), ""))
        if len(table) > MAX_CELLS:
            raise FruitFlyError(f"{path.name} has {len(table):,} neurons; the limit is {MAX_CELLS:,}.")
        table = table.take(pc.sort_indices(tables.integers(table, "bodyId", path)))
        body = tables.integers(table, "bodyId", path).to_numpy()
        tables.require_unique(body, path)
        names = ("superclass", "type", "class", "subclass", "instance", "flywireType", "somaSide", "rootSide")
        words = {name: tables.text(table, name).to_pylist() for name in names}
        (soma, soma_notes), (to_soma, to_soma_notes) = (
            tables.points(tables.values(table, name), name) for name in ("somaLocation", "tosomaLocation")
        )
        hexes = np.column_stack([tables.numbers(table, f"assignedOlHex{axis}") for axis in (1, 2)])
    superclasses = vocabulary.translate(words["superclass"], vocabulary.SUPERCLASSES, vocabulary.SUPERCLASS_FAMILIES)
    superclass, cell_type = Labels.of(superclasses.values), Labels.of(words["type"])
    layer = layers_of(superclass, cell_type)
    if Layer.descending not in layer:
        raise FruitFlyError(f"{path.name} holds no descending neurons (superclass 'descending_neuron').")
    if Layer.photoreceptors not in layer:
        raise FruitFlyError(f"{path.name} holds no photoreceptors (types R1-R6, R7 and R8).")
    side, side_notes = vocabulary.sides(words["somaSide"], words["rootSide"], words["instance"])
    transmitter, sign_notes = _read_transmitters(folder / official.TRANSMITTERS.name, body)
    cells = Cells(
        body=body,
        side=side,
        layer=layer,
        position=np.where(np.isnan(soma), to_soma, soma),
        type=cell_type,
        superclass=superclass,
        cell_class=Labels.of(words["class"]),
        transmitter=transmitter,
        instance=Labels.of(words["instance"]),
        flywire_type=Labels.of(words["flywireType"]),
        has_soma=~np.isnan(soma[:, 0]),
        subclass=Labels.of(words["subclass"]),
    )
    class_notes = superclasses.note("superclass", "and count as central")
    return cells, hexes, sign_notes + class_notes + side_notes + soma_notes + to_soma_notes


def _read_transmitters(path: Path, body: np.ndarray) -> tuple[Labels, list[str]]:
    """A cell with no known transmitter excites, which is never left unsaid; and refused if it is true of most."""
    with tables.opened(path, "body", "consensus_nt") as reader:
        table = reader.read_all()
        table = table.filter(pc.is_in(tables.column(table, "body", pa.int64()), pa.array(body)))
        ids = tables.column(table, "body", pa.int64())
        found = vocabulary.translate(tables.text(table, "consensus_nt").to_pylist(), vocabulary.TRANSMITTERS)
    pairs = set(zip(ids.to_pylist(), found.values, strict=True))
    tables.require_unique(np.array([cell for cell, _ in pairs]), path)
    by_body = dict(pairs)
    transmitter = Labels.of([by_body.get(cell, "") for cell in body.tolist()])
    notes = found.note("consensus_nt", "and excite")
    if 2 * (len(by_body) - found.unrecognised.total()) < len(body) or not any(found.values):
        raise FruitFlyError(
            f"{path.name} gives a transmitter that we know for too few of the {len(body):,} neurons, so most signs "
            f"would be guesses. Its ids match {len(by_body):,} of them. {' '.join(notes)}"
        )
    unknown = int(transmitter.among("", "unclear").sum())
    return transmitter, notes + [f"{unknown:,} cell(s) have no transmitter, or an unclear one, and excite."] * bool(
        unknown
    )


def _read_synapses(path: Path, body: np.ndarray, progress: Progress) -> sparse.csr_array:
    """Streams the edge list, keeping rows between two neurons. Repeated pairs add up."""
    neurons = pa.array(body)
    kept = []
    with tables.opened(path, "body_pre", "body_post", "weight") as reader:
        total = reader.num_record_batches
        for first in range(0, total, _BATCHES_AT_ONCE):
            progress.report("reading synapses", first / total)
            rows = pa.Table.from_batches(map(reader.get_batch, range(first, min(first + _BATCHES_AT_ONCE, total))))
            pre, post, weight = (tables.integers(rows, name, path) for name in ("body_pre", "body_post", "weight"))
            if pc.any(pc.less(weight, 0)).as_py():
                raise FruitFlyError(f"{path.name} has a negative weight: {pc.min(weight)}.")
            edges = pa.table([pc.index_in(pre, neurons), pc.index_in(post, neurons), weight], ["pre", "post", "count"])
            edges = edges.drop_null()
            if pc.any(pc.greater(edges["count"], MAX_SYNAPSES)).as_py():
                raise FruitFlyError(
                    f"{path.name} has a weight of {pc.max(edges['count'])}; the limit is {MAX_SYNAPSES}."
                )
            kept.append(np.array([column.to_numpy() for column in edges.columns], np.int32))
    pa.default_memory_pool().release_unused()
    if not any(part[2].any() for part in kept):
        raise FruitFlyError(f"{path.name} has no edge between two annotated neurons.")
    sources, targets, counts = np.concatenate(kept, axis=1)
    del kept
    synapses = sparse.csr_array((counts, (sources, targets)), shape=(len(body), len(body)))
    synapses.eliminate_zeros()
    return synapses
