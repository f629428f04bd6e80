"""Watching and steering the game."""

import asyncio
import time
from typing import Any

from fastapi import APIRouter, Response

from fruitfly.lines.activity import Plan
from fruitfly.server.catalogue import Catalogue, catalogue
from fruitfly.server.messages import Control, Press, Step
from fruitfly.server.services import STATE, Shared, reply
from fruitfly.server.session import Session
from fruitfly.server.state import Health, State
from fruitfly.tasks.environment import Scene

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
    """Returns the state after the change. It waits up to three seconds for a new line, brain or wiring to play."""
    after = await shared.frame_after(lambda session: session.control(control))
    choices = control.task, control.line, control.brain, control.rewired, control.rewiring
    switched = control.options or any(choice is not None for choice in choices)
    deadline = time.monotonic() + _SWITCH_SECONDS
    while switched and not _has_settled(after.state) and time.monotonic() < deadline:
        await asyncio.sleep(0.02)
        after = shared.loop.frame
    return reply(after.json)


def _has_settled(state: State[Scene, Plan]) -> bool:
    rewiring = state.jobs.get("rewiring")
    wired = state.rewired == bool(state.rewiring) and not (rewiring and rewiring.status == "running")
    return bool(state.health.error) or (state.health.playing and wired)


@router.post("/edit", response_model=STATE)
async def edit(shared: Shared, change: dict[str, Any]) -> Response:
    """Changes the scene, in a game that allows it. That game is then neither scored nor learned from."""
    return await shared.state_after(lambda session: session.edit(change))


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
