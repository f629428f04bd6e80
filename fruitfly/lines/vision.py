"""From pictures to the numbers that a readout may use: through a glance of the brain, or (as a control) straight."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import TypeAdapter

from fruitfly.brain.calibration import GlanceDynamics, calibrate, clock_descending, glance_model
from fruitfly.brain.glancer import Glancer, Rest
from fruitfly.brain.model import Intervention, Model
from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.graph import Graph
from fruitfly.eye.retina import Field, Retina
from fruitfly.learning.random_features import random_features, random_mixing
from fruitfly.lines.activity import strongest_lifts
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Option
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress

Readout = Literal["input", "spikes", "pixels"]
Shape = tuple[int, int]  # of a picture

READOUT = Option(
    name="readout",
    title="Readout",
    help="What is read from the DNs: their synaptic input, or their spikes alone.",
    default="input",
    choices=("input", "spikes"),
)
_SPIKE_TICKS, _SPIKE_CHANNELS = 6, 6_000
_SPIKE_SHIFTS = ((0.0, 0.0), (2.0, -2.0), (-2.0, 2.0))


def examples_option(default: int) -> Option:
    return Option(
        name="examples",
        title="Examples",
        help="How many decisions the readout is trained on.",
        default=default,
        bounds=(50, 1_000_000),
    )


@dataclass(frozen=True)
class Recipe:
    """Every setting of a glancing fly."""

    readout: Readout = "input"
    seed: int = 0
    moves: int = 0  # that a teacher shows it
    channels: int = 3_000
    dynamics: GlanceDynamics = field(default_factory=GlanceDynamics)
    view: Field = field(default_factory=Field)
    shifts: tuple[tuple[float, float], ...] = ((0.0, 0.0),)  # of the view on the eye: a look is a glance at each
    random_features: bool = False  # in place of the brain, and as many as it would give

    @classmethod
    def of(cls, setup: Setup, ticks: int = GlanceDynamics.ticks) -> "Recipe":
        """A spike tells far less than a DN's input does, so for spikes a look is three short glances."""
        readout, examples = setup.options.get("readout", READOUT.default), setup.options.get("examples", 0)
        recipe = cls(readout, setup.training_seed, examples, dynamics=GlanceDynamics(ticks))
        recipe = replace(recipe, random_features=setup.bypass == "random-features")
        if readout == "spikes":
            dynamics = GlanceDynamics(ticks=_SPIKE_TICKS)
            recipe = replace(recipe, dynamics=dynamics, shifts=_SPIKE_SHIFTS, channels=_SPIKE_CHANNELS)
        return replace(recipe, readout="pixels") if setup.bypass == "pixels" else recipe

    @property
    def bypasses_brain(self) -> bool:
        return self.readout == "pixels" or self.random_features


class Calibration(NamedTuple):
    """What pictures alone decided about one brain. Channels are numbered by tick, then by shift, then by DN."""

    recipe: Recipe
    arrays: dict[str, np.ndarray]

    @property
    def header(self) -> dict[str, Any]:
        return {"recipe": asdict(self.recipe)}

    @property
    def stored(self) -> Learned:
        return Learned(self.header, self.arrays)

    @classmethod
    def within(cls, learned: Learned) -> "Calibration":
        header, arrays = learned
        names = ("gain", "tonic", "v", "fired", "typical", "dn_currents", "channels", "mixing")
        return cls(
            TypeAdapter(Recipe).validate_python(header["recipe"]),
            {name: arrays[name] for name in names if name in arrays},
        )

    def for_examples(self, examples: int) -> "Calibration":
        return self._replace(recipe=replace(self.recipe, moves=min(examples, self.recipe.moves)))

    def model(self, graph: Graph) -> Model:
        return glance_model(graph, self.arrays["gain"], self.arrays["tonic"])

    @property
    def rest(self) -> Rest:
        arrays, ticks = self.arrays, self.recipe.dynamics.ticks
        return Rest(arrays["v"], arrays["fired"], ticks, arrays["typical"], arrays.get("dn_currents"))


class Vision(Protocol):
    bypasses_brain: bool

    def features(self, pictures: np.ndarray) -> np.ndarray:
        """(..., rows, columns) to (..., features)."""

    def intervene(self, intervention: Intervention) -> None: ...


class PixelVision:
    bypasses_brain = True

    def features(self, pictures: np.ndarray) -> np.ndarray:
        return pictures.reshape(*pictures.shape[:-2], -1)

    def intervene(self, intervention: Intervention) -> None:
        """There is no brain to operate on."""


class RandomVision(PixelVision):
    def __init__(self, mixing: np.ndarray) -> None:
        self._mixing = mixing

    def features(self, pictures: np.ndarray) -> np.ndarray:
        return random_features(super().features(pictures), self._mixing)


