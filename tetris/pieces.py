"""The seven pieces, and the order in which they come."""

import random
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fruitfly.tetris.board import HEIGHT, STRIDE

Dealer = Literal["bag", "uniform"]

_DRAWINGS = {
    "I": ".... #### .... ....",
    "O": "## ##",
    "T": ".#. ### ...",
    "S": ".## ##. ...",
    "Z": "##. .## ...",
    "J": "#.. ### ...",
    "L": "..# ### ...",
}
KINDS = tuple(_DRAWINGS)


class Shape(NamedTuple):
    """One rotation of a piece. Its origin is the lower left corner of its bounding box."""

    offsets: tuple[int, ...]  # of its cells from the origin, in bits
    mask: int
    corner: int  # of the origin within the square in which the piece turns, in bits


def _rotations(drawing: str) -> tuple[Shape, ...]:
    rows = drawing.split()[::-1]
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    shapes: dict[int, Shape] = {}
    for _ in range(4):
        corner = min(y for _, y in cells) * STRIDE + min(x for x, _ in cells)
        offsets = tuple(y * STRIDE + x - corner for x, y in cells)
        mask = sum(1 << offset for offset in offsets)
        shapes.setdefault(mask, Shape(offsets, mask, corner))
        cells = [(y, len(rows) - 1 - x) for x, y in cells]
    return tuple(shapes.values())


SHAPES = {kind: _rotations(drawing) for kind, drawing in _DRAWINGS.items()}
"""The distinct rotations of each piece, clockwise."""


def spawn_origin(kind: str, rows: int = HEIGHT) -> int:
    return 1 << (rows - (1 if kind == "I" else 2)) * STRIDE + (4 if kind == "O" else 3)


def deal(seed: int, dealer: Dealer) -> Iterator[str]:
    draw = random.Random(seed).random  # the one method whose sequence Python promises to keep
    while True:
        if dealer == "bag":
            yield from sorted(KINDS, key=lambda _: draw())
        else:
            yield KINDS[int(draw() * len(KINDS))]
