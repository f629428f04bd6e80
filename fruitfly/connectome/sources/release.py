"""Builds a graph from a folder that holds MaleCNS's four release files."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.cells import RIGHT, SIDES, Cells, Labels, Layer, layers_of
from fruitfly.connectome.graph import MAX_SYNAPSES, Graph, Source
from fruitfly.connectome.sources import official, tables
from fruitfly.errors import FruitFlyError
from fruitfly.eye.lattice import hex_to_xy
from fruitfly.eye.placement import place_photoreceptors
from fruitfly.limits import MAX_CELLS
from fruitfly.progress import Progress

_BATCHES_AT_ONCE = 32


def read_release(folder: Path, name: str, progress: Progress) -> Graph:
    if missing := [file.name for file in official.FILES if not (folder / file.name).is_file()]:
        raise FruitFlyError(f"{folder} lacks {', '.join(missing)}.")
    progress.report("reading cells")
    cells, hexes = _read_cells(folder)
    table = folder / official.COLUMNS.name
    in_table = tables.read_eye_columns(table, trusted=official.COLUMNS.matches(table))
    listed = hex_to_xy(np.array([in_table.get(body, (np.nan, np.nan)) for body in cells.body.tolist()]))
    synapses = _read_synapses(folder / official.WEIGHTS.name, cells.body, progress)

    progress.report("building")
    receptors = np.flatnonzero(cells.layer == Layer.photoreceptors)
    xy, tier, guide = place_photoreceptors(
        synapses[receptors],
        cells.body[receptors],
        listed[receptors],
        columns=np.where(np.isnan(listed), hex_to_xy(hexes), listed),
        outer=cells.type.among("R1-R6", "R1-6")[receptors],
        is_l1=cells.type.among("L1"),
        is_l3=cells.type.among("L3"),
    )
    sideless = (cells.side[receptors] > RIGHT) & (guide >= 0)
    cells.side[receptors[sideless]] = cells.side[guide[sideless]]
    source: Source = "official" if all(file.matches(folder / file.name) for file in official.FILES) else "imported"
    progress.check()
    return assemble(name, source, cells, synapses, xy, tier)


def _read_cells(folder: Path) -> tuple[Cells, np.ndarray]:
    """The neurons by body id, and their hex coordinates (NaN where they have none)."""
    path = folder / official.ANNOTATIONS.name
    with tables.opened(path, "bodyId", "superclass", "type") as reader:
        table = reader.read_all()
        table = table.filter(pc.not_equal(tables.text(table, "superclass"), ""))
        if len(table) > MAX_CELLS:
            raise FruitFlyError(f"{path.name} has {len(table):,} neurons; the limit is {MAX_CELLS:,}.")
        table = table.take(pc.sort_indices(tables.integers(table, "bodyId", path)))
        body = tables.integers(table, "bodyId", path).to_numpy()
        tables.require_unique(body, path)
        superclass = Labels.of(pc.utf8_lower(tables.text(table, "superclass")).to_pylist())
        cell_type, cell_class = (Labels.of(tables.text(table, name).to_pylist()) for name in ("type", "class"))
        soma, to_soma = tables.points(table, "somaLocation"), tables.points(table, "tosomaLocation")
        hexes = np.column_stack([tables.numbers(table, f"assignedOlHex{axis}") for axis in (1, 2)])
        side = _sides(table)
    layer = layers_of(superclass, cell_type)
    if Layer.descending not in layer:
        raise FruitFlyError(f"{path.name} holds no descending neurons (superclass 'descending_neuron').")
    if Layer.photoreceptors not in layer:
        raise FruitFlyError(f"{path.name} holds no photoreceptors (types R1-R6, R7 and R8).")
    transmitter = _read_transmitters(folder / official.TRANSMITTERS.name, body)
    position = np.where(np.isnan(soma), to_soma, soma)
    has_soma = ~np.isnan(soma[:, 0])
    return Cells(body, side, layer, position, cell_type, superclass, cell_class, transmitter, has_soma), hexes


def _sides(table: pa.Table) -> np.ndarray:
    suffix = pc.replace_substring_regex(tables.text(table, "instance"), r"^.*_", "")
    clues = tables.text(table, "somaSide"), tables.text(table, "rootSide"), suffix
    known = pa.array(SIDES[:-1])
    side = pc.coalesce(*(pc.index_in(pc.utf8_upper(clue), known) for clue in clues))
    return np.array(side.fill_null(len(known)).to_numpy(), np.uint8)


def _read_transmitters(path: Path, body: np.ndarray) -> Labels:
    with tables.opened(path, "body", "consensus_nt") as reader:
        table = reader.read_all()
        table = table.filter(pc.is_in(table["body"].cast(pa.int64()), pa.array(body)))
        names = pc.utf8_lower(tables.text(table, "consensus_nt"))
        pairs = (
            pa.table({"body": table["body"].cast(pa.int64()), "name": names}).group_by(["body", "name"]).aggregate([])
        )
        tables.require_unique(pairs["body"].to_numpy(), path)
        row = pc.index_in(body, pairs["body"].combine_chunks())
        return Labels.of(pairs["name"].take(row).fill_null("").to_pylist())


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
