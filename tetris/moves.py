"""Where keys can take a piece. A set of positions of one rotation is a mask of origins."""

from collections import deque
from enum import StrEnum
from typing import NamedTuple

from fruitfly.tetris.board import FIELD, HEIGHT, ROW, STRIDE, bits, repeated
from fruitfly.tetris.pieces import SHAPES

_AIR = repeated(ROW, HEIGHT + 3)  # a piece may poke above the board while it turns
_KICKS = (0, -1, 1, -2, 2)


class Key(StrEnum):
    left = "left"
    right = "right"
    rotate = "rotate"
    soft_drop = "soft_drop"
    hard_drop = "hard_drop"


class Pose(NamedTuple):
    rotation: int
    origin: int  # a mask with one bit


def _shifted(mask: int, by: int) -> int:
    return mask << by if by >= 0 else mask >> -by


class Moves:
    """The movement of one kind of piece on one board."""

    def __init__(self, board: int, kind: str) -> None:
        self._shapes = SHAPES[kind]
        free = _AIR & ~board
        self._fits = [free >> a & free >> b & free >> c & free >> d & _AIR for (a, b, c, d), _, _ in self._shapes]

    def fits(self, pose: Pose) -> bool:
        return bool(self._fits[pose.rotation] & pose.origin)

    def cells(self, pose: Pose) -> int:
        return self._shapes[pose.rotation].mask * pose.origin

    def after(self, pose: Pose, key: Key) -> Pose:
        """A blocked key leaves the pose as it is."""
        rotation, origin = self._move(*pose, key)
        return Pose(rotation, origin) if origin else pose

    def placements(self, start: Pose) -> list[int]:
        """The cells of every place on the board where the piece can come to rest, tucks and slides included."""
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
        return [cells for cells in resting if not cells & ~FIELD]

    def path(self, start: Pose, cells: int) -> list[Key]:
        """The fewest keys that lock the piece on `cells`, found breadth first."""
        paths: dict[Pose, list[Key]] = {start: []}
        queue = deque([start])
        while queue:
            pose = queue.popleft()
            if self.cells(self.after(pose, Key.hard_drop)) == cells:
                return [*paths[pose], Key.hard_drop]
            for key in (Key.rotate, Key.left, Key.right, Key.soft_drop):
                if (following := self.after(pose, key)) not in paths:
                    paths[following] = [*paths[pose], key]
                    queue.append(following)
        raise ValueError("The piece cannot reach that place.")

    def _move(self, rotation: int, origins: int, key: Key) -> tuple[int, int]:
        """Moves many origins at once and drops those that are blocked. A hard drop takes only one."""
        fits = self._fits[rotation]
        if key is Key.hard_drop:
            while origins >> STRIDE & fits:
                origins >>= STRIDE
            return rotation, origins
        if key is not Key.rotate:
            return rotation, _shifted(origins, 1 if key is Key.right else -1 if key is Key.left else -STRIDE) & fits
        turned, moved = (rotation + 1) % len(self._shapes), 0
        for kick in _KICKS:
            by = self._shapes[turned].corner - self._shapes[rotation].corner + kick
            landed = _shifted(origins, by) & self._fits[turned]
            moved |= landed
            origins &= ~_shifted(landed, -by)
        return turned, moved
