"""From pictures to the numbers that a readout may use: through a glance of the brain, or (as a control) straight."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import TypeAdapter

from fruitfly.brain.calibration import GlanceDynamics, calibrate, glance_model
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
_FEWEST_TICKS = 5  # light takes so many to reach a DN by the usual way: lamina, medulla, projection neuron
_LEAST_MOVED = 0.02  # the share of the pictures that must move a channel
_ENOUGH = 0.4  # of the most channels that a recipe takes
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
        names = ("gain", "tonic", "v", "fired", "clock", "dn_currents", "channels", "mixing")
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
        clock = arrays.get("clock", arrays.get("dn_currents"))  # readouts stored by 0.4 clock only the DNs, or nothing
        return Rest(arrays["v"], arrays["fired"], ticks, clock)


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
        recipe, rest = calibration.recipe, calibration.rest
        self.graph = graph
        self.channels = calibration.arrays["channels"]
        layout = rest.ticks, len(recipe.shifts), graph.size - graph.descending.start
        self.channel_ticks, shift_of, self._channel_dns = np.unravel_index(self.channels, layout)
        rows = self.channel_ticks * layout[2] + self._channel_dns
        # For each shift, its channels, and their rows in the glancer's answers. A slice is much the quicker to fill.
        by_shift = [slice(None)] if layout[1] == 1 else [shift_of == shift for shift in range(layout[1])]
        self._reading = [(channels, rows[channels]) for channels in by_shift]
        self.retina = _retinas(graph.eye_xy, recipe, shape)[0]
        columns, column_of = np.unique(graph.eye_xy, axis=0, return_inverse=True)
        self._retinas = _retinas(columns, recipe, shape)  # several photoreceptors share each column
        self.model = calibration.model(graph)
        self.glancer = Glancer(self.model, rest, threads, int(self.channel_ticks.max()) + 1, column_of)
        self._spikes = recipe.readout == "spikes"

    def features(self, pictures: np.ndarray) -> np.ndarray:
        flat = pictures.reshape(-1, *pictures.shape[-2:])
        features = np.empty((len(flat), len(self.channels)), np.float32)
        at_once = WIDTH // len(self._retinas)
        for first in range(0, len(flat), at_once):
            some = flat[first : first + at_once]
            self.glancer.look(np.concatenate([retina.see(some) for retina in self._retinas]))
            answers = (self.glancer.spikes() if self._spikes else self.glancer.received()).reshape(-1, WIDTH)
            for shift, (channels, rows) in enumerate(self._reading):
                lanes = slice(shift * len(some), (shift + 1) * len(some))
                features[first : first + at_once, channels] = answers.take(rows, axis=0)[:, lanes].T
        return features.reshape(*pictures.shape[:-2], -1)

    def features_under(self, model: Model, pictures: np.ndarray) -> np.ndarray:
        """As they were under an earlier `model`."""
        self.glancer.use(model)
        try:
            return self.features(pictures)
        finally:
            self.glancer.use(self.model)

    def intervene(self, intervention: Intervention) -> None:
        self.model = self.model.under(intervention)
        self.glancer.use(self.model)

    def lifts(self, by_channel: np.ndarray) -> dict[int, float]:
        """Sums each DN's channels, and keeps the DNs with the largest sums."""
        first = self.graph.descending.start
        by_dn = np.bincount(self._channel_dns, by_channel)
        return strongest_lifts(first + np.arange(len(by_dn)), by_dn)


def _retinas(xy: np.ndarray, recipe: Recipe, shape: Shape) -> list[Retina]:
    views = (replace(recipe.view, x=recipe.view.x + right, y=recipe.view.y + up) for right, up in recipe.shifts)
    return [Retina.window(xy, shape, view) for view in views]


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
    currents = _retinas(graph.eye_xy, recipe, shape)[0].see(pictures)
    model, rest = calibrate(graph, recipe.dynamics, currents, recipe.seed, threads, progress)
    assert rest.clock is not None
    arrays = {"gain": np.asarray(model.gain), "tonic": np.asarray(model.tonic)}
    arrays |= {"v": rest.v, "fired": rest.fired, "clock": rest.clock}
    channels = _responsive_channels(graph, Calibration(recipe, arrays), pictures, threads, progress)
    if recipe.random_features:
        return Calibration(
            recipe, {"mixing": random_mixing(PixelVision().features(pictures), len(channels), recipe.seed)}
        )
    return Calibration(recipe, arrays | {"channels": channels})


def _responsive_channels(
    graph: Graph, calibration: Calibration, pictures: np.ndarray, threads: int, progress: Progress
) -> np.ndarray:
    """Those that pictures move, from as few ticks as give enough: each further tick costs several times the last."""
    recipe, shape = calibration.recipe, (pictures.shape[1], pictures.shape[2])
    channels_a_tick = len(recipe.shifts) * (graph.size - graph.descending.start)
    for depth in range(min(_FEWEST_TICKS, recipe.dynamics.ticks), recipe.dynamics.ticks + 1):
        progress.check()
        trial = calibration._replace(arrays=calibration.arrays | {"channels": np.arange(depth * channels_a_tick)})
        responses = BrainVision(graph, trial, shape, threads).features(pictures)
        moved = (responses != np.median(responses, axis=0)).mean(axis=0)
        channels = np.flatnonzero(moved >= _LEAST_MOVED)
        if len(channels) >= _ENOUGH * recipe.channels:
            break
    return channels[: recipe.channels] if len(channels) else np.zeros(1, np.int64)
