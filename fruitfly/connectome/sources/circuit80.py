"""The measured circuit that comes with FruitFly: 80 cells of MaleCNS v1.0."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from fruitfly.connectome.anatomy import MIDLINE
from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.cells import LEFT, RIGHT, Cells, Labels, layers_of
from fruitfly.connectome.extract import INPUT_TYPES, Extract, Member
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.sources import official

NAME = "circuit80"
CREDIT = f"{official.CREDIT} Cells selected by Mert Cobanov for Fly Dino (cobanov/flyjump)."
_FOLDER = Path(__file__).parent / "bundled"


@cache
def load() -> Graph:
    with (_FOLDER / "circuit80-cells.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    members = tuple(
        Member.model_validate({"body": row["bodyId"], "reason": "in the published extract"} | row) for row in rows
    )
    body = np.array([member.body for member in members])
    position = np.array([[row[axis] for axis in "xyz"] for row in rows], np.float32)
    cell_type = Labels.of([member.type for member in members])
    superclass = Labels.of([_superclass(member) for member in members])
    cells = Cells(
        body=body,
        side=np.where(position[:, 0] > MIDLINE, LEFT, RIGHT).astype(np.uint8),  # the extract gives no side
        layer=layers_of(superclass, cell_type),
        position=position,
        type=cell_type,
        superclass=superclass,
        cell_class=Labels.blank(len(rows)),
        transmitter=Labels.of([row["consensus_nt"] for row in rows]),
        instance=Labels.blank(len(rows)),
        flywire_type=Labels.blank(len(rows)),
        has_soma=np.ones(len(rows), bool),
    )
    pre, post, counts = np.loadtxt(_FOLDER / "circuit80-edges.csv", np.int32, delimiter=",", skiprows=1).T
    synapses = sparse.csr_array((counts, (body.searchsorted(pre), body.searchsorted(post))), (len(rows), len(rows)))
    extract = Extract(parent="MaleCNS v1.0", credit=CREDIT, input_types=INPUT_TYPES, cells=members)
    return assemble(NAME, "published", cells, synapses, extract=extract)


def _superclass(member: Member) -> str:
    """The extract gives none, so it follows from the role and the type's name."""
    if member.role == "output" or member.type.startswith("DN"):
        return "descending_neuron"
    return "visual_projection" if member.role == "input" or member.type.startswith("LT") else "cb_intrinsic"
