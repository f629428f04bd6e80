"""A graph on disk: one file, replaced atomically and mapped into memory when read.

It holds a line of JSON, then the arrays that the JSON lists, each starting on a cache line.
"""

from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from fruitfly.connectome.cells import Cells, Labels
from fruitfly.connectome.extract import Extract
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.storage import replacing, to_json

FORMAT = 2  # format 1 lacks `extract` and `has_soma`
_ALIGNMENT = 64


def write_graph(graph: Graph, path: Path) -> None:
    parts = {field.name: getattr(graph, field.name) for field in fields(graph)} | vars(graph.cells)
    labels = {key: value for key, value in parts.items() if isinstance(value, Labels)}
    arrays = {key: value for key, value in parts.items() if isinstance(value, np.ndarray)}
    arrays |= {key: value.codes for key, value in labels.items()}
    header = {
        "format": FORMAT,
        "text": {key: value for key, value in parts.items() if isinstance(value, str)},
        "names": {key: value.names for key, value in labels.items()},
        "extract": graph.extract and graph.extract.model_dump(mode="json"),
        "arrays": {key: (value.dtype.str, value.shape) for key, value in arrays.items()},
    }
    with replacing(path) as file:
        file.write(to_json(header, orjson.OPT_APPEND_NEWLINE))
        for array in arrays.values():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.write(np.ascontiguousarray(array).data)


def read_graph(path: Path) -> Graph:
    try:
        with path.open("rb") as file:
            header, offset = orjson.loads(file.readline()), file.tell()
            mapped = np.memmap(file, mode="r")
        if header["format"] not in range(1, FORMAT + 1):
            raise ValueError(f"it has format {header['format']}, and this release reads up to {FORMAT}")
        extract = Extract.model_validate(header["extract"]) if header.get("extract") else None
        parts: dict[str, Any] = {}
        for key, (dtype, shape) in header["arrays"].items():
            offset += -offset % _ALIGNMENT
            parts[key] = np.frombuffer(mapped, dtype, int(np.prod(shape)), offset).reshape(shape)
            offset += parts[key].nbytes
    except (OSError, ValueError, KeyError, TypeError) as error:
        advice = "Fetch that brain again, or import it with --replace."
        raise FruitFlyError(f"{path} cannot be read ({error}). {advice}") from error
    parts |= {key: Labels(parts[key], names) for key, names in header["names"].items()}
    parts.setdefault("has_soma", ~np.isnan(parts["position"][:, 0]))
    cells = Cells(**{field.name: parts.pop(field.name) for field in fields(Cells)})
    return Graph(cells=cells, extract=extract, **header["text"], **parts)
