"""The board measures of the Tetris literature."""

from fruitfly.tetris.board import COLUMN, FIELD, HEIGHT, ROW, STRIDE, WIDTH, repeated

_RIGHT_WALL = COLUMN << WIDTH
_BOUNDARIES = repeated(ROW << 1 | 1)


def landing_height(placement: int) -> float:
    """Midway between the piece's lowest and highest row."""
    return (((placement & -placement).bit_length() - 1) // STRIDE + (placement.bit_length() - 1) // STRIDE) / 2


def row_transitions(board: int) -> int:
    """Changes between filled and empty along the rows. The walls count as filled."""
    return (((board | _RIGHT_WALL) ^ (board << 1 | COLUMN)) & _BOUNDARIES).bit_count()


def column_transitions(board: int) -> int:
    """The same up the columns. The floor counts as filled."""
    return ((board ^ (board << STRIDE | ROW)) & FIELD).bit_count()


def skyline(board: int) -> int:
    """The board with every hole filled in."""
    for power in range(HEIGHT.bit_length()):
        board |= board >> (STRIDE << power)
    return board


def holes(board: int) -> int:
    return (skyline(board) ^ board).bit_count()


def wells(board: int) -> int:
    """Empty cells between two filled ones; a well n deep counts 1 + 2 + ... + n."""
    cells = ~board & (board << 1 | COLUMN) & (board | _RIGHT_WALL) >> 1 & FIELD
    total = 0
    while cells:
        total += cells.bit_count()
        cells &= cells >> STRIDE
    return total
