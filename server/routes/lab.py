"""The long jobs that make a brain, or that play and diagnose with one."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import BrainSummary
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.sources.downloads import DOWNLOADS
from fruitfly.connectome.store import cut_circuit, load_brain
from fruitfly.errors import Conflict, FruitFlyError, known_name
from fruitfly.lab.diagnosis.experiment import diagnose
from fruitfly.lab.diagnosis.records import Diagnosis
from fruitfly.lab.lesions import LesionResults, measure_lesion
from fruitfly.lab.planning import named_lines, plan, with_saved_runs
from fruitfly.lab.report import find_results, render_report
from fruitfly.lab.results import Results
from fruitfly.lab.run import run, run_in_memory
from fruitfly.lab.screen.experiment import on_the_screening_game
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Recipe
from fruitfly.progress import Progress
from fruitfly.records import Record
from fruitfly.server.history import Subject
from fruitfly.server.messages import Control, Controls, Cut, Fetch, Games, Lesion, Operation
from fruitfly.server.operations import ActiveOperation, Operations
from fruitfly.server.routes.jobs import Snapshot, add_job_routes, as_it_stands, request_for, results_folder
from fruitfly.server.services import JobReport, Services, Shared
from fruitfly.server.session import Session
from fruitfly.storage import digest
from fruitfly.tasks.registry import all_tasks

router = APIRouter(prefix="/api", tags=["jobs"])


class InForce(Record):
    """All that was done to the operated fly. The intact one saw, and had nothing done to it."""

    interventions: list[ActiveOperation] = []
    vision: bool = True
    silenced: bool = False


class Measurement(LesionResults, InForce):
    pass


def _saved_run(session: Session) -> str:
    practice = session.practising()
    practice.save()
    return practice.name


def _switch_to(shared: Services, brain: str, kind: BrainKind) -> None:
    """With the current line if it can use that kind of brain, or else the first that can."""

    def switch(session: Session) -> None:
        now = session.selection
        lines = [(now.task, now.line), *((task, line) for task in (now.task, *all_tasks()) for line in task.lines)]
        task, line = next((task, line) for task, line in lines if kind in task.fly(line).kinds)
        session.control(Control(task=task.name, line=line.name, brain=brain))

    shared.loop.ask(switch).result()


@router.post("/fetch", status_code=202, response_model=JobReport[BrainSummary])
async def fetch(shared: Shared, asked: Fetch | None = None) -> Response:
    """Downloads a measured brain, imports it and switches to it. /api/about gives each one's size and licence."""
    name = known_name((asked or Fetch()).brain, DOWNLOADS, "brain to fetch")

    def work(progress: Progress) -> None:
        from fruitfly.connectome.importing import fetch_brain

        progress.result = brain = fetch_brain(name, progress).summary
        _switch_to(shared, brain.name, BrainKind.whole)

    return shared.start("fetch", work)


@router.post("/circuit", status_code=202, response_model=JobReport[BrainSummary])
async def circuit(shared: Shared, cut: Cut | None = None) -> Response:
    """Cuts a circuit from the whole brain that was last in use, and switches to it."""
    parent, size = shared.loop.session.selection.whole_brain, (cut or Cut()).cells

    def work(progress: Progress) -> None:
        progress.result = made = cut_circuit(
            load_brain(parent, progress), size, f"{parent[:56]}-{size}", progress
        ).summary
        _switch_to(shared, made.name, BrainKind.circuit)

    return shared.start("circuit", work)


@router.post("/diagnosis", status_code=202, response_model=JobReport[Diagnosis])
async def diagnosis(shared: Shared) -> Response:
    """As `fruitfly diagnose`, on the whole brain that was last in use."""
    selection, start = shared.loop.session.selection, shared.loop.session.start

    def work(progress: Progress) -> None:
        chosen = selection.chosen_options[selection.task.name]  # and not that game's defaults
        setup = Setup(load_brain(selection.whole_brain, progress), chosen, start.training_seed, start.threads)
        name = f"diagnosis-{setup.graph.name}-{setup.graph.fingerprint[:8]}-{Recipe.of(setup).readout}"
        diagnose(setup, results_folder() / name, progress)

    return shared.start("diagnosis", work, Subject())


