"""The runs of the lines that learn from reward."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool

from fruitfly.errors import FruitFlyError
from fruitfly.jobs import Job
from fruitfly.lab.saved_runs import DamagedRun, SavedRun, saved_runs
from fruitfly.records import Record
from fruitfly.server.messages import MAX_NAME, Learning
from fruitfly.server.services import STATE, Shared
from fruitfly.server.session import Session

router = APIRouter(prefix="/api", tags=["learning"])


class Runs(Record):
    runs: list[SavedRun | DamagedRun]
    run: str | None  # the current one
    games: list[dict[str, int | float]]  # of the current one


@router.get("/learning")
def runs(shared: Shared) -> Runs:
    """The saved runs, and each game of the current one."""
    match = shared.loop.session.match
    practice = match.practice if match else None
    return Runs(runs=saved_runs(), run=practice.name if practice else None, games=practice.games if practice else [])


@router.delete("/learning")
async def delete(shared: Shared, name: Annotated[str, Query(max_length=MAX_NAME)]) -> Runs:
    """Deletes a saved run for good, unless it is in play or being trained."""
    await shared.result_of(lambda session: session.delete_run(name))
    return await run_in_threadpool(runs, shared)


@router.post("/learning", response_model=STATE)
async def learn(shared: Shared, learning: Learning) -> Response:
    """Acts on the current line, which must learn from reward. `new` and `load` answer once the run is ready."""

    def act(session: Session) -> Job | None:
        if learning.action in ("start", "stop"):
            session.set_learning(learning.action == "start")
            return None
        session.practising().save()
        if learning.action == "save":
            return None
        return session.preparation.open_run(session.slot, learning.name, learning.action == "new", learning.seed)

    job = await shared.result_of(act)
    while job and job.running:
        await asyncio.sleep(0.05)
    if job and job.error:
        raise FruitFlyError(job.error)
    return await shared.state_after(lambda _: None)
