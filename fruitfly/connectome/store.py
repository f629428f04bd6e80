"""The brains in the data folder, by name."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from weakref import WeakValueDictionary

from fruitfly.code_digest import code_digest
from fruitfly.connectome import circuit
from fruitfly.connectome.graph import MEASURED_SOURCES, Graph, Source
from fruitfly.connectome.graph_file import read_graph, read_heading, write_graph
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.pathways import cut_pathways
from fruitfly.connectome.rewire import rewire
from fruitfly.connectome.sources import circuit80, standin
from fruitfly.connectome.sources.downloads import DOWNLOADS, MALECNS
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.storage import cached, clean_name, data_folder, digest, exclusive, write_json

MANIFEST_FORMAT = 1
PATHWAYS = ".pathways"  # after a whole brain's name, the circuit of its named pathways; no stored name has a point
_last_loaded: list[Graph] = []  # keeps it in memory between the steps of a command
_unwritten: WeakValueDictionary[Path, Graph] = WeakValueDictionary()


def _path(name: str) -> Path:
    return data_folder() / "brains" / f"{clean_name(name)}.graph"


def brain_names() -> list[str]:
    return sorted({standin.NAME, circuit80.NAME, *(path.stem for path in (data_folder() / "brains").glob("*.graph"))})


def brain_stamp(name: str) -> tuple[int, int] | None:
    """It changes when that brain's file is replaced. None if there is no file."""
    with suppress(OSError, FruitFlyError):
        found = _path(name.removesuffix(PATHWAYS)).stat()
        return found.st_ino, found.st_mtime_ns
    return None


def measured_brains() -> dict[str, Source]:
    """The whole brains here that are measured, the preferred one first."""
    found: dict[str, Source] = {}
    for name in brain_names():
        with suppress(FruitFlyError):
            kind, source, is_extract = read_heading(_path(name))
            if kind is BrainKind.whole and source in MEASURED_SOURCES and not is_extract:
                found[name] = source
    order = sorted(found, key=lambda name: (MEASURED_SOURCES.index(found[name]), name not in DOWNLOADS))
    return {name: found[name] for name in order}


def resolve_brain(name: str | None) -> str:
    """The name of a brain that exists. None means a measured whole brain if there is one, else the stand-in."""
    if name is None:
        return next(iter(measured_brains()), standin.NAME)
    known = brain_names()
    if (name := name.strip().lower()).endswith(PATHWAYS):
        return brain_for(f"The ending {PATHWAYS}", BrainKind.whole, name.removesuffix(PATHWAYS)) + PATHWAYS
    if (name := clean_name(name)) not in known:
        fetching = f"Run `fruitfly fetch {name}` to download it."
        hint = fetching if name in DOWNLOADS else f"The brains here: {', '.join(known)}."
        raise FruitFlyError(f"There is no brain called {name!r}. {hint}")
    return name


def brain_kind(name: str) -> BrainKind | None:
    if name == standin.NAME:
        return BrainKind.whole
    if name.endswith(PATHWAYS):
        return BrainKind.pathways
    return BrainKind.circuit if _is_bundled(name) else read_heading(_path(name)).kind


def _is_bundled(name: str) -> bool:
    return name == circuit80.NAME and not _path(name).exists()  # a user's own import may have had the name first


def brain_kinds() -> dict[str, BrainKind | None]:
    """Of every brain here. One that cannot be read has no kind."""
    kinds: dict[str, BrainKind | None] = dict.fromkeys(brain_names())
    for name in kinds:
        with suppress(FruitFlyError):
            kinds[name] = brain_kind(name)
    return kinds


def brain_for(user: str, kind: BrainKind, name: str | None = None, advice: str = "") -> str:
    """The named brain if it is of this kind, or without a name the best that is. `user` is who needs it."""
    if name is None:
        return circuit80.NAME if kind is BrainKind.circuit else resolve_brain(None)
    if brain_kind(name := resolve_brain(name)) is not kind:
        suitable = ", ".join(other for other, its_kind in brain_kinds().items() if its_kind is kind)
        cutting = f" Or cut one: `fruitfly circuit --brain {name} --name NEW`." if kind is BrainKind.circuit else ""
        refusal = f"{user} needs {kind.description}, and {name} is not one."
        raise FruitFlyError(f"{refusal}{advice} Brains that would work: {suitable}.{cutting}")
    return name


