"""What a circuit knows beyond its graph: where it was cut from, and each cell's role."""

from typing import Literal

from fruitfly.records import BodyId, Record

INPUT_TYPES = ("LC4", "LC11", "LC9", "LC15", "LC16", "LC17", "LC21", "LPLC2")

Role = Literal["input", "bridge", "output"]


class Member(Record):
    body: BodyId
    type: str
    role: Role
    reason: str
    synapses: int | None = None  # the count that it was ranked by


class Extract(Record):
    parent: str
    parent_fingerprint: str | None = None
    credit: str | None = None
    input_types: tuple[str, ...]  # INPUT_TYPES, with a substitute for any that the parent lacks
    cells: tuple[Member, ...]

    def bodies(self, role: Role) -> list[int]:
        return sorted(member.body for member in self.cells if member.role == role)
