"""What the routes of long jobs share. POST starts one, GET reads it, and DELETE cancels it."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from fastapi import APIRouter, Response

from fruitfly.errors import Conflict, FruitFlyError
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.planning import Request, plan
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Options
from fruitfly.progress import Progress
from fruitfly.server.messages import Games
from fruitfly.server.selection import Selection
from fruitfly.server.services import Shared
from fruitfly.server.session import Session
from fruitfly.storage import data_folder


def results_folder() -> Path:
    return data_folder() / "results"


def request_for(selection: Selection, games: Games, comparing: bool) -> Request:
    """The current line, or a person's rival, with its options: on the scored game, or on the game for comparisons."""
    task = selection.task
    rules: Options = task.comparison_rules if comparing else {}
    of_lines = {name: value for name, value in selection.options.items() if name not in task.rule_values({})}
    return Request(
        task=task.name,
        lines=(selection.fly.name,),
        brain=selection.brain,
        episodes=games.episodes,
        max_steps=games.max_steps or (task.comparison_steps if comparing else None),
        seed=games.seed,
        options={**of_lines, **rules, **task.parse(games.options)},
    )


class Snapshot(NamedTuple):
    experiment: Experiment
    learned: Learned | None  # what the line knows now
    run: str | None


def as_it_stands(session: Session, games: Games, request: Request) -> Snapshot:
    """That request, on the current line."""
    ready, task = session.ready(), session.selection.task
    if session.operations.rewired:
        raise Conflict("This plays the brain's own wiring, so switch the rewiring off first.")
    if other := [name for name in task.parse(games.options) if name not in task.rule_values({})]:
        raise FruitFlyError(f"This plays the line as it stands, so set {other[0]} with /api/control first.")
    request = replace(request, training_seed=ready.setup.training_seed)
    practice_games = len(ready.practice.games) if ready.practice else None
    experiment = plan(replace(request, practice_games=practice_games), Progress())
    if experiment.entrants[session.selection.fly.name].fingerprint != ready.setup.graph.fingerprint:
        raise Conflict(f"The brain {request.brain!r} has been replaced since it was loaded. Choose it again first.")
    return Snapshot(experiment, ready.knowledge(), ready.practice.name if ready.practice else None)


def add_job_routes(router: APIRouter, kind: str, report: Any) -> None:
    @router.get(f"/{kind}", name=f"read {kind}", response_model=report)
    async def read(shared: Shared) -> Response:
        return shared.describe(kind)

    @router.delete(f"/{kind}", name=f"cancel {kind}", response_model=report)
    async def cancel(shared: Shared) -> Response:
        if job := shared.jobs.get(kind):
            job.progress.cancel()
        return shared.describe(kind)