class BrainVision:
    """Pictures go in through the photoreceptors only, and come out through the DNs only."""

    bypasses_brain = False

    def __init__(self, graph: Graph, calibration: Calibration, shape: Shape, threads: int) -> None:
        self.graph, self.channels = graph, calibration.arrays["channels"]
        self._retinas = _retinas(graph, calibration.recipe, shape)
        self.retina = self._retinas[0]
        self.model = calibration.model(graph)
        self.glancer = Glancer(self.model, calibration.rest, threads)
        self._spikes = calibration.recipe.readout == "spikes"

    def features(self, pictures: np.ndarray) -> np.ndarray:
        flat = pictures.reshape(-1, *pictures.shape[-2:])
        features = np.empty((len(flat), len(self.channels)), np.float32)
        for first in range(0, len(flat), WIDTH):  # a few at a time, since each answer holds every DN and tick
            some = slice(first, first + WIDTH)
            answer = self.glancer.answer(np.concatenate([retina.see(flat[some]) for retina in self._retinas]))
            by_shift = np.split(answer.spikes if self._spikes else answer.received, len(self._retinas))
            features[some] = np.concatenate(by_shift, axis=2).reshape(len(flat[some]), -1).take(self.channels, axis=1)
        return features.reshape(*pictures.shape[:-2], -1)

    def features_under(self, model: Model, pictures: np.ndarray) -> np.ndarray:
        """As they were under an earlier `model`."""
        self.glancer.use(model)
        try:
            return self.features(pictures)
        finally:
            self.glancer.use(self.model)

    @property
    def channel_ticks(self) -> np.ndarray:
        """The tick of each channel, from 0."""
        return self.channels // (len(self._retinas) * (self.graph.size - self.graph.descending.start))

    def intervene(self, intervention: Intervention) -> None:
        self.model = self.model.under(intervention)
        self.glancer.use(self.model)

    def lifts(self, by_channel: np.ndarray) -> dict[int, float]:
        """Sums each DN's channels, and keeps the DNs with the largest sums."""
        first = self.graph.descending.start
        by_dn = np.bincount(self.channels % (self.graph.size - first), by_channel)
        return strongest_lifts(first + np.arange(len(by_dn)), by_dn)


def _retinas(graph: Graph, recipe: Recipe, shape: Shape) -> list[Retina]:
    views = (replace(recipe.view, x=recipe.view.x + right, y=recipe.view.y + up) for right, up in recipe.shifts)
    return [Retina.window(graph.eye_xy, shape, view) for view in views]


def make_vision(graph: Graph, calibration: Calibration, shape: Shape, threads: int) -> Vision:
    if calibration.recipe.random_features:
        return RandomVision(calibration.arrays["mixing"])
    return PixelVision() if calibration.recipe.readout == "pixels" else BrainVision(graph, calibration, shape, threads)


def make_visions(
    graph: Graph, calibration: Calibration, shape: Shape, threads: int, lesion: Intervention | None = None
) -> list[Vision]:
    """One for each thread of a training."""
    visions = [make_vision(graph, calibration, shape, 1) for _ in range(threads)]
    for vision in visions:
        vision.intervene(lesion or Intervention())
    return visions


def calibrate_vision(
    graph: Graph, recipe: Recipe, pictures: np.ndarray, threads: int, progress: Progress
) -> Calibration:
    """`pictures` is a sample of a few hundred."""
    if recipe.readout == "pixels":
        return Calibration(recipe, {})
    shape = pictures.shape[1], pictures.shape[2]
    currents = _retinas(graph, recipe, shape)[0].see(pictures)
    model, rest = calibrate(graph, recipe.dynamics, currents, recipe.seed, threads, progress)
    if recipe.readout == "spikes":
        model, rest = clock_descending(model, rest, currents, threads)
    arrays = {"gain": np.asarray(model.gain), "tonic": np.asarray(model.tonic)}
    arrays |= {} if rest.dn_currents is None else {"dn_currents": rest.dn_currents}
    arrays |= {"v": rest.v, "fired": rest.fired, "typical": rest.typical}
    every = np.arange(rest.ticks * len(recipe.shifts) * (graph.size - graph.descending.start))
    progress.check()
    responses = BrainVision(graph, Calibration(recipe, arrays | {"channels": every}), shape, threads).features(pictures)
    channels = _responsive(responses, recipe.channels)
    if recipe.random_features:
        return Calibration(
            recipe, {"mixing": random_mixing(PixelVision().features(pictures), len(channels), recipe.seed)}
        )
    return Calibration(recipe, arrays | {"channels": channels})


def _responsive(responses: np.ndarray, limit: int) -> np.ndarray:
    """The earliest channels that pictures move: the later a tick, the more of it is the network's own chaos."""
    moved = (responses != np.median(responses, axis=0)).mean(axis=0)
    channels = np.flatnonzero(moved >= 0.02)[:limit]
    return channels if len(channels) else np.zeros(1, np.int64)
