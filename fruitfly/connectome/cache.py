"""A graph on disk: one Arrow file, replaced atomically and mapped into memory when read."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pyarrow as pa

from fruitfly.connectome.cells import Cells, Labels
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.storage import replacing, to_json

FORMAT = 1


def write_graph(graph: Graph, path: Path) -> None:
    """The file has one row, and in it each array as a flat list."""
    header: dict[str, Any] = {"format": FORMAT, "text": {}, "shapes": {}, "names": {}}
    columns = {}
    own = {field.name: getattr(graph, field.name) for field in fields(graph) if field.name != "cells"}
    for key, value in (own | vars(graph.cells)).items():
        if isinstance(value, str):
            header["text"][key] = value
            continue
        if isinstance(value, Labels):
            header["names"][key], value = value.names, value.codes
        header["shapes"][key] = value.shape
        columns[key] = pa.ListArray.from_arrays([0, value.size], value.ravel())
    batch = pa.record_batch(columns, metadata={"fruitfly": to_json(header)})
    with replacing(path) as file, pa.ipc.new_file(file, batch.schema) as writer:
        writer.write_batch(batch)


def read_graph(path: Path) -> Graph:
    try:
        batch = pa.ipc.open_file(pa.memory_map(str(path))).get_batch(0)
        header = orjson.loads(batch.schema.metadata[b"fruitfly"])
        if header["format"] != FORMAT:
            raise ValueError(f"it has format {header['format']}, not {FORMAT}")
        parts: dict[str, Any] = {
            key: np.asarray(batch[key].values.to_numpy()).reshape(shape) for key, shape in header["shapes"].items()
        }
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise FruitFlyError(
            f"{path} cannot be read ({error}). Fetch that brain again, or import it with --replace."
        ) from error
    parts |= {key: Labels(parts[key], names) for key, names in header["names"].items()}
    cells = Cells(**{field.name: parts.pop(field.name) for field in fields(Cells)})
    return Graph(cells=cells, **header["text"], **parts)
