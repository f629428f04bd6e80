"""Long jobs. POST starts one, GET reads its progress and its results so far, DELETE cancels it."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from fruitfly.brain.model import Intervention
from fruitfly.connectome.store import fetch_brain
from fruitfly.errors import FruitFlyError
from fruitfly.lab import diagnosis
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.report import render_report
from fruitfly.lab.run import run, run_in_memory
from fruitfly.lines.catalogue import BRAIN_LINES, Learned
from fruitfly.lines.practice import Checkpoint
from fruitfly.progress import Progress
from fruitfly.server.jobs import Conflict
from fruitfly.server.protocol import Control, Controls, Games
from fruitfly.server.services import Services, Shared
from fruitfly.server.session import DEFAULT_DYNAMICS, Session
from fruitfly.storage import data_folder, digest

router = APIRouter(prefix="/api", tags=["jobs"])


def _results() -> Path:
    return data_folder() / "results"


def _experiment(shared: Services, **settings: Any) -> Experiment:
    graph = shared.index.graph
    return Experiment(graph.name, graph.fingerprint, recipe=shared.options.recipe, **settings).checked()


def _learned(session: Session) -> Learned:
    """What the current line knows now. Learning that goes on does not change it."""
    session.playing()
    if session.practice:
        header, arrays = session.practice.checkpoint()
        return Checkpoint(
            header | {"games": list(header["games"])}, {key: array.copy() for key, array in arrays.items()}
        )
    return session.workshop.trained if session.line_name == "glance" else None


@router.post("/fetch", status_code=202)
async def fetch(shared: Shared) -> Response:
    """Downloads the official connectome (1.1 GB), imports it and switches to it."""

    def work(progress: Progress) -> None:
        graph = fetch_brain(progress)
        shared.loop.ask(lambda session: session.control(Control(brain=graph.name)))

    return shared.start("fetch", work)


@router.post("/diagnosis", status_code=202)
async def diagnose(shared: Shared) -> Response:
    graph, options = shared.index.graph, shared.options
    out = _results() / f"diagnosis-{graph.name}-{graph.fingerprint[:8]}-{options.recipe.readout}"
    return shared.start("diagnosis", lambda p: diagnosis.diagnose(graph, out, options.recipe, options.threads, p))


@router.post("/controls", status_code=202)
async def controls(shared: Shared, asked: Controls | None = None) -> Response:
    """As `fruitfly run`. The same settings again resume where a cancelled job stopped."""
    experiment = _experiment(shared, **(asked or Controls()).model_dump())
    out = _results() / f"controls-{experiment.brain}-{digest(asdict(experiment))[:8]}"
    return shared.start("controls", lambda progress: run(experiment, out, shared.options.threads, progress))


@router.post("/measure", status_code=202)
async def measure(shared: Shared, games: Games | None = None) -> Response:
    """Plays paired games with and without the current interventions."""

    def snapshot(session: Session) -> tuple[str, Learned, list[Intervention], list[dict[str, Any]]]:
        if session.line_name not in BRAIN_LINES:
            raise Conflict(f"Interventions are measured on the lines {', '.join(BRAIN_LINES)}.")
        if session.line_name == "pure" and session.dynamics != DEFAULT_DYNAMICS:
            raise Conflict("Measuring uses the published dynamics. Reset the sliders first.")
        if not session.interventions():
            raise FruitFlyError("There is no intervention to measure.")
        return session.line_name, _learned(session), session.interventions(), session.operations.describe()

    line, learned, parts, described = await shared.result_of(snapshot)
    experiment = replace(
        _experiment(shared, lines=(line,), **(games or Games()).model_dump()), controls=("intact", "operated")
    )

    def work(progress: Progress) -> None:
        progress.share(interventions=described)
        run_in_memory(experiment, learned, Intervention.all_of(parts), shared.options.threads, progress)

    return shared.start("measure", work)


@router.post("/evaluate", status_code=202)
async def evaluate(shared: Shared, games: Games | None = None) -> Response:
    """Plays the current line frozen, with no exploration and no updates, on seeds that no training uses."""
    line, learned = await shared.result_of(lambda session: (session.line_name, _learned(session)))
    experiment = _experiment(shared, lines=(line,), **(games or Games(episodes=8, max_pieces=400)).model_dump())
    return shared.start("evaluate", lambda p: run_in_memory(experiment, learned, None, shared.options.threads, p))


@router.get("/report")
def report() -> Response:
    """One self-contained page of every run and diagnosis started from the app."""
    headers = {"Content-Disposition": 'attachment; filename="fruitfly-report.html"'}
    return Response(render_report(_results()), media_type="text/html", headers=headers)


def _add_job_routes(kind: str) -> None:
    @router.get(f"/{kind}", name=f"read {kind}")
    async def read(shared: Shared) -> Response:
        return shared.describe(kind)

    @router.delete(f"/{kind}", name=f"cancel {kind}")
    async def cancel(shared: Shared) -> Response:
        if job := shared.jobs.get(kind):
            job.progress.cancel()
        return shared.describe(kind)


for _kind in ("fetch", "diagnosis", "controls", "measure", "evaluate"):
    _add_job_routes(_kind)
