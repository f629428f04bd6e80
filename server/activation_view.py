"""An activation with what the page draws of its first trial: a raster, and the activity as it spreads."""

from pathlib import Path

import numpy as np

from fruitfly.brain.shiu.model import STEPS_A_SECOND
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.queries import CellBrief, Index
from fruitfly.lab.activation.experiment import Responses
from fruitfly.lab.activation.records import RATES, SPIKES, WORKBOOK, Activation
from fruitfly.records import Record

_STEPS_A_MS = STEPS_A_SECOND // 1_000
_RASTER_MS, _ACTIVATED_ROWS, _RESPONDER_ROWS = 500, 4, 16
_FILM_MS, _FILM_SPIKES = 150, 60_000


class RasterRow(CellBrief):
    activated: bool
    spikes_ms: list[float]


class Film(Record):
    """Every spike of the first moments."""

    ms: float
    activated: list[int]  # those of these cells that are driven
    cells: list[int]
    times_ms: list[float]


class ActivationView(Activation):
    folder: str  # under the data folder's results/
    files: list[str]
    raster_ms: float
    raster: list[RasterRow]
    film: Film


def view_of(graph: Graph, found: Responses, folder: Path) -> ActivationView:
    trial, brief = found.first_trial, Index(graph).brief
    times, length = trial.steps / _STEPS_A_MS, trial.length / _STEPS_A_MS
    driven = np.flatnonzero(found.activated)[:_ACTIVATED_ROWS].tolist()
    raster = [
        RasterRow(
            **dict(brief(cell)),
            activated=cell in driven,
            spikes_ms=times[(trial.cells == cell) & (times < _RASTER_MS)].tolist(),
        )
        for cell in (*driven, *(cell.index for cell in found.summary.responders[:_RESPONDER_ROWS]))
    ]
    film_ms = min(_FILM_MS, length, *times[_FILM_SPIKES:][:1])
    cells = trial.cells[times < film_ms]
    film = Film(
        ms=film_ms,
        activated=np.unique(cells[found.activated[cells]]).tolist(),
        cells=cells.tolist(),
        times_ms=times[: len(cells)].tolist(),
    )
    return ActivationView(
        **dict(found.summary),
        folder=folder.name,
        files=[name for name in (RATES, WORKBOOK, SPIKES) if (folder / name).exists()],
        raster_ms=min(_RASTER_MS, length),
        raster=raster,
        film=film,
    )
