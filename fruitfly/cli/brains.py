"""The commands that make a brain."""

from pathlib import Path

from fruitfly.cli.console import print_table, watched
from fruitfly.connectome import store
from fruitfly.connectome.circuit import differences_from_bundled
from fruitfly.connectome.extract import INPUT_TYPES
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.kinds import kind_of
from fruitfly.connectome.queries import Index
from fruitfly.connectome.subcircuit import synapse_growth
from fruitfly.lab.provenance import describe_brain

_LISTED = 1_000


def fetch() -> None:
    _describe_import(watched(store.fetch_brain))


def import_release(folder: Path, name: str, replace: bool) -> None:
    _describe_import(watched(lambda progress: store.import_brain(folder, name, progress, replace)))


def import_tables(cells: list[Path], edges: Path, name: str, replace: bool) -> None:
    graph, understood = watched(lambda progress: store.import_tables(cells, edges, name, progress, replace))
    print(*understood, f"Built {describe_brain(graph.summary)}.", *graph.notes, sep="\n")
    its = graph.cells
    counts = {
        "synapses": graph.summary.synapses,
        "inhibitory cells": (its.sign < 0).sum(),
        "cell types": len(set(its.type.names) - {""}),
        "cells with a position": its.has_soma.sum(),
        "photoreceptors": graph.summary.layers["photoreceptors"],
        "descending neurons": graph.summary.layers["descending"],
    }
    print_table(("", "count"), [(what, f"{count:,}") for what, count in counts.items()])
    if not kind_of(graph):
        print("Games need photoreceptors and descending neurons. `fruitfly activate` and Python can use it as it is.")


def _describe_import(graph: Graph) -> None:
    print(f"Built {describe_brain(graph.summary)}.")
    print(*graph.notes, sep="\n")
    print_table(("photoreceptors placed by", "count"), graph.summary.placed_by.items())
    if not graph.measured:
        return
    rows = [(what, f"{a:,}", f"{b:,}", "" if a == b else "differs") for what, a, b in store.beside_published(graph)]
    print_table(("", "ours", "published", ""), rows)
    if differences := watched(lambda progress: differences_from_bundled(graph, progress)):
        print("80 cells cut from it differ from the bundled circuit80:", *differences, sep="\n  ")
    else:
        print("80 cells cut from it equal the bundled circuit80, cell for cell and edge for edge.")


def list_cells(text: str, brain: str | None) -> None:
    graph = watched(lambda progress: store.load_brain(brain, progress))
    index = Index(graph)
    chosen = index.select(text)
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
            print(f"{graph.extract.parent} has no {wanted} with a soma, so {used} takes its place.")
    growth = synapse_growth(graph, store.load_brain(brain))
    print(f"Inputs from outside are dropped, so in rate units a synapse weighs about {growth:.1f} times what it did.")
    print(f"How each cell was chosen: {store.manifest_path(graph.name)}")
