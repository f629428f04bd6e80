"""Teaches the `glance` readout, checks it on held-out moves, and remembers the result for each brain."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.learning.ranking import Ranker, judge
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.senses import Calibration, Recipe, Sense, calibrate_sense, make_sense
from fruitfly.lines.teacher import Examples, lessons
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.storage import data_folder, digest, exclusive, read_arrays, write_arrays

FORMAT = 1
METHOD = 1  # raise it whenever a change would train a different readout, so that caches are rebuilt
POOR_REGRET = {"input": 0.6, "spikes": 1.6, "pixels": float("inf")}
_BATCH = 50  # moves
_HELD_OUT_SHARE = 0.08
_PILOT_SHARE = 0.16
_CLEARLY = 0.95  # a change is kept if it cuts a short trial's regret to this share


class Trained(NamedTuple):
    calibration: Calibration
    weights: np.ndarray
    curve: list[dict[str, float]]  # moves, and regret and R² on held-out moves
    tried: list[dict[str, Any]]  # other settings, if the first ranked poorly

    @property
    def regret(self) -> float:
        return self.curve[-1]["regret"]

    @property
    def poor(self) -> bool:
        return self.regret > POOR_REGRET[self.calibration.recipe.readout]

    @property
    def report(self) -> dict[str, Any]:
        readout = {"weights": len(self.weights), "fingerprint": digest(self.weights)}
        return self.calibration.header | readout | {"curve": self.curve, "tried": self.tried, "poor": self.poor}

    def save(self, path: Path) -> None:
        write_arrays(path, {"format": FORMAT, **self.report}, self.calibration.arrays | {"weights": self.weights})

    @classmethod
    def load(cls, path: Path) -> "Trained":
        header, arrays = read_arrays(path, FORMAT)
        return cls(Calibration.from_stored(header, arrays), arrays["weights"], header["curve"], header["tried"])


Listener = Callable[[Trained], None]


def _cache_path(graph: Graph, recipe: Recipe) -> Path:
    return data_folder() / "cache" / f"glance-{digest(METHOD, graph.fingerprint, asdict(recipe))}.npz"


def cached(graph: Graph, recipe: Recipe) -> Trained | None:
    try:
        return Trained.load(_cache_path(graph, recipe))
    except (FileNotFoundError, FruitFlyError):
        return None


def calibration_for(graph: Graph, recipe: Recipe, threads: int, progress: Progress) -> Calibration:
    """The one that `glance` settled on, or a fresh one if it has not been trained."""
    known = cached(graph, recipe)
    return known.calibration if known else calibrate_sense(graph, recipe, threads, progress)


def trained(
    graph: Graph, recipe: Recipe, threads: int, progress: Progress, listener: Listener = lambda _: None
) -> Trained:
    """From the cache, else trained now. `listener` gets each readout on the way, so that play can begin."""
    path = _cache_path(graph, recipe)
    with exclusive(path, progress):
        if not (result := cached(graph, recipe)):
            result = _train_and_check(graph, recipe, threads, progress, listener)
            result.save(path)
    return result


def _train_and_check(graph: Graph, recipe: Recipe, threads: int, progress: Progress, listener: Listener) -> Trained:
    first = _train(graph, recipe, threads, progress, listener)
    if not first.poor:
        return first
    pilot_moves = int(recipe.moves * _PILOT_SHARE)
    to_beat = next(point["regret"] for point in first.curve if point["moves"] >= pilot_moves)
    tried, best = [], recipe
    for done, (name, change) in enumerate(_ALTERNATIVES.items()):
        progress.report("trying other settings", done / len(_ALTERNATIVES))
        other = change(best, graph)
        pilot = next(p for p in _stages(graph, other, threads, progress.quiet()) if p.curve[-1]["moves"] >= pilot_moves)
        tried.append({"change": name, "regret": pilot.regret, "kept": pilot.regret < _CLEARLY * to_beat})
        if tried[-1]["kept"]:
            best, to_beat = other, pilot.regret
    second = first if best is recipe else _train(graph, best, threads, progress, lambda _: None)
    return min(first, second, key=lambda fly: fly.regret)._replace(tried=tried)


def _train(graph: Graph, recipe: Recipe, threads: int, progress: Progress, listener: Listener) -> Trained:
    for stage in _stages(graph, recipe, threads, progress):
        listener(stage)
    return stage


def _stages(graph: Graph, recipe: Recipe, threads: int, progress: Progress) -> Iterator[Trained]:
    """A readout each time that the number of examples has doubled, and at the end."""
    calibration = calibrate_sense(graph, recipe, threads, progress)
    senses = [make_sense(graph, calibration, 1) for _ in range(threads)]

    def glance(sense: Sense, batch: Examples) -> Examples:
        progress.check()
        return batch._replace(pictures=sense.features(batch.pictures))

    def batches(purpose: Purpose, moves: float) -> Iterator[Examples]:
        return in_order(glance, senses, islice(lessons(purpose, recipe.seed, _BATCH), -(-int(moves) // _BATCH)))

    progress.report("training")
    held_out = list(batches(Purpose.held_out, max(recipe.moves * _HELD_OUT_SHARE, _BATCH)))
    ranker, due = Ranker(np.concatenate([batch.pictures for batch in held_out[:4]])), 4 * _BATCH
    curve: list[dict[str, float]] = []
    for batch in batches(Purpose.teaching, recipe.moves):
        ranker.add(*batch)
        progress.report("training", ranker.decisions / recipe.moves)
        if ranker.decisions >= min(due, recipe.moves):
            weights, due = ranker.solve(), 2 * due
            scores = np.concatenate([(features * weights).sum(axis=2) for features, _ in held_out])
            quality = judge(scores, np.concatenate([values for _, values in held_out]))
            curve = [*curve, {"moves": ranker.decisions, **quality._asdict()}]
            yield Trained(calibration, weights, curve, [])


def _with_gains(*factors: float) -> Callable[[Recipe, Graph], Recipe]:
    def change(recipe: Recipe, _: Graph) -> Recipe:
        gains = tuple(gain * factor for gain, factor in zip(recipe.dynamics.gains, factors, strict=True))
        return replace(recipe, dynamics=replace(recipe.dynamics, gains=gains))

    return change


def _longer(recipe: Recipe, _: Graph) -> Recipe:
    return replace(recipe, dynamics=replace(recipe.dynamics, ticks=recipe.dynamics.ticks + 2))


def _on_the_receptors(recipe: Recipe, graph: Graph) -> Recipe:
    (left, bottom), (right, top) = np.percentile(graph.eye_xy, [8, 92], axis=0).tolist()
    half_width, half_height = max((right - left) / 2, 1.0), max((top - bottom) / 2, 1.0)
    view = replace(
        recipe.view, x=left + half_width, y=bottom + half_height, half_width=half_width, half_height=half_height
    )
    return replace(recipe, view=view)


_ALTERNATIVES = {
    "the view where the photoreceptors are": _on_the_receptors,
    "more optic gain": _with_gains(1, 2, 2, 2, 2, 1, 1, 1),
    "less optic gain": _with_gains(1, 0.5, 0.5, 0.5, 0.5, 1, 1, 1),
    "more central gain": _with_gains(1, 1, 1, 1, 1, 4, 1, 1),
    "a longer glance": _longer,
}
