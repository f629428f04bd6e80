"""Brings brains into the data folder: from tables, from a release's folder, or by downloading one.

Import this module where it is used: Arrow costs start-up time and memory that serving need not pay.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from fruitfly.connectome import store
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.sources import codex, official
from fruitfly.connectome.sources.downloads import DOWNLOADS, MALECNS
from fruitfly.connectome.sources.release import read_release
from fruitfly.connectome.sources.transfer import download
from fruitfly.connectome.sources.user_tables.build import Imported, read_tables
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.storage import data_folder


def import_tables(
    cells: Sequence[object], edges: object, name: str, progress: Progress, replace: bool = False
) -> Imported:
    """Each table is a path or a data frame."""
    understood: list[str] = []

    def build(clean: str) -> Graph:
        graph, understood[:] = read_tables(cells, edges, clean, progress)
        return graph

    return Imported(store.build_and_store(name, build, progress, replace), understood)


def import_folder(folder: Path, name: str, progress: Progress, replace: bool = False) -> Imported:
    """It holds MaleCNS's four files, or Codex's."""
    if any((folder / file.name).exists() for file in official.FILES):
        graph = store.build_and_store(name, lambda clean: read_release(folder, clean, progress), progress, replace)
        return Imported(graph, [])
    if codex.is_codex(folder):
        return import_tables(*codex.tables_in(folder), name, progress, replace)
    raise FruitFlyError(
        f"{folder} lacks both MaleCNS's files, such as {official.ANNOTATIONS.name}, and Codex's, such as "
        "neurons.csv.gz. For other tables, use --cells FILE and --edges FILE."
    )


def fetch_brain(name: str, progress: Progress, mirror: str | None = None) -> Graph:
    """The only code that reaches the internet. If a different brain has that name, the new one gets a number."""
    release = DOWNLOADS[name] if mirror is None else DOWNLOADS[name].from_mirror(mirror)
    folder = data_folder() / release.folder
    download(release, folder, codex.fault_in_version, progress)
    if name == MALECNS:
        return import_folder(folder, name, progress).graph
    tables = codex.tables_in(folder, shius_edges=release.source == "flywire-full")
    graph = progress.abandoning(partial(read_tables, *tables, name, progress)).graph
    return store.store_brain(graph, store.name_for(graph, name), progress, replace=True)