def must_be_generated(name: str) -> bool:
    return name.removesuffix(PATHWAYS) == standin.NAME and not _path(standin.NAME).exists()


def load_brain(name: str | None = None, progress: Progress | None = None) -> Graph:
    """The stand-in is generated on first use."""
    name, waiting = resolve_brain(name), progress or Progress()
    if _is_bundled(name):
        return circuit80.load()
    if name.endswith(PATHWAYS):
        return _load_pathways(load_brain(name.removesuffix(PATHWAYS), waiting), waiting)
    if name == standin.NAME:
        graph = _built(_path(name), lambda: standin.generate(waiting), waiting)
    else:
        graph = read_graph(_path(name))
    _last_loaded[:] = [graph]
    return graph


def load_same_brain(name: str, fingerprint: str, progress: Progress) -> Graph:
    """For work that is resumed, or shared with other machines."""
    graph = load_brain(name, progress)
    if graph.fingerprint != fingerprint:
        raise FruitFlyError(f"The brain {name!r} here is not the one that this run began on.")
    return graph


def _load_pathways(brain: Graph, progress: Progress) -> Graph:
    name = brain.name + PATHWAYS
    path = data_folder() / "cache" / f"{name}-{brain.fingerprint}-{code_digest(cut_pathways.__module__)}.graph"
    return _built(path, lambda: cut_pathways(brain, name), progress)


def load_rewired(graph: Graph, seed: int, progress: Progress) -> Graph:
    source = digest(graph.name, graph.notes, _identity(graph), code_digest(rewire.__module__))
    path = data_folder() / "cache" / f"rewired-{graph.fingerprint}-{seed}-{source}.graph"
    return _built(path, lambda: rewire(graph, seed, progress), progress)


def _identity(graph: Graph) -> str:
    """The fingerprint covers the wiring, and this also what the cells are called."""
    labels = graph.cells.type, graph.cells.superclass
    return digest(graph.fingerprint, *(part for each in labels for part in (each.codes, each.names)))


def _built(path: Path, build: Callable[[], Graph], progress: Progress) -> Graph:
    """One that could not be written is still made only once, for as long as anything uses it."""
    graph = _unwritten.get(path) or cached(path, read_graph, lambda: progress.abandoning(build), write_graph, progress)
    with suppress(FruitFlyError):
        return read_graph(path)  # which is aligned, and shared
    _unwritten[path] = graph
    return graph


def store_brain(graph: Graph, name: str, progress: Progress, replace: bool = False) -> Graph:
    return build_and_store(name, lambda clean: dataclasses.replace(graph, name=clean), progress, replace)


def cut_circuit(brain: Graph, size: int, name: str, progress: Progress, replace: bool = False) -> Graph:
    """Also writes the manifest of how each cell was chosen, at `manifest_path`."""
    graph = build_and_store(name, lambda clean: circuit.cut(brain, size, clean, progress), progress, replace)
    assert graph.extract
    about = {"format": MANIFEST_FORMAT, "brain": graph.summary.model_dump()}
    write_json(manifest_path(graph.name), about | graph.extract.model_dump(mode="json"))
    return graph


def manifest_path(name: str) -> Path:
    return _path(name).with_suffix(".manifest.json")


def build_and_store(name: str, build: Callable[[str], Graph], progress: Progress, replace: bool) -> Graph:
    """`build` gets the name as it will be stored. If it fails, a brain of that name stays as it was."""
    name = clean_name(name)
    if name in (standin.NAME, circuit80.NAME):
        raise FruitFlyError(f"The name {name!r} belongs to a built-in brain. Choose another.")
    with exclusive(_path(name), progress):
        graph = progress.abandoning(lambda: build(name))
        if name == MALECNS and (graph.source != "official" or graph.extract):
            raise FruitFlyError(
                f"Only the official files may be called {name!r}, and these differ. Choose another name."
            )
        taken = _path(name).exists() and name != MALECNS and not replace
        if taken and _identity(read_graph(_path(name))) != _identity(graph):
            raise FruitFlyError(f"Another brain is called {name!r} already. Choose another name, or pass --replace.")
        write_graph(graph, _path(name))
    return read_graph(_path(name))


def name_for(graph: Graph, wanted: str) -> str:
    """That name, or the same with a number if it belongs to another brain. A damaged file has no claim to it."""

    def is_free(name: str) -> bool:
        with suppress(FruitFlyError):
            return _identity(read_graph(_path(name))) == _identity(graph)
        return True

    names = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(filter(is_free, names))