@router.post("/controls", status_code=202, response_model=JobReport[Results])
async def controls(shared: Shared, asked: Controls | None = None) -> Response:
    """As `fruitfly run`, on the current task. The same settings again resume where a cancelled job stopped.

    A line that learns from reward plays the run that is in play, or else its newest.
    """
    asked, selection, start = asked or Controls(), shared.loop.session.selection, shared.loop.session.start
    lines = named_lines(selection.task, asked.lines)
    request = replace(
        request_for(selection, asked, comparing=True),
        lines=tuple(line.name for line in lines),
        controls=tuple(asked.controls),
        brains={line.name: selection.brain_of(selection.task, line) for line in lines},
        training_seed=start.training_seed,
        training_seeds=asked.training_seeds,
    )
    is_the_learner = [line for line in lines if line.practises] == [selection.line] and asked.training_seeds == 1
    in_play = await shared.result_of(_saved_run) if is_the_learner else None
    planned = await run_in_threadpool(plan, request, Progress())
    experiment, given, _ = await run_in_threadpool(
        with_saved_runs, planned, replace(request, training_seed=None), in_play
    )
    out = (
        results_folder() / f"controls-{experiment.entrants[lines[0].name].brain}-{digest(experiment.model_dump())[:8]}"
    )
    subject = Subject.of(experiment, in_play, ", ".join(experiment.controls))
    return shared.start("controls", partial(run, experiment, out, start.threads, given=given), subject)


@router.post("/measure", status_code=202, response_model=JobReport[Measurement])
async def measure(shared: Shared, games: Lesion | None = None) -> Response:
    """Plays the same games intact, under the interventions, under random ones like them, and after a short refit.

    The two switches are measured only if there is no other intervention. Otherwise they are left out of every game.
    With `silence`, those cells alone are measured, on the short game of screens. The playing fly is left as it is.
    """
    asked = games or Lesion()

    def snapshot(session: Session) -> tuple[Snapshot, Intervention, InForce]:
        if not session.selection.fly.needs:
            lines = session.selection.task.line_names(lambda line: line.needs)
            raise Conflict(f"Interventions are measured on the lines that run a brain: {lines}.")
        operations = session.operations
        if asked.silence is not None:
            operations = Operations()
            operations.add(Operation(action="silence", name=asked.silence), session.preparation.loaded())
        if not (parts := operations.interventions() or session.interventions()):
            raise FruitFlyError("There is no intervention to measure.")
        switches = InForce(vision=operations.vision, silenced=operations.silenced)
        in_force = InForce(interventions=operations.describe()) if operations.describe() else switches
        request = request_for(session.selection, asked, comparing=asked.silence is None)
        request = request if asked.silence is None else on_the_screening_game(request)
        return as_it_stands(session, asked, request), Intervention.all_of(parts), in_force

    (experiment, learned, in_play), intervention, in_force = await shared.result_of(snapshot)

    def work(progress: Progress) -> None:
        def share(results: LesionResults) -> None:
            progress.result = Measurement(**dict(results), **dict(in_force))

        measure_lesion(experiment, learned, intervention, shared.threads, progress, share)

    named = (str(each.name or (each.neuron and each.neuron.type) or "") for each in in_force.interventions)
    return shared.start("measure", work, Subject.of(experiment, in_play, ", ".join(filter(None, named))))


@router.post("/evaluate", status_code=202, response_model=JobReport[Results])
async def evaluate(shared: Shared, games: Games | None = None) -> Response:
    """Plays the current line frozen, with no exploration and no updates, on seeds that no training uses."""
    asked = games or Games()
    experiment, learned, in_play = await shared.result_of(
        lambda session: as_it_stands(session, asked, request_for(session.selection, asked, comparing=False))
    )
    readouts = dict.fromkeys(experiment.trainings(), learned)
    work = partial(run_in_memory, experiment, readouts, shared.threads)
    return shared.start("evaluate", work, Subject.of(experiment, in_play))


@router.get("/report", response_class=HTMLResponse)
def report() -> Response:
    """One self-contained page of every experiment started from the app."""
    headers = {"Content-Disposition": 'attachment; filename="fruitfly-report.html"'}
    return HTMLResponse(render_report(find_results(results_folder())), headers=headers)


add_job_routes(router, "fetch", JobReport[BrainSummary])
add_job_routes(router, "circuit", JobReport[BrainSummary])
add_job_routes(router, "diagnosis", JobReport[Diagnosis])
add_job_routes(router, "controls", JobReport[Results])
add_job_routes(router, "measure", JobReport[Measurement])
add_job_routes(router, "evaluate", JobReport[Results])
