"""What routes share: the simulation thread, and the one job of each kind."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from fruitfly.connectome.queries import Index
from fruitfly.progress import Progress
from fruitfly.server.jobs import Conflict, Job
from fruitfly.server.loop import Command, Loop
from fruitfly.server.session import Options, Session
from fruitfly.server.stream import Stream
from fruitfly.storage import to_json


def reply(content: Any, status: int = 200) -> Response:
    return Response(content if isinstance(content, bytes) else to_json(content), status, media_type="application/json")


class Services:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.jobs: dict[str, Job] = {}
        self.loop = Loop(
            Session(options), lambda: {"jobs": {kind: job.brief() for kind, job in self.jobs.copy().items()}}
        )
        self.stream = Stream(self.loop)

    @property
    def index(self) -> Index:
        return self.loop.session.workshop.loaded()

    async def result_of(self, command: Command) -> Any:
        return (await asyncio.wrap_future(self.loop.ask(command)))[0]

    async def state_after(self, command: Command, ticks: int = 0) -> dict[str, Any]:
        return (await asyncio.wrap_future(self.loop.ask(command, ticks)))[1].state

    def start(self, kind: str, work: Callable[[Progress], object]) -> Response:
        if kind in self.jobs and self.jobs[kind].running:
            raise Conflict(f"The job {kind!r} is running already. Wait for it, or cancel it.")
        self.jobs[kind] = Job(work)
        return self.describe(kind, 202)

    def describe(self, kind: str, status: int = 200) -> Response:
        job = self.jobs.get(kind)
        return reply(
            job.brief() | {"result": job.progress.partial} if job else {"status": "idle", "result": {}}, status
        )

    def close(self) -> None:
        for job in self.jobs.values():
            job.progress.cancel()
        self.loop.stop(1.0)
        for job in self.jobs.values():
            job.wait(0.1)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
