"""The brains in the data folder, by name."""

import dataclasses
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from fruitfly.code_digest import code_digest
from fruitfly.connectome import circuit
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.graph_file import read_graph, read_kind, write_graph
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.pathways import cut_pathways
from fruitfly.connectome.rewire import rewire
from fruitfly.connectome.sources import circuit80, official, standin
from fruitfly.connectome.sources.download import download
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.storage import cached, clean_name, data_folder, digest, exclusive, write_json

MEASURED = "malecns"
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


def resolve_brain(name: str | None) -> str:
    """The name of a brain that exists. None means the measured one once it is built, else the stand-in."""
    known = brain_names()
    if name is None:
        return MEASURED if MEASURED in known else standin.NAME
    if (name := name.strip().lower()).endswith(PATHWAYS):
        return brain_for(f"The ending {PATHWAYS}", BrainKind.whole, name.removesuffix(PATHWAYS)) + PATHWAYS
    if (name := clean_name(name)) not in known:
        hint = "Run `fruitfly fetch` to download it." if name == MEASURED else f"The brains here: {', '.join(known)}."
        raise FruitFlyError(f"There is no brain called {name!r}. {hint}")
    return name


def brain_kind(name: str) -> BrainKind | None:
    if name == standin.NAME:
        return BrainKind.whole
    if name.endswith(PATHWAYS):
        return BrainKind.pathways
    return BrainKind.circuit if _is_bundled(name) else read_kind(_path(name))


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


def import_brain(folder: Path, name: str, progress: Progress, replace: bool = False) -> Graph:
    # Imported here, because Arrow costs start-up time and memory that serving need not pay.
    from fruitfly.connectome.sources.release import read_release

    return _stored(name, lambda clean: read_release(folder, clean, progress), progress, replace)


def import_tables(
    cells: Sequence[object], edges: object, name: str, progress: Progress, replace: bool = False
) -> tuple[Graph, list[str]]:
    """Each table is a path or a data frame. Also returns what was understood."""
    from fruitfly.connectome.sources.user_tables.build import read_tables

    understood: list[str] = []

    def build(clean: str) -> Graph:
        graph, understood[:] = read_tables(cells, edges, clean, progress)
        return graph

    return _stored(name, build, progress, replace), understood


def store_brain(graph: Graph, name: str, progress: Progress, replace: bool = False) -> Graph:
    return _stored(name, lambda clean: dataclasses.replace(graph, name=clean), progress, replace)


def cut_circuit(brain: Graph, size: int, name: str, progress: Progress, replace: bool = False) -> Graph:
    """Also writes the manifest of how each cell was chosen, at `manifest_path`."""
    graph = _stored(name, lambda clean: circuit.cut(brain, size, clean, progress), progress, replace)
    assert graph.extract
    about = {"format": MANIFEST_FORMAT, "brain": graph.summary.model_dump()}
    write_json(manifest_path(graph.name), about | graph.extract.model_dump(mode="json"))
    return graph


def manifest_path(name: str) -> Path:
    return _path(name).with_suffix(".manifest.json")


def _stored(name: str, build: Callable[[str], Graph], progress: Progress, replace: bool) -> Graph:
    name = clean_name(name)
    if name in (standin.NAME, circuit80.NAME):
        raise FruitFlyError(f"The name {name!r} belongs to a built-in brain. Choose another.")
    with exclusive(_path(name), progress):
        graph = progress.abandoning(lambda: build(name))
        if name == MEASURED and (graph.source != "official" or graph.extract):
            raise FruitFlyError(
                f"Only the official files may be called {name!r}, and these differ. Choose another name."
            )
        taken = _path(name).exists() and name != MEASURED and not replace
        if taken and _identity(read_graph(_path(name))) != _identity(graph):
            raise FruitFlyError(f"Another brain is called {name!r} already. Choose another name, or pass --replace.")
        write_graph(graph, _path(name))
    return read_graph(_path(name))


def fetch_brain(progress: Progress) -> Graph:
    """The only code that reaches the internet."""
    folder = data_folder() / "downloads"
    download(official.FILES, folder, progress)
    return import_brain(folder, MEASURED, progress)


def beside_published(graph: Graph) -> list[tuple[str, int, int]]:
    """Rows of what, our count, the published count."""
    counts = graph.summary.model_dump() | graph.summary.layers
    return [(what, counts[what], published) for what, published in official.PUBLISHED.items()]
