"""A graph on disk: one file, replaced atomically and checked whole when it is read.

It holds a line of JSON, then the arrays that the JSON lists, each starting on a cache line, then a CRC-32 of all that.
It is read into memory, not mapped, so that it can be replaced while in use, on Windows too.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import orjson

from fruitfly.arrays import ALIGNMENT, aligned
from fruitfly.connectome.assembly import is_consistent
from fruitfly.connectome.cells import INHIBITORY, Cells, Labels
from fruitfly.connectome.extract import Extract
from fruitfly.connectome.graph import Graph, Source
from fruitfly.connectome.kinds import BrainKind, kind_of
from fruitfly.connectome.sources import vocabulary
from fruitfly.errors import FruitFlyError
from fruitfly.storage import replacing, to_json

FORMAT = 3
_CHECKSUM_BYTES = 4
_in_memory: WeakValueDictionary[tuple[object, ...], Graph] = WeakValueDictionary()


def write_graph(graph: Graph, path: Path) -> None:
    parts = {field.name: getattr(graph, field.name) for field in fields(graph)} | vars(graph.cells)
    labels = {key: value for key, value in parts.items() if isinstance(value, Labels)}
    arrays = {key: value for key, value in parts.items() if isinstance(value, np.ndarray)}
    arrays |= {key: value.codes for key, value in labels.items()}
    header = {
        "format": FORMAT,
        "kind": kind_of(graph),
        "text": {key: value for key, value in parts.items() if isinstance(value, str)},
        "notes": graph.notes,
        "files": graph.files,
        "extract": graph.extract and graph.extract.model_dump(mode="json"),
        "names": {key: value.names for key, value in labels.items()},
        "arrays": {key: (value.dtype.str, value.shape) for key, value in arrays.items()},
    }
    with replacing(path) as file:
        checksum = 0
        for content in (to_json(header, orjson.OPT_APPEND_NEWLINE), *arrays.values()):
            for piece in (bytes(-file.tell() % ALIGNMENT), np.ascontiguousarray(content).tobytes()):
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
        file.write(checksum.to_bytes(_CHECKSUM_BYTES, "little"))


class Heading(NamedTuple):
    """What the header alone tells of a brain."""

    kind: BrainKind | None
    source: Source
    is_extract: bool


def read_heading(path: Path) -> Heading:
    with _explained(path):
        return _heading(_file_key(path))


def _file_key(path: Path) -> tuple[Path, int, int, int, int]:
    """It changes when the file does."""
    status = path.stat()
    return path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(256)  # the default brain is asked for with every frame, and a header holds every name
def _heading(key: tuple[Path, int, int, int, int]) -> Heading:
    with key[0].open("rb") as file:
        header = orjson.loads(file.readline())
    kind = header.get("kind", BrainKind.whole)
    return Heading(kind and BrainKind(kind), header["text"]["source"], bool(header.get("extract")))


def read_graph(path: Path) -> Graph:
    """All who read an unchanged file share one copy."""
    with _explained(path), path.open("rb") as file:
        key = _file_key(path)
        if graph := _in_memory.get(key):
            return graph
        header, offset = orjson.loads(file.readline()), file.tell()
        file.seek(0)
        content = aligned((os.fstat(file.fileno()).st_size,), np.uint8)
        file.readinto(content.data)
        _in_memory[key] = graph = _checked(header, content, offset)
        return graph


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
        advice = "Fetch that brain again, or import it with --replace."
        raise FruitFlyError(f"{path} cannot be read ({error}). {advice}") from error


def _checked(header: dict[str, Any], content: np.ndarray, offset: int) -> Graph:
    if header["format"] == 1:
        return _from_format_1(header, _parts(header, content, offset))
    if header["format"] not in (2, FORMAT):  # 2 differs only in what it lacks: some names, columns, credit and files
        raise ValueError(f"it has format {header['format']}, and this release reads up to {FORMAT}")
    body, checksum = np.split(content, [-_CHECKSUM_BYTES])
    if zlib.crc32(body.data) != int.from_bytes(checksum.tobytes(), "little"):
        raise ValueError("it is damaged: its checksum is wrong")
    extract = Extract.model_validate(header["extract"]) if header["extract"] else None
    about = {"extract": extract, "notes": tuple(header["notes"]), "files": header.get("files", {})}
    return _graph(header, _parts(header, content, offset) | about)


def _parts(header: dict[str, Any], content: np.ndarray, offset: int) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for key, (dtype, shape) in header["arrays"].items():
        offset += -offset % ALIGNMENT
        parts[key] = np.frombuffer(content, dtype, int(np.prod(shape)), offset).reshape(shape)
        offset += parts[key].nbytes
    return parts | {key: Labels(parts[key], names) for key, names in header["names"].items()}


def _graph(header: dict[str, Any], parts: dict[str, Any]) -> Graph:
    cells = Cells(**{field.name: parts.pop(field.name) for field in fields(Cells) if field.name in parts})
    return Graph(cells=cells, **header["text"], **parts)


def _from_format_1(header: dict[str, Any], parts: dict[str, Any]) -> Graph:
    """It has no checksum, no instances or FlyWire types, and does not say which positions are somata."""
    blank, placed = Labels.blank(len(parts["body"])), ~np.isnan(parts["position"][:, 0])
    graph = _graph(header, parts | {"has_soma": placed, "instance": blank, "flywire_type": blank})
    if not is_consistent(graph):
        raise ValueError("it is damaged: its arrays do not match its fingerprint or each other")
    names = graph.cells.transmitter.names
    meant = vocabulary.translate(names, vocabulary.TRANSMITTERS).values
    if wrong := [name for name, word in zip(names, meant, strict=True) if word in INHIBITORY and name != word]:
        return replace(graph, notes=(f"Its {' and '.join(wrong)} cells wrongly excite. Import it again to mend that.",))
    return graph
