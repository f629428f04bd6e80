"""Looking into the brain, and operating on it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from fruitfly.connectome.sources import official
from fruitfly.connectome.store import MEASURED, beside_published, brain_names
from fruitfly.lab import provenance
from fruitfly.lines.glance import GlanceLine
from fruitfly.server.protocol import MAX_NAME, Operation, encode_graph
from fruitfly.server.services import Shared, reply
from fruitfly.server.session import Session

router = APIRouter(prefix="/api", tags=["brain"])


@router.get("/about")
def about(shared: Shared) -> Response:
    """The brains here, and what is measured and what is engineered."""
    download = {"name": MEASURED, "bytes": sum(file.size for file in official.FILES)}
    index, lists = (
        shared.loop.session.workshop.index,
        {"measured": provenance.MEASURED, "engineered": provenance.ENGINEERED},
    )
    counts = beside_published(index.graph) if index and index.graph.measured else []
    return reply({"brains": brain_names(), "official": download, "counts": counts, **lists})


@router.get("/graph")
def graph(shared: Shared) -> Response:
    """What the 3D view and the eye mosaics draw."""
    return reply(encode_graph(shared.index.graph))


@router.get("/search")
def search(shared: Shared, q: Annotated[str, Query(max_length=MAX_NAME)]) -> Response:
    """By type, class, layer or body id, in any letter case."""
    return reply(shared.index.search(q))


@router.get("/neuron")
def neuron(shared: Shared, index: int) -> Response:
    return reply(shared.index.describe(index))


@router.get("/decision")
async def decision(shared: Shared) -> Response:
    """The last move of a glancing line, or null: each place's picture and score, and the DNs that mattered most."""

    def explain(session: Session) -> dict[str, Any] | None:
        line = session.line and session.line.fly
        if not isinstance(line, GlanceLine) or not (found := line.explain()):
            return None
        brief = session.workshop.loaded().brief
        return found | {
            "contributions": [brief(cell) | {"lift": lift} for cell, lift in found["contributions"].items()]
        }

    return reply(await shared.result_of(explain))


@router.post("/interventions")
async def intervene(shared: Shared, operation: Operation) -> Response:
    return reply(await shared.state_after(lambda session: session.operate(operation)))


@router.delete("/interventions")
async def undo(shared: Shared, id: int | None = None) -> Response:
    """Undoes one intervention, or without an id all of them."""
    return reply(await shared.state_after(lambda session: session.undo(id)))
