"""What routes share: the simulation thread, and the one job of each kind."""

import asyncio
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from fruitfly.connectome.queries import Index
from fruitfly.errors import Conflict, explain
from fruitfly.jobs import Job, JobState
from fruitfly.lines.activity import Plan
from fruitfly.progress import Progress
from fruitfly.records import Record
from fruitfly.server import history
from fruitfly.server.frames import Frame
from fruitfly.server.loop import Command, Loop
from fruitfly.server.session import Session, Start
from fruitfly.server.state import State
from fruitfly.server.stream import Stream
from fruitfly.tasks.registry import all_tasks

Result = TypeVar("Result")
JobResult = TypeVar("JobResult", bound=Record)

_SCENES = reduce(or_, (task.scene for task in all_tasks()))
_PLANS = reduce(or_, (plan for task in all_tasks() for plan in task.plans), Plan)
STATE: Any = State[_SCENES, _PLANS]  # type: ignore[valid-type]
"""For the OpenAPI schema: the state, with the scene and the plan of any game."""


class NothingYet(Record):
    pass


class JobReport(history.JobWithSubject, Generic[JobResult]):
    result: JobResult | NothingYet


def reply(json: bytes | str, status: int = 200) -> Response:
    return Response(json, status, media_type="application/json")


class Services:
    def __init__(self, start: Start) -> None:
        self.threads = start.threads
        self.jobs: dict[str, Job] = {}
        self._about: dict[str, dict[str, Any]] = {}  # what `JobWithSubject` adds to each job
        self.loop = Loop(Session(start), lambda: {kind: self._state_of(kind) for kind in self.jobs.copy()})
        self.stream = Stream(self.loop)

    @property
    def index(self) -> Index:
        return self.loop.session.index

    async def result_of(self, command: Callable[[Session], Result]) -> Result:
        return (await asyncio.wrap_future(self.loop.ask(command)))[0]

    async def frame_after(self, command: Command, ticks: int = 0) -> Frame:
        return (await asyncio.wrap_future(self.loop.ask(command, ticks)))[1]

    async def state_after(self, command: Command, ticks: int = 0) -> Response:
        return reply((await self.frame_after(command, ticks)).json)

    def start(self, kind: str, work: Callable[[Progress], object], subject: history.Subject | None = None) -> Response:
        """A job with a `subject` is an experiment, and goes into the history when it has finished."""
        if kind in self.jobs and self.jobs[kind].running:
            raise Conflict(f"The job {kind!r} is running already. Wait for it, or cancel it.")
        about: dict[str, Any] = {"subject": subject, "not_kept": None}

        def work_and_keep(progress: Progress) -> None:
            work(progress)
            if subject and progress.result:
                try:
                    history.add(kind, subject, progress.result)
                except OSError as error:
                    about["not_kept"] = explain(error)

        self._about[kind] = about
        self.jobs[kind] = Job(work_and_keep)
        return self.describe(kind, 202)

    def _state_of(self, kind: str) -> history.JobWithSubject:
        state = job.state if (job := self.jobs.get(kind)) else JobState()
        return history.JobWithSubject(**dict(state), **self._about.get(kind, {}))

    def describe(self, kind: str, status: int = 200) -> Response:
        job = self.jobs.get(kind)
        state = self._state_of(kind)  # before the result, so that a finished job has all of it
        result = (job and job.progress.result) or NothingYet()
        report: JobReport[Record] = JobReport(**dict(state), result=result)
        return reply(report.model_dump_json(serialize_as_any=True), status)

    def close(self) -> None:
        for job in self.jobs.values():
            job.progress.cancel()
        try:
            self.loop.stop(1.0)
        finally:
            for job in self.jobs.values():
                job.stop(0.1)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
