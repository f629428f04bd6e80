"""Watching and steering the game."""

import asyncio
import time

from fastapi import APIRouter, Response

from fruitfly.server.catalogue import Catalogue, catalogue
from fruitfly.server.messages import Control, Press, Step
from fruitfly.server.services import STATE, Shared, reply
from fruitfly.server.session import Session
from fruitfly.server.state import Health

router = APIRouter(prefix="/api", tags=["game"])
_SWITCH_SECONDS = 3.0


@router.get("/tasks")
def tasks() -> Catalogue:
    """The games, their lines and their options."""
    return catalogue()


@router.get("/health")
async def health(shared: Shared) -> Health:
    """`playing` once the line can play; `ready` once its training is complete too."""
    return shared.loop.frame.state.health


@router.get("/state", response_model=STATE)
async def state(shared: Shared) -> Response:
    return reply(shared.loop.frame.json)


@router.post("/control", response_model=STATE)
async def control(shared: Shared, control: Control) -> Response:
    """Returns the state after the change. It waits up to three seconds for a new line or brain to start playing."""
    after = await shared.frame_after(lambda session: session.control(control))
    switched = control.options or any(name is not None for name in (control.task, control.line, control.brain))
    deadline = time.monotonic() + _SWITCH_SECONDS
    while switched and not (after.state.health.playing or after.state.health.error) and time.monotonic() < deadline:
        await asyncio.sleep(0.02)
        after = shared.loop.frame
    return reply(after.json)


@router.post("/step", response_model=STATE)
async def step(shared: Shared, step: Step | None = None) -> Response:
    """Pauses, advances exactly that many ticks, and returns the state."""

    def pause(session: Session) -> None:
        session.playing()
        session.paused = True

    return await shared.state_after(pause, (step or Step()).ticks)


@router.post("/key", response_model=STATE)
async def key(shared: Shared, press: Press) -> Response:
    """Presses a key, on a line that a person plays."""
    return await shared.state_after(lambda session: session.press(press.key, press.down))
