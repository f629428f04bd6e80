"""The runs of the lines that learn from reward."""

import asyncio

from fastapi import APIRouter, Response

from fruitfly.errors import FruitFlyError
from fruitfly.lines.practice import saved_runs
from fruitfly.server.jobs import Job
from fruitfly.server.protocol import Learning
from fruitfly.server.services import Shared, reply
from fruitfly.server.session import Session

router = APIRouter(prefix="/api", tags=["learning"])


@router.get("/learning")
def runs(shared: Shared) -> Response:
    """The saved runs, and each game of the current one."""
    practice = shared.loop.session.practice
    return reply(
        {"runs": saved_runs(), "run": practice and practice.name, "games": list(practice.games) if practice else []}
    )


@router.post("/learning")
async def learn(shared: Shared, learning: Learning) -> Response:
    """Acts on the current line, which must be `dqn` or `plastic`. `new` and `load` answer once the run is ready."""

    def act(session: Session) -> Job | None:
        if learning.action == "save":
            session.practising().save()
        elif learning.action in ("start", "stop"):
            session.set_learning(learning.action == "start")
        else:
            session.practising().save()
            return session.workshop.open_run(session.line_name, learning.name, learning.action == "new", learning.seed)
        return None

    job = await shared.result_of(act)
    while job and job.running:
        await asyncio.sleep(0.05)
    if job and job.error:
        raise FruitFlyError(job.error)
    return reply(await shared.state_after(lambda _: None))
