"""The jobs that activate cells under Shiu's model, and that lesion many groups in turn."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from fruitfly.connectome.queries import Index
from fruitfly.connectome.store import load_brain, load_same_brain, must_be_generated, resolve_brain
from fruitfly.errors import Conflict
from fruitfly.lab.activation.experiment import chosen_cells
from fruitfly.lab.activation.records import FORMAT, Protocol
from fruitfly.lab.activation.tables import activate_into
from fruitfly.lab.screen import experiment as screening
from fruitfly.lab.screen.records import Screen
from fruitfly.progress import Progress
from fruitfly.records import checked
from fruitfly.server import history
from fruitfly.server.activation_view import ActivationView, view_of
from fruitfly.server.graph_view import GraphView, encode_graph
from fruitfly.server.messages import Activate, Screening
from fruitfly.server.routes.jobs import add_job_routes, as_it_stands, request_for, results_folder
from fruitfly.server.services import JobReport, Services, Shared, reply
from fruitfly.storage import digest, read_record

router = APIRouter(prefix="/api", tags=["jobs"])
_A_FILE: Any = {200: {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


@router.post("/activation", status_code=202, response_model=JobReport[ActivationView])
async def activation(shared: Shared, asked: Activate) -> Response:
    """As `fruitfly activate`: on the current brain, or on any other. The game goes on."""
    protocol, suggested = checked(Protocol, **asked.model_dump(exclude={"brain"})).ready_made()
    name = resolve_brain(asked.brain or suggested or shared.loop.session.selection.brain)
    if not must_be_generated(name):  # checked now, so that a slip leaves the last result standing
        await run_in_threadpool(lambda: chosen_cells(load_brain(name), protocol))

    def work(progress: Progress) -> None:
        graph = load_brain(name, progress)
        out = results_folder() / f"activation-{name}-{digest(graph.fingerprint, protocol.model_dump())[:8]}"
        progress.result = view_of(graph, activate_into(out, graph, protocol, shared.threads, progress), out)

    return shared.start("activation", work, history.Subject(about=protocol.cells))


@router.get("/activation/graph", response_model=GraphView)
def activated_graph(shared: Shared, id: str | None = None) -> Response:
    """As /api/graph, of the brain that the last activation ran on, or the one with that `id` in the history."""
    found = _activation(shared, id)
    return reply(encode_graph(Index(load_same_brain(found.brain.name, found.brain.fingerprint or "", Progress()))))


@router.get("/activation/{file}", response_class=FileResponse, responses=_A_FILE)
def activation_file(
    shared: Shared, file: Literal["rates.csv", "rates.xlsx", "spikes.parquet"], id: str | None = None
) -> Response:
    """Of the last activation, or of the one with that `id` in the history."""
    if not (path := results_folder() / _activation(shared, id).folder / file).is_file():
        raise Conflict(f"That activation has no {file} in the data folder.")
    return FileResponse(path, filename=file)


def _activation(shared: Services, entry: str | None) -> ActivationView:
    if entry is not None:
        return read_record(history.result_path(entry), ActivationView, FORMAT)
    found = (job := shared.jobs.get("activation")) and job.progress.result
    if not isinstance(found, ActivationView):
        raise Conflict("No activation has finished yet.")
    return found


@router.post("/screen", status_code=202, response_model=JobReport[Screen])
async def screen(shared: Shared, asked: Screening) -> Response:
    """As `fruitfly screen`, on the current line as it stands. The same settings again resume it."""
    experiment, learned, in_play = await shared.result_of(
        lambda session: as_it_stands(
            session, asked, screening.on_the_screening_game(request_for(session.selection, asked, comparing=False))
        )
    )
    groups = await run_in_threadpool(screening.groups_of, shared.index.graph, asked.cells)
    recipe = digest(experiment.model_dump(), sorted(groups), learned and learned.fingerprint)
    out = results_folder() / f"screen-{experiment.entrants[experiment.lines[0]].brain}-{recipe[:8]}"
    return shared.start(
        "screen",
        lambda progress: screening.screen(experiment, asked.cells, out, shared.threads, progress, learned=learned),
        history.Subject.of(experiment, in_play, asked.cells),
    )


add_job_routes(router, "activation", JobReport[ActivationView])
add_job_routes(router, "screen", JobReport[Screen])
