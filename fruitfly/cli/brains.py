"""The commands that make a brain."""

from pathlib import Path

import numpy as np

from fruitfly.cli.console import print_table, watched
from fruitfly.connectome import store
from fruitfly.connectome.circuit import differences_from_bundled
from fruitfly.connectome.extract import INPUT_TYPES
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.kinds import kind_of
from fruitfly.connectome.queries import Index
from fruitfly.connectome.selection import select
from fruitfly.connectome.sources.downloads import DOWNLOADS, beside_published
from fruitfly.connectome.subcircuit import synapse_growth
from fruitfly.errors import known_name
from fruitfly.lab.provenance import describe_brain

_LISTED = 1_000


def fetch(name: str, mirror: str | None) -> None:
    from fruitfly.connectome.importing import fetch_brain

    name = known_name(name, DOWNLOADS, "brain to fetch")
    release = DOWNLOADS[name]
    use = ", for non-commercial use only" if release.non_commercial else ""
    print(f"{release.title}, {release.bytes / 1e6:,.0f} MB. Licence: {release.licence}{use}.")
    print(f"Cite {release.citation}.", flush=True)
    graph = watched(lambda progress: fetch_brain(name, progress, mirror))
    if graph.name != name:
        print(f"Another brain is called {name!r} already, and stays as it is. This one is {graph.name!r}.")
    _describe_import(graph, [])


def import_folder(folder: Path, name: str, replace: bool) -> None:
    from fruitfly.connectome import importing

    _describe_import(*watched(lambda progress: importing.import_folder(folder, name, progress, replace)))


def import_tables(cells: list[Path], edges: Path, name: str, replace: bool) -> None:
    from fruitfly.connectome import importing

    _describe_import(*watched(lambda progress: importing.import_tables(cells, edges, name, progress, replace)))


def _describe_import(graph: Graph, understood: list[str]) -> None:
    summary, cells = graph.summary, graph.cells
    print(*understood, f"Built {describe_brain(summary)}.", *graph.notes, *filter(None, [summary.credit]), sep="\n")
    counts = {
        "synapses": summary.synapses,
        "inhibitory cells": (cells.sign[~cells.added] < 0).sum(),
        "cell types": len(set(cells.type.names) - {""}),
        "cells with a position": (~np.isnan(cells.position[:, 0])).sum(),
        "photoreceptors": summary.layers["photoreceptors"],
        "descending neurons": summary.layers["descending"],
    }
    print_table(("", "count"), [(what, f"{count:,}") for what, count in counts.items()])
    if summary.layers["photoreceptors"]:
        print_table(("photoreceptors placed by", "count"), summary.placed_by.items())
    _compare_with_published(graph)
    if not kind_of(graph):
        print("Games need photoreceptors and descending neurons. `fruitfly activate` and Python can use it as it is.")
    elif store.resolve_brain(None) == graph.name:
        print("It is now the default brain. `fruitfly` shows it playing.")
    else:
        print(f"`fruitfly serve --brain {graph.name}` shows it playing.")


def _compare_with_published(graph: Graph) -> None:
    if counts := beside_published(graph):
        rows = [(what, f"{a:,}", f"{b:,}", "" if a == b else "differs") for what, a, b in counts]
        print_table(("", "ours", "published", ""), rows)
    if graph.source != "official":
        return
    if differences := watched(lambda progress: differences_from_bundled(graph, progress)):
        print("80 cells cut from it differ from the bundled circuit80:", *differences, sep="\n  ")
    else:
        print("80 cells cut from it equal the bundled circuit80, cell for cell and edge for edge.")


def list_cells(text: str, brain: str | None) -> None:
    graph = watched(lambda progress: store.load_brain(brain, progress))
    index = Index(graph)
    chosen = select(graph, text)
    rows = [(cell.body, cell.type, cell.side, cell.layer) for cell in map(index.brief, chosen[:_LISTED].tolist())]
    print_table(("body", "type", "side", "layer"), rows)
    shown = f", of which the first {_LISTED:,} are shown" * (len(chosen) > _LISTED)
    print(f"{len(chosen):,} cell(s){shown}, in {describe_brain(graph.summary)}")


def cut(brain: str | None, cells: int, name: str, replace: bool) -> None:
    graph = watched(
        lambda progress: store.cut_circuit(store.load_brain(brain, progress), cells, name, progress, replace)
    )
    assert graph.extract
    print(f"Built {describe_brain(graph.summary)}.")
    print_table(("role", "cells"), [(role, (graph.roles == role).sum()) for role in ("input", "bridge", "output")])
    for wanted, used in zip(INPUT_TYPES, graph.extract.input_types, strict=True):
        if used != wanted:
            print(f"{graph.extract.parent} has no {wanted} that can take part, so {used} takes its place.")
    growth = synapse_growth(graph, store.load_brain(brain))
    print(f"Inputs from outside are dropped, so in rate units a synapse weighs about {growth:.1f} times what it did.")
    print(f"How each cell was chosen: {store.manifest_path(graph.name)}")
