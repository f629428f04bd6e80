"""Looking into the brain, and operating on it."""

from base64 import b64encode
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Response

from fruitfly.connectome.circuit import differences_from_bundled
from fruitfly.connectome.graph import Graph, Source
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.queries import FIRST_CELLS, CellBrief, Matches, Neuron
from fruitfly.connectome.sources.downloads import DOWNLOADS, beside_published
from fruitfly.connectome.store import brain_kinds, measured_brains
from fruitfly.lab import provenance
from fruitfly.lines.activity import Ports
from fruitfly.progress import Progress
from fruitfly.records import Record
from fruitfly.server.frames import spike_bits
from fruitfly.server.graph_view import GraphView, encode_graph
from fruitfly.server.messages import MAX_MATCHES, MAX_SELECTION, Operation
from fruitfly.server.services import STATE, Shared, reply
from fruitfly.server.session import Session

router = APIRouter(prefix="/api", tags=["brain"])


class Offer(Record):
    """A brain that /api/fetch can download."""

    name: str
    source: Source
    bytes: int
    licence: str
    non_commercial: bool
    citation: str
    here: bool


class About(Record):
    brains: list[str]
    kinds: dict[str, BrainKind | None]
    whole_brain: str  # that a circuit would be cut from
    measured_brains: dict[str, Source]  # the whole ones here
    downloads: list[Offer]
    counts: list[tuple[str, int, int]]  # on a brain from official files: what, ours, published
    circuit_differences: list[str] | None  # on MaleCNS: between a cut of 80 cells and circuit80
    measured: dict[str, str] = provenance.MEASURED
    engineered: dict[str, str]


class Dark(Record):
    fingerprint: str
    ticks: list[str]  # from tick 0: base64 of a bit for each cell, as in a frame


class Contribution(CellBrief):
    lift: float


class Explanation(Record):
    pictures: list[list[list[float]]]  # one for each option, or one for all, or none
    labels: tuple[str, ...]
    scores: list[float]
    chosen: int | None
    contributions: list[Contribution]


@lru_cache(1)
def _circuit_differences(graph: Graph) -> list[str]:
    return differences_from_bundled(graph, Progress())


def _offer(name: str, measured: dict[str, Source]) -> Offer:
    release = DOWNLOADS[name]
    return Offer(
        name=name,
        source=release.source,
        bytes=release.bytes,
        licence=release.licence,
        non_commercial=release.non_commercial,
        citation=release.citation,
        here=release.source in measured.values(),
    )


@router.get("/about")
def about(shared: Shared) -> About:
    """The brains here, and what is measured and what is engineered."""
    session, kinds = shared.loop.session, brain_kinds()
    index = session.preparation.index
    graph, measured = index and index.graph, measured_brains()
    is_malecns = graph and graph.source == "official" and not graph.extract
    return About(
        brains=list(kinds),
        kinds=kinds,
        whole_brain=session.selection.whole_brain,
        measured_brains=measured,
        downloads=[_offer(name, measured) for name in DOWNLOADS],
        counts=beside_published(graph) if graph else [],
        circuit_differences=_circuit_differences(graph) if is_malecns else None,
        engineered=provenance.engineered(session.selection.task),
    )


@router.get("/graph", response_model=GraphView)
def graph(shared: Shared) -> Response:
    """What the 3D view, the circuit's diagram and the eye mosaics draw."""
    return reply(encode_graph(shared.index))


@router.get("/dark")
def dark(shared: Shared) -> Dark | None:
    """The spikes of a glance with no light, on a line that glances. Any other spike was caused by the picture."""
    frame = shared.loop.frame
    if not (frame.graph and frame.activity and (glance := frame.activity.dark)):
        return None
    ticks = [b64encode(spike_bits(frame.graph, fired)).decode() for fired in glance.fired]
    return Dark(fingerprint=glance.fingerprint, ticks=ticks)


@router.get("/ports")
async def ports(shared: Shared) -> Ports:
    """The cells that the line drives and those that it reads, if it picks its own."""
    return await shared.result_of(lambda session: session.match.line.ports() if session.match else Ports())


@router.get("/search")
def search(
    shared: Shared,
    q: Annotated[str, Query(max_length=MAX_SELECTION)],
    limit: Annotated[int, Query(ge=1, le=MAX_MATCHES)] = FIRST_CELLS,
) -> Matches:
    """By a selection, or by part of a name."""
    return shared.index.search(q, limit)


@router.get("/neuron")
def neuron(shared: Shared, index: int) -> Neuron:
    return shared.index.describe(index)


@router.get("/decision")
async def decision(shared: Shared, moment: int | None = None) -> Explanation | None:
    """The line's last choice, if it can explain one: each option's score, and the DNs that mattered most.

    With the `moment` of a recent state, it is the choice that was the last then.
    """

    def explain(session: Session) -> Explanation | None:
        match = session.match
        made = session.observer.decision_at(moment) if moment is not None else match and match.line.explain()
        if not made:
            return None
        brief = session.preparation.loaded().brief
        return Explanation(
            pictures=[] if made.pictures is None else made.pictures.astype(float).round(2).tolist(),
            labels=made.labels,
            scores=made.scores.tolist(),
            chosen=made.chosen,
            contributions=[Contribution(**dict(brief(cell)), lift=lift) for cell, lift in made.lifts.items()],
        )

    return await shared.result_of(explain)


@router.post("/interventions", response_model=STATE)
async def intervene(shared: Shared, operation: Operation) -> Response:
    return await shared.state_after(lambda session: session.operate(operation))


@router.delete("/interventions", response_model=STATE)
async def undo(shared: Shared, id: int | None = None) -> Response:
    """Undoes one intervention, or without an id all of them."""
    return await shared.state_after(lambda session: session.undo(id))
