"""What the fly is shown. Pictures have row 0 at the bottom."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from fruitfly.tetris.board import HEADROOM, HEIGHT, STRIDE, WIDTH, coordinates, heights
from fruitfly.tetris.features import landing_height

WINDOW = 6
VIEW_SHAPE = (WINDOW + 1, WINDOW)
BOARD_SHAPE = (HEIGHT, WIDTH)
STACK, PIECE = 0.5, 1.0
GAUGE_STEP = 1.5  # rows of height for each cell of the gauge
_SPLIT_GAUGE_STEP = 2.0
_BYTES = (HEIGHT + HEADROOM) * STRIDE // 8
_BELOW = 2
_MARGIN = WINDOW // 2
_FROM_MIDDLE = np.array([2, 1, 0, 0, 1, 2])  # by cell of the gauge


def planes(masks: Sequence[int], rows: int) -> np.ndarray:
    """Bitboards as 0s and 1s, shaped (masks, rows, 10)."""
    raw = b"".join([mask.to_bytes(_BYTES, "little") for mask in masks])
    unpacked = np.unpackbits(np.frombuffer(raw, np.uint8), bitorder="little")
    return unpacked.reshape(len(masks), -1, STRIDE)[:, :rows, :WIDTH]


def mask_of(plane: np.ndarray) -> int:
    """The bitboard of one of `planes`. Ten bits pack into two bytes, which is the board's stride."""
    return int.from_bytes(np.packbits(plane, axis=1, bitorder="little").tobytes(), "little")


def pixels(mask: int) -> np.ndarray:
    return planes([mask], HEIGHT)[0]


def whole_board(board: int, piece: int = 0) -> np.ndarray:
    return np.asarray(STACK * pixels(board) + PIECE * pixels(piece), np.float32)


def window_corner(place: int) -> tuple[int, int]:
    """The board's (x, y) at the lower left of the window around a place."""
    xs, ys = zip(*coordinates(place), strict=True)
    return (min(xs) + max(xs) + 1) // 2 - _MARGIN, min(ys) - _BELOW


@cache
def _framing(place: int) -> np.ndarray:
    """Where the window is, how high the piece is, and the flat index in the window of each of its cells."""
    left, bottom = window_corner(place)
    cells = [(y - bottom) * WINDOW + x - left for x, y in coordinates(place)]
    return np.array([left + _MARGIN, bottom + _BELOW, 2 * landing_height(place), *cells], np.intp)


def views(board: int, places: Sequence[int]) -> np.ndarray:
    """A window around each place, with the piece in it and no rows cleared, under a one-row gauge of its height."""
    scene = np.full((_BELOW + HEIGHT + WINDOW, WIDTH + 2 * _MARGIN), STACK, np.float32)
    scene[_BELOW:, _MARGIN:-_MARGIN] = 0
    scene[_BELOW : _BELOW + HEIGHT, _MARGIN:-_MARGIN] = whole_board(board)
    frames, span = np.array([_framing(place) for place in places]), np.arange(WINDOW)
    pictures = np.empty((len(places), *VIEW_SHAPE), np.float32)
    pictures[:, :WINDOW] = scene[frames[:, 1, None, None] + span[:, None], frames[:, 0, None, None] + span]
    np.put_along_axis(pictures.reshape(len(places), -1), frames[:, 3:], PIECE, axis=1)
    pictures[:, WINDOW] = np.clip((frames[:, 2:3] / 2 - min(heights(board))) / GAUGE_STEP - span, 0, 1)
    return pictures


def surroundings(board: int, shadows: Sequence[int]) -> np.ndarray:
    """As `views`, with the gauge split: each half fills outwards, with the height over that side's lowest column."""
    return with_split_gauge(views(board, shadows), board, shadows)


def with_split_gauge(pictures: np.ndarray, board: int, shadows: Sequence[int]) -> np.ndarray:
    """Turns those `views` into `surroundings`, in place."""
    frames, columns = np.array([_framing(shadow) for shadow in shadows]), heights(board)
    lowest_left = [HEIGHT, *accumulate(columns[:-1], min)]  # by the window's middle column
    lowest_right = [*accumulate(reversed(columns), min)][::-1]
    by_cell = np.array([lowest_left] * _MARGIN + [lowest_right] * _MARGIN).T
    pictures[:, WINDOW] = ((frames[:, 2:3] / 2 - by_cell[frames[:, 0]]) / _SPLIT_GAUGE_STEP - _FROM_MIDDLE).clip(0, 1)
    return pictures


def picture_keys(pictures: np.ndarray) -> list[bytes]:
    """Equal just for equal pictures."""
    return [picture.tobytes() for picture in np.rint(pictures * 255).astype(np.uint8)]
