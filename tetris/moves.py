"""Where keys can take a piece. A set of positions of one rotation is a mask of origins."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from fruitfly.tetris.board import HEADROOM, HEIGHT, ROW, STRIDE, bits, repeated
from fruitfly.tetris.pieces import SHAPES, spawn_origin

_KICKS = (0, -1, 1, -2, 2)


class Key(StrEnum):
    left = "left"
    right = "right"
    rotate = "rotate"
    soft_drop = "soft_drop"
    hard_drop = "hard_drop"


_SHIFTS = {Key.soft_drop: -STRIDE, Key.left: -1, Key.right: 1}


class Pose(NamedTuple):
    rotation: int
    origin: int  # a mask with one bit


def _shifted(mask: int, by: int) -> int:
    return mask << by if by >= 0 else mask >> -by


@cache
def field(rows: int) -> int:
    return repeated(ROW, rows)


class Moves:
    """The movement of one kind of piece on one board."""

    def __init__(self, board: int, kind: str, rows: int = HEIGHT) -> None:
        self.spawn = Pose(0, spawn_origin(kind, rows))
        self._shapes, self._field, air = SHAPES[kind], field(rows), field(rows + HEADROOM)
        free = air & ~board
        self._fits = [free >> a & free >> b & free >> c & free >> d & air for (a, b, c, d), _, _ in self._shapes]

    def fits(self, pose: Pose) -> bool:
        return bool(self._fits[pose.rotation] & pose.origin)

    def cells(self, pose: Pose) -> int:
        return self._shapes[pose.rotation].mask * pose.origin

    def after(self, pose: Pose, key: Key) -> Pose:
        """A blocked key leaves the pose as it is."""
        rotation, origin = self._move(*pose, key)
        return Pose(rotation, origin) if origin else pose

    def landing(self, pose: Pose) -> int:
        """The cells on which a hard drop would put it."""
        return self.cells(self.after(pose, Key.hard_drop))

    def placements(self, start: Pose) -> list[int]:
        """The cells of every place on the board where the piece can come to rest, tucks and slides included.

        If there is none, the one place where it would land and lose the game.
        """
        reached = [0] * len(self._shapes)
        pending = [tuple(start)]
        while pending:
            rotation, origins = pending.pop()
            if fresh := origins & ~reached[rotation]:
                fits, before = self._fits[rotation], 0
                while fresh != before:
                    before, fresh = fresh, fresh | (fresh << 1 | fresh >> 1 | fresh >> STRIDE) & fits
                reached[rotation] |= fresh
                pending.append(self._move(rotation, fresh, Key.rotate))
        resting = (
            shape.mask * origin
            for shape, fits, origins in zip(self._shapes, self._fits, reached, strict=True)
            for origin in bits(origins & ~(fits << STRIDE))
        )
        return [cells for cells in resting if not cells & ~self._field] or [self.landing(start)]

    def path(self, start: Pose, cells: int) -> list[Key]:
        """The fewest keys that lock the piece on `cells`, found breadth first."""
        rotation, goals = self._above(cells)
        reached = [start.origin * (turn == start.rotation) for turn in range(len(self._shapes))]
        history = []  # what had been reached before each key
        while not reached[rotation] & goals:
            history.append(reached)
            reached = self._one_key_further(reached)
            if reached == history[-1]:
                raise ValueError("The piece cannot reach that place.")
        pose, keys = Pose(rotation, next(bits(reached[rotation] & goals))), [Key.hard_drop]
        for earlier in reversed(history):
            pose, key = self._step_back(pose, earlier)
            keys.append(key)
        return keys[::-1]

    def _above(self, cells: int) -> tuple[int, int]:
        """The rotation of a piece that rests on these cells, and the origins from which it drops there."""
        for rotation, shape in enumerate(self._shapes):
            origin, origins = (cells & -cells) // (shape.mask & -shape.mask), 0
            if shape.mask * origin == cells:
                while origin & self._fits[rotation]:
                    origins, origin = origins | origin, origin << STRIDE
                return rotation, origins
        raise ValueError("Those cells are not this piece.")

    def _one_key_further(self, reached: list[int]) -> list[int]:
        further = [
            origins | (origins << 1 | origins >> 1 | origins >> STRIDE) & fits
            for origins, fits in zip(reached, self._fits, strict=True)
        ]
        for rotation, origins in enumerate(reached):
            if origins:
                turned, moved = self._move(rotation, origins, Key.rotate)
                further[turned] |= moved
        return further

    def _step_back(self, pose: Pose, earlier: list[int]) -> tuple[Pose, Key]:
        """Turning is tried last here, so that it comes first in a path."""
        for key, shift in _SHIFTS.items():
            if origin := _shifted(pose.origin, -shift) & earlier[pose.rotation]:
                return Pose(pose.rotation, origin), key
        unturned = (pose.rotation - 1) % len(self._shapes)
        before = (Pose(unturned, origin) for origin in bits(earlier[unturned]))
        return next(other for other in before if self.after(other, Key.rotate) == pose), Key.rotate

    def _move(self, rotation: int, origins: int, key: Key) -> tuple[int, int]:
        """Moves many origins at once and drops those that are blocked. A hard drop takes only one."""
        fits = self._fits[rotation]
        if key is Key.hard_drop:
            while origins >> STRIDE & fits:
                origins >>= STRIDE
            return rotation, origins
        if key is not Key.rotate:
            return rotation, _shifted(origins, _SHIFTS[key]) & fits
        turned, moved = (rotation + 1) % len(self._shapes), 0
        for kick in _KICKS:
            by = self._shapes[turned].corner - self._shapes[rotation].corner + kick
            landed = _shifted(origins, by) & self._fits[turned]
            moved |= landed
            origins &= ~_shifted(landed, -by)
        return turned, moved
