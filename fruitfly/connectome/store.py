"""The brains in the data folder, by name."""

from collections.abc import Callable
from pathlib import Path

from fruitfly.connectome.graph import Graph
from fruitfly.connectome.graph_file import read_graph, write_graph
from fruitfly.connectome.rewire import rewire
from fruitfly.connectome.sources import official, standin
from fruitfly.connectome.sources.download import download
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from fruitfly.storage import clean_name, data_folder, exclusive

MEASURED = "malecns"


def _path(name: str) -> Path:
    return data_folder() / "brains" / f"{clean_name(name)}.graph"


def brain_names() -> list[str]:
    return sorted({standin.NAME, *(path.stem for path in (data_folder() / "brains").glob("*.graph"))})


def resolve_brain(name: str | None) -> str:
    """The name of a brain that exists. None means the measured one once it is built, else the stand-in."""
    known = brain_names()
    if name is None:
        return MEASURED if MEASURED in known else standin.NAME
    if (name := clean_name(name)) not in known:
        hint = "Run `fruitfly fetch` to download it." if name == MEASURED else f"The brains here: {', '.join(known)}."
        raise FruitFlyError(f"There is no brain called {name!r}. {hint}")
    return name


def load_brain(name: str | None = None, progress: Progress | None = None) -> Graph:
    """The stand-in is generated on first use."""
    name, waiting = resolve_brain(name), progress or Progress()
    if name == standin.NAME:
        return _built(_path(name), lambda: standin.generate(waiting), waiting)
    return read_graph(_path(name))


def load_rewired(graph: Graph, seed: int, progress: Progress) -> Graph:
    path = data_folder() / "cache" / f"rewired-{graph.fingerprint}-{seed}.graph"
    return _built(path, lambda: rewire(graph, seed, progress), progress)


def _built(path: Path, build: Callable[[], Graph], progress: Progress) -> Graph:
    """For graphs that can be made again if their file is missing or damaged."""
    with exclusive(path, progress):
        try:
            return read_graph(path)
        except FruitFlyError:
            write_graph(build(), path)
            return read_graph(path)


def import_brain(folder: Path, name: str, progress: Progress, replace: bool = False) -> Graph:
    # Imported here, because Arrow costs start-up time and memory that serving need not pay.
    from fruitfly.connectome.sources.release import read_release

    name = clean_name(name)
    if name == standin.NAME:
        raise FruitFlyError(f"The name {name!r} belongs to the generated brain. Choose another.")
    with exclusive(_path(name), progress):
        graph = read_release(folder, name, progress)
        if name == MEASURED and not graph.measured:
            raise FruitFlyError(
                f"Only the official files may be called {name!r}, and these differ. Choose another name."
            )
        taken = _path(name).exists() and name != MEASURED and not replace
        if taken and read_graph(_path(name)).fingerprint != graph.fingerprint:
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
    counts = graph.summary | graph.summary["layers"]
    return [(what, counts[what], published) for what, published in official.PUBLISHED.items()]
