"""A folder of Codex's files: which of them make a brain, and whether they belong together."""

from pathlib import Path
from typing import NamedTuple

from fruitfly.connectome.sources import flywire
from fruitfly.connectome.sources.release_file import ReleaseFile
from fruitfly.connectome.sources.user_tables.build import read_cells
from fruitfly.errors import FruitFlyError


class _Annotations(NamedTuple):
    headings: dict[str, str]  # that it must have, by field
    least_share: float  # of the neurons that it lists, well under today's


_ANNOTATIONS = {
    flywire.CLASSES.name: _Annotations({"superclass": "super_class", "side": "side"}, 0.9),
    flywire.TYPES.name: _Annotations({"type": "primary_type"}, 0.9),
    flywire.COLUMNS.name: _Annotations({"column p": "p", "column q": "q"}, 0.2),
}
_REQUIRED = (flywire.NEURONS, flywire.CLASSES, flywire.TYPES)
_OPTIONAL = (flywire.COORDINATES, flywire.COLUMNS)


class Tables(NamedTuple):
    cells: list[Path]
    edges: Path


def is_codex(folder: Path) -> bool:
    return any(_found(folder, file) for file in (*_REQUIRED, flywire.CONNECTIONS))


def tables_in(folder: Path, shius_edges: bool | None = None) -> Tables:
    """Unless `shius_edges` decides, the edges are Codex's, or Shiu's if the folder has only those."""
    if shius_edges is None:
        shius_edges = not _found(folder, flywire.CONNECTIONS) and bool(_found(folder, flywire.SHIU_EDGES))
    edges = flywire.SHIU_EDGES if shius_edges else flywire.CONNECTIONS
    if missing := [file.name for file in (*_REQUIRED, edges) if not _found(folder, file)]:
        raise FruitFlyError(
            f"{folder} lacks {', '.join(missing)}. For files of other names, use --cells FILE and --edges FILE."
        )
    # Shiu's list comes first, since his edges may name a cell by its row in it. Of two types, the first counts.
    listed = (flywire.SHIU_CELLS,) * shius_edges + (flywire.NEURONS, flywire.TYPES, flywire.CLASSES, *_OPTIONAL)
    *cells, edge_path = (path for file in (*listed, edges) if (path := _found(folder, file)))
    return Tables(cells, edge_path)


def _found(folder: Path, file: ReleaseFile) -> Path | None:
    """Some browsers unpack what they download."""
    paths = folder / file.name, folder / file.name.removesuffix(".gz")
    return next((path for path in paths if path.is_file()), None)


def fault_in_version(file: ReleaseFile, path: Path) -> str | None:
    """A later version of a file that Codex overwrites needs the right columns, and the ids of the neurons beside it."""
    wanted = _ANNOTATIONS[file.name]
    try:
        table = read_cells(path)
    except FruitFlyError:
        return "It cannot be read as a table of cells."
    if missing := [heading for field, heading in wanted.headings.items() if field not in table.columns]:
        return f"It lacks the column {missing[0]!r}."
    ids = set(table.columns["id"].names)
    neurons = set(read_cells(path.with_name(flywire.NEURONS.name)).columns["id"].names)
    if strangers := ids - neurons:
        return f"It lists {len(strangers):,} cell(s) that are not in release 783."
    if len(ids) < wanted.least_share * len(neurons):
        return f"It lists only {len(ids):,} of the {len(neurons):,} cells."
    return None
