"""What a circuit knows beyond its graph: where it was cut from, and each cell's role."""

from typing import Literal

from fruitfly.records import BodyId, Record

INPUT_TYPES = ("LC4", "LC11", "LC9", "LC15", "LC16", "LC17", "LC21", "LPLC2")

Role = Literal["input", "bridge", "output"]
Rule = Literal["strongest", "pathways", "chosen"]
"""How the cells were chosen: as for circuit80 (see `circuit`), along named pathways (see `pathways`), or by a user."""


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
    rule: Rule = "strongest"
    input_types: tuple[str, ...] = ()  # by that rule INPUT_TYPES, with a substitute for any that the parent lacks
    cells: tuple[Member, ...] = ()  # a user's choice has no roles

    def bodies(self, role: Role) -> list[int]:
        return sorted(member.body for member in self.cells if member.role == role)
