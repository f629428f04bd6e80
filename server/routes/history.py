"""The experiments that have finished."""

from fastapi import APIRouter, Response

from fruitfly.lab.diagnosis.records import Diagnosis
from fruitfly.lab.results import Results
from fruitfly.lab.screen.records import Screen
from fruitfly.server import history
from fruitfly.server.activation_view import ActivationView
from fruitfly.server.routes.lab import Measurement
from fruitfly.server.services import reply

router = APIRouter(prefix="/api/history", tags=["history"])


@router.get("")
def entries() -> list[history.Entry]:
    """Newest first."""
    return history.entries()


@router.get("/{id}", response_model=Results | Measurement | Screen | Diagnosis | ActivationView)
def result(id: str) -> Response:
    """The result, as that kind of job gave it."""
    return reply(history.result_path(id).read_bytes())


@router.delete("/{id}")
def delete(id: str) -> list[history.Entry]:
    """Takes it out of the history. Its tables stay in the data folder, and in the report."""
    history.delete(id)
    return history.entries()
