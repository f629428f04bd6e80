"""From pictures to the numbers that a readout may use: through the brain, or (as a control) straight."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import TypeAdapter

from fruitfly.brain.calibration import GlanceDynamics, calibrate, glance_model, sensitise_descending
from fruitfly.brain.glancer import Glancer, Rest
from fruitfly.brain.model import Intervention, Model
from fruitfly.connectome.graph import Graph
from fruitfly.eye.retina import Field, Retina
from fruitfly.lines.teacher import unlabelled_views
from fruitfly.lines.view import VIEW_SHAPE
from fruitfly.progress import Progress

Readout = Literal["input", "spikes", "pixels"]
_SAMPLE_MOVES = 128


@dataclass(frozen=True)
class Recipe:
    """Every setting of a glancing fly."""

    readout: Readout = "input"
    seed: int = 0
    moves: int = 10_000
    channels: int = 3_000
    dynamics: GlanceDynamics = field(default_factory=GlanceDynamics)
    view: Field = field(default_factory=Field)

    @classmethod
    def default(cls, readout: Readout = "input", seed: int = 0) -> "Recipe":
        """To make DNs spike takes a tick more, and more central gain, than to reach their synapses."""
        spiking = GlanceDynamics(ticks=8, gains=(0.3, 8.0, 8.0, 8.0, 20.0, 8.0, 2.0, 2.0))
        return cls(readout, seed, dynamics=spiking) if readout == "spikes" else cls(readout, seed)


class Calibration(NamedTuple):
    """What pictures alone decided about one brain. A channel is tick × DNs + DN, counting ticks from 0."""

    recipe: Recipe
    arrays: dict[str, np.ndarray]

    @property
    def header(self) -> dict[str, Any]:
        return {"recipe": asdict(self.recipe)}

    @classmethod
    def from_stored(cls, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Calibration":
        names = ("gain", "tonic", "v", "fired", "typical", "channels")
        return cls(
            TypeAdapter(Recipe).validate_python(header["recipe"]),
            {name: arrays[name] for name in names if name in arrays},
        )

    def model(self, graph: Graph) -> Model:
        return glance_model(graph, self.arrays["gain"], self.arrays["tonic"])

    @property
    def rest(self) -> Rest:
        return Rest(self.arrays["v"], self.arrays["fired"], self.recipe.dynamics.ticks, self.arrays["typical"])


class Sense(Protocol):
    def features(self, pictures: np.ndarray) -> np.ndarray:
        """(..., rows, columns) to (..., features)."""

    def intervene(self, intervention: Intervention) -> None: ...


class PixelSense:
    def features(self, pictures: np.ndarray) -> np.ndarray:
        return pictures.reshape(*pictures.shape[:-2], -1)

    def intervene(self, intervention: Intervention) -> None:
        """There is no brain to operate on."""


class BrainSense:
    """Pictures go in through the photoreceptors only, and come out through the DNs only."""

    def __init__(self, graph: Graph, calibration: Calibration, threads: int) -> None:
        self.graph, self.channels = graph, calibration.arrays["channels"]
        self.retina = Retina.window(graph.eye_xy, VIEW_SHAPE, calibration.recipe.view)
        self.model = calibration.model(graph)
        self.glancer = Glancer(self.model, calibration.rest, threads)
        self._spikes = calibration.recipe.readout == "spikes"

    def features(self, pictures: np.ndarray) -> np.ndarray:
        answer = self.glancer.answer(self.retina.see(pictures.reshape(-1, *VIEW_SHAPE)))
        every = answer.spikes if self._spikes else answer.received
        return every.reshape(*pictures.shape[:-2], -1).take(self.channels, axis=-1).astype(np.float32)

    def intervene(self, intervention: Intervention) -> None:
        self.model = self.model.under(intervention)
        self.glancer.use(self.model)


def make_sense(graph: Graph, calibration: Calibration, threads: int) -> Sense:
    return PixelSense() if calibration.recipe.readout == "pixels" else BrainSense(graph, calibration, threads)


def calibrate_sense(graph: Graph, recipe: Recipe, threads: int, progress: Progress) -> Calibration:
    if recipe.readout == "pixels":
        return Calibration(recipe, {})
    pictures = unlabelled_views(recipe.seed, _SAMPLE_MOVES).reshape(-1, *VIEW_SHAPE)
    currents = Retina.window(graph.eye_xy, VIEW_SHAPE, recipe.view).see(pictures)
    model, rest = calibrate(graph, recipe.dynamics, currents, recipe.seed, threads, progress)
    if recipe.readout == "spikes":
        model = sensitise_descending(model, rest, currents, threads)
    arrays = {"gain": np.asarray(model.gain), "tonic": np.asarray(model.tonic)}
    arrays |= {"v": rest.v, "fired": rest.fired, "typical": rest.typical}
    every = np.arange(rest.ticks * (graph.size - graph.descending.start))
    progress.check()
    responses = BrainSense(graph, Calibration(recipe, arrays | {"channels": every}), threads).features(pictures)
    return Calibration(recipe, arrays | {"channels": _responsive(responses, recipe.channels)})


def _responsive(responses: np.ndarray, limit: int) -> np.ndarray:
    """The earliest channels that pictures move: the later a tick, the more of it is the network's own chaos."""
    moved = (responses != np.median(responses, axis=0)).mean(axis=0)
    channels = np.flatnonzero(moved >= 0.02)[:limit]
    return channels if len(channels) else np.zeros(1, np.int64)
