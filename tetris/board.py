"""A board is one integer: the cell in column x of row y (0 is the bottom) is bit y·STRIDE + x.

The unused bits between two rows act as both walls.
"""

from collections.abc import Iterator

WIDTH, HEIGHT, STRIDE = 10, 20, 16
HEADROOM = 3  # rows above the board, into which a piece may poke while it turns
ROW = (1 << WIDTH) - 1


def repeated(row: int, rows: int = HEIGHT) -> int:
    return sum(row << y * STRIDE for y in range(rows))


FIELD = repeated(ROW)
COLUMN = repeated(1)


def bits(mask: int) -> Iterator[int]:
    """Each set bit, as a mask of its own, lowest first."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def coordinates(mask: int) -> list[tuple[int, int]]:
    """The (x, y) of each filled cell."""
    return [divmod(bit.bit_length() - 1, STRIDE)[::-1] for bit in bits(mask)]


def grid(mask: int) -> list[list[int]]:
    """Twenty rows of ten 0s and 1s, top row first."""
    return [[mask >> y * STRIDE + x & 1 for x in range(WIDTH)] for y in reversed(range(HEIGHT))]


def heights(board: int) -> list[int]:
    return [-(-(board >> x & COLUMN).bit_length() // STRIDE) for x in range(WIDTH)]


def full_rows(board: int) -> list[int]:
    """Highest first."""
    return [y for _, y in reversed(coordinates((board + COLUMN) >> WIDTH & COLUMN))]


def without_rows(mask: int, rows: list[int]) -> int:
    """`rows` must come highest first."""
    for y in rows:
        mask = mask >> (y + 1) * STRIDE << y * STRIDE | mask & (1 << y * STRIDE) - 1
    return mask
