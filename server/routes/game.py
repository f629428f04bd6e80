"""Watching and steering the game."""

import asyncio
import time

from fastapi import APIRouter, Response

from fruitfly.server.protocol import Control, Press, Step
from fruitfly.server.services import Shared, reply
from fruitfly.server.session import Session

router = APIRouter(prefix="/api", tags=["game"])
_SWITCH_SECONDS = 3.0


@router.get("/health")
async def health(shared: Shared) -> Response:
    """`playing` once the line can play; `ready` once its training is complete too."""
    return reply(shared.loop.frame.state["health"])


@router.get("/state")
async def state(shared: Shared) -> Response:
    return reply(shared.loop.frame.state)


@router.post("/control")
async def control(shared: Shared, control: Control) -> Response:
    """Returns the state after the change. It waits up to three seconds for a new line or brain to start playing."""
    after, deadline = (
        await shared.state_after(lambda session: session.control(control)),
        time.monotonic() + _SWITCH_SECONDS,
    )
    switched = control.line is not None or control.brain is not None
    while switched and not (after["health"]["playing"] or after["health"]["error"]) and time.monotonic() < deadline:
        await asyncio.sleep(0.02)
        after = shared.loop.frame.state
    return reply(after)


@router.post("/step")
async def step(shared: Shared, step: Step | None = None) -> Response:
    """Pauses, advances exactly that many ticks, and returns the state."""

    def pause(session: Session) -> None:
        session.playing()
        session.paused = True

    return reply(await shared.state_after(pause, (step or Step()).ticks))


@router.post("/key")
async def key(shared: Shared, press: Press) -> Response:
    """Presses a key on the line `human`."""
    return reply(await shared.state_after(lambda session: session.press(press.key)))
