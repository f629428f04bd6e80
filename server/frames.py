"""Turns the session into the state that clients see."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fruitfly.connectome.cells import LAYERS
from fruitfly.lines.base import Activity
from fruitfly.lines.human import HumanLine
from fruitfly.server.protocol import Frame
from fruitfly.server.session import Session
from fruitfly.tetris.board import coordinates
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key

_SETTINGS = ("tick", "paused", "vision", "silenced", "speed", "seed", "dynamics", "finished")
_GAME_FIELDS = ("seed", "pieces", "lines", "score", "topped_out", "kind", "next_kind")


class Camera:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._keys: list[Key] = []
        self._keys_at = 0

    def frame(self, watched: Sequence[int], stepping: bool) -> Frame:
        """Also hands the session's evidence whatever rates it saw."""
        session, line, workshop = self._session, self._session.line, self._session.workshop
        graph, activity = workshop.index.graph if workshop.index else None, None
        if line and graph:
            racing = stepping or session.at_full_speed
            activity = line.activity([cell for cell in watched if cell < graph.size], sampled=racing)
            for rates in activity.samples if activity else []:
                session.tally.add(rates)
            if line.pressed or session.tick != self._keys_at:  # while paused, the last keys stay lit
                self._keys, self._keys_at, line.pressed = list(dict.fromkeys(line.pressed)), session.tick, []
        state = {name: getattr(session, name) for name in _SETTINGS} | _readings(activity)
        state |= {
            "line": session.line_name,
            "health": _health(session),
            "brain": graph.summary if graph else {"name": workshop.brain, "measured": False, "neurons": 0, "edges": 0},
            "readout": workshop.recipe.readout,
            "game": _game(line.game if line else Game(session.seed)),
            "rival": _game(line.fly.game) | {"waiting": line.waiting} if isinstance(line, HumanLine) else None,
            "plan": line.plan(hurried=not session.paused) if line else {},
            "keys": self._keys,
            "evidence": {name: tally.describe() for name, tally in session.evidence.items()},
            "interventions": session.operations.describe(),
            "training": workshop.trained and {"curve": workshop.trained.curve, "poor": workshop.trained.poor},
            "learning": _learning(session),
        }
        return Frame(state, graph, activity)


def _health(session: Session) -> dict[str, Any]:
    job = session.workshop.job(session.line_name)
    assert job
    error, ready = session.error or job.error, bool(session.line) and job.status == "done"
    stage = "failed" if error else "ready" if ready else job.progress.stage
    timing = {key: job.brief()[key] for key in ("progress", "seconds_left")}
    return {"ready": ready, "playing": bool(session.line), "stage": stage, **timing, "error": error}


def _readings(activity: Activity | None) -> dict[str, Any]:
    rates = activity.rates if activity else np.zeros(len(LAYERS))
    return {
        "rates": dict(zip(LAYERS, rates.round(5).tolist(), strict=True)),
        "pools": activity.pools if activity else {},
        "glance_tick": activity.glance_tick if activity else None,
    }


def _learning(session: Session) -> dict[str, Any] | None:
    if not (practice := session.practice):
        return None
    return {"run": practice.name, "games": len(practice.games), "on": session.learning, "counts": session.counts}


def _game(game: Game) -> dict[str, Any]:
    cells = {"board": game.colours(), "falling": coordinates(game.falling), "landing": coordinates(game.landing)}
    return {name: getattr(game, name) for name in _GAME_FIELDS} | cells
