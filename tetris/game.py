"""One game, deterministic from its seed."""

from fruitfly.tetris.board import FIELD, HEIGHT, coordinates, full_rows, grid, without_rows
from fruitfly.tetris.moves import Key, Moves, Pose, field
from fruitfly.tetris.pieces import KINDS, Dealer, deal

POINTS = (0, 1, 3, 5, 8)


class Game:
    _pose: Pose

    def __init__(
        self, seed: int = 0, dealer: Dealer = "bag", max_pieces: int | None = None, rows: int = HEIGHT
    ) -> None:
        self.seed, self.max_pieces, self.rows = seed, max_pieces, rows
        self.board = self.pieces = self.lines = self.score = 0
        self.topped_out = False
        self._by_kind = dict.fromkeys(KINDS, 0)
        self._coming = deal(seed, dealer)
        self.next_kind = next(self._coming)
        self._spawn()

    @property
    def capped(self) -> bool:
        """Stopped by the piece limit, which is no loss."""
        return not self.topped_out and self.pieces == self.max_pieces

    @property
    def over(self) -> bool:
        return self.topped_out or self.capped

    @property
    def falling(self) -> int:
        return 0 if self.over else self._moves.cells(self._pose)

    @property
    def landing(self) -> int:
        """Where a hard drop would put the piece."""
        return 0 if self.over else self._moves.landing(self._pose)

    def colours(self) -> list[list[int]]:
        """The stack, top row first: 0 for empty, else 1 + the index in KINDS of the piece that filled the cell."""
        rows = grid(0)
        for number, mask in enumerate(self._by_kind.values(), start=1):
            for x, y in coordinates(mask & FIELD):
                rows[-1 - y][x] = number
        return rows[-self.rows :]

    def placements(self) -> list[int]:
        return self._moves.placements(self._pose)

    def press(self, key: Key) -> None:
        if not self.over:
            self._pose = self._moves.after(self._pose, key)
            if key is Key.hard_drop:
                self.place(self.falling)

    def fall(self) -> None:
        """Gravity: the piece sinks one row, or locks if it cannot."""
        self.press(Key.hard_drop if self.falling == self.landing else Key.soft_drop)

    def place(self, placement: int) -> None:
        """Lock the piece on one of `placements()`, as pressing the keys that lead there would."""
        cleared = full_rows(self.board | placement)
        self._by_kind[self.kind] |= placement
        self._by_kind = {kind: without_rows(mask, cleared) for kind, mask in self._by_kind.items()}
        self.board = without_rows(self.board | placement, cleared)
        self.pieces += 1
        self.lines += len(cleared)
        self.score += POINTS[len(cleared)]
        self._spawn()

    def _spawn(self) -> None:
        self.kind, self.next_kind = self.next_kind, next(self._coming)
        self._moves = Moves(self.board, self.kind, self.rows)
        self._pose = self._moves.spawn
        blocked = not self._moves.fits(self._pose) and self.pieces != self.max_pieces
        self.topped_out = bool(self.board & ~field(self.rows)) or blocked
