"""The whole wire protocol: what clients may send, and how a frame and the graph travel to them."""

import base64
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from fruitfly.connectome.anatomy import drawn_positions
from fruitfly.connectome.cells import LAYERS, LEFT
from fruitfly.connectome.graph import MAX_CELLS, Graph
from fruitfly.lab.experiment import Cap, Episodes, Seed, Trainings
from fruitfly.lines.base import Activity
from fruitfly.lines.seeds import MAX_TRAINING_SEED
from fruitfly.storage import to_json
from fruitfly.tetris.moves import Key
from fruitfly.tetris.pieces import Dealer

MAX_STEP, MAX_OPERATIONS, MAX_NAME, MAX_CLIENTS, MAX_MESSAGE_BYTES = 10_000, 64, 100, 64, 4_096
NOWHERE = -32_768


def _tidy(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _side(value: Any) -> Any:
    return {"left": "L", "l": "L", "right": "R", "r": "R"}.get(_tidy(value), value) if isinstance(value, str) else value


Tidied = BeforeValidator(_tidy)
Name = Annotated[str, Field(max_length=MAX_NAME)]
Cell = Annotated[int, Field(ge=0, lt=MAX_CELLS, strict=True)]
Flag = Annotated[bool, Field(strict=True)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Control(Message):
    """Whatever is left out stays as it is. `tonic`, `gain` and `noise_hz` belong to the line `pure`."""

    brain: Name | None = None
    line: Name | None = None
    paused: Flag | None = None
    vision: Flag | None = None
    silenced: Flag | None = None
    speed: Annotated[Annotated[float, Field(ge=0.01, le=1_000, strict=True)] | Literal["max"] | None, Tidied] = None
    seed: Seed | None = None
    tonic: Annotated[float, Field(ge=0, le=0.4)] | None = None
    gain: Annotated[float, Field(ge=0, le=10)] | None = None
    noise_hz: Annotated[float, Field(ge=0, le=25)] | None = None


class Step(Message):
    ticks: Annotated[int, Field(ge=1, le=MAX_STEP, strict=True)] = 1


class Operation(Message):
    """Acts on the cells that meet every condition given: with none, on the whole brain, or on both eyes."""

    action: Annotated[Literal["silence", "stimulate", "cover"], Tidied]
    name: Name | None = None
    side: Annotated[Literal["L", "R"] | None, BeforeValidator(_side)] = None
    cell: Cell | None = None
    current: Annotated[float, Field(ge=-10, le=10)] = 1.0


class Press(Message):
    key: Annotated[Key, Tidied]


class FromSocket(Message):
    """`watch` asks for one cell's voltage, and null ends that."""

    key: Key | None = None
    watch: Cell | None = None


class Games(Message):
    episodes: Episodes = 4
    max_pieces: Cap = 100
    seed: Seed = 0
    pieces: Annotated[Dealer, Tidied] = "bag"


class Controls(Games):
    lines: Annotated[list[Name], Field(max_length=16)] = ["glance"]
    controls: Annotated[list[Name], Field(max_length=16)] = ["all"]
    training_seeds: Trainings = 1


class Learning(Message):
    action: Annotated[Literal["start", "stop", "save", "new", "load"], Tidied]
    name: Name | None = None
    seed: Annotated[int, Field(ge=0, le=MAX_TRAINING_SEED)] | None = None


def describe_errors(errors: Sequence[Mapping[str, Any]]) -> str:
    """What pydantic found wrong, in a line."""
    places = [[part for part in error["loc"] if part not in ("body", "query", "path")] for error in errors]
    found = (
        f"{place[0] if place and isinstance(place[0], str) else 'body'}: {e['msg']}"
        for place, e in zip(places, errors, strict=True)
    )
    return "; ".join(found).encode(errors="replace").decode()


class EyeColumns(NamedTuple):
    """Photoreceptors in one column see the same, so a frame carries one brightness a column."""

    points: np.ndarray  # x, y, and 1 for the left eye
    of_receptor: np.ndarray
    receptors: np.ndarray  # in each column


@lru_cache(1)
def eye_columns(graph: Graph) -> EyeColumns:
    where = np.column_stack([graph.eye_xy, graph.cells.side[graph.photoreceptors] == LEFT])
    return EyeColumns(*np.unique(where, axis=0, return_inverse=True, return_counts=True))


@dataclass(frozen=True)
class Frame:
    state: dict[str, Any]
    graph: Graph | None = None
    activity: Activity | None = None

    @cached_property
    def encoded(self) -> bytes:
        """A little-endian uint32 n, then n bytes of JSON state. While a brain runs: a byte of brightness for each
        eye column, then a bit for each cell (lowest bit first) that is set if it fired in the tick shown."""
        state = to_json(self.state)
        parts = [struct.pack("<I", len(state)), state]
        if self.graph and self.activity:
            columns, spikes = eye_columns(self.graph), np.zeros(self.graph.size, bool)
            light = np.bincount(columns.of_receptor, self.activity.light) / columns.receptors
            spikes[self.activity.fired] = True
            parts += [
                (light.clip(0, 1) * 255).astype(np.uint8).tobytes(),
                np.packbits(spikes, bitorder="little").tobytes(),
            ]
        return b"".join(parts)


@lru_cache(1)
def encode_graph(graph: Graph) -> bytes:
    """Positions are little-endian int16 triples about the centre, the longest half-axis 32,000; NOWHERE marks none."""
    positions = drawn_positions(graph)
    known = ~np.isnan(positions).any(axis=1)
    packed = np.full(positions.shape, NOWHERE, "<i2")
    if known.any():
        low, high = np.percentile(positions[known][::7], [0, 100], axis=0)
        packed[known] = ((positions[known] - (low + high) / 2) * (64_000 / max((high - low).max(), 1))).clip(
            -32_767, 32_767
        )
    return to_json(
        {
            "brain": graph.summary,
            "layers": LAYERS,
            "drawn": int(known.sum()),
            "positions": base64.b64encode(packed.tobytes()).decode(),
            "layer": base64.b64encode(graph.cells.layer.tobytes()).decode(),
            "eye_columns": eye_columns(graph).points.round(2),
        }
    )
