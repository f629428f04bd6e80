"""Teaches the `glance` readout, checks it on held-out moves, and tries other settings if it ranks poorly."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.cells import Layer
from fruitfly.connectome.graph import Graph
from fruitfly.learning.ranking import Ranker, judge
from fruitfly.lines.learned import Attempt, Learned
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration, Recipe, Vision, calibrate_vision, make_visions
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, picture_keys
from fruitfly.tasks.tetris.teacher import Examples, calibration_views, lessons

POOR_REGRET = {"input": 0.6, "spikes": 0.8}
_QUICK_TICKS, _MANY_DNS = 6, 1_000
_BATCH = 50  # moves
_FIRST_MOVES = 100  # after which the fly starts playing
_REMEMBERED_BYTES = 60e6
_REFIT_MOVES = 1_600
_HELD_OUT_SHARE = 0.08
_TRIAL_SHARE = 0.16
_CLEARLY = 0.95  # a gain is clear if it cuts the regret to this share


class _Fit(NamedTuple):
    calibration: Calibration
    weights: np.ndarray
    curve: list[dict[str, float]]  # moves, and regret and R² on held-out moves

    @property
    def regret(self) -> float:
        return self.curve[-1]["regret"]

    @property
    def poor(self) -> bool:
        recipe = self.calibration.recipe
        return bool(self.curve) and not recipe.bypasses_brain and self.regret > POOR_REGRET[recipe.readout]

    def stored(self, tried: list[Attempt]) -> Learned:
        checks = {"curve": self.curve, "tried": [attempt.model_dump() for attempt in tried], "poor": self.poor}
        return Learned(self.calibration.header | checks, self.calibration.arrays | {"weights": self.weights})


def recipe_of(setup: Setup) -> Recipe:
    """With a fly's number of DNs, a glance's seventh tick adds much time and little skill."""
    has_many = setup.graph.layer_sizes[Layer.descending] >= _MANY_DNS
    return Recipe.of(setup, _QUICK_TICKS) if has_many else Recipe.of(setup)


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    return train_by(recipe_of(setup), setup.graph, setup.threads, progress)


def train_by(recipe: Recipe, graph: Graph, threads: int, progress: Progress) -> Iterator[Learned]:
    for first in _stages(graph, recipe, threads, progress):
        yield first.stored([])
    if not first.poor:
        return
    trial_moves = int(recipe.moves * _TRIAL_SHARE)
    to_beat = next(point["regret"] for point in first.curve if point["moves"] >= trial_moves)
    tried, best = [], recipe
    for done, (name, change) in enumerate(_ALTERNATIVES.items()):
        progress.report("trying other settings", done / len(_ALTERNATIVES))
        other = change(best, graph)
        fits = _stages(graph, other, threads, progress.quiet())
        trial = next(fit for fit in fits if fit.curve and fit.curve[-1]["moves"] >= trial_moves)
        tried.append(Attempt(change=name, regret=trial.regret, kept=trial.regret < _CLEARLY * to_beat))
        if tried[-1].kept:
            best, to_beat = other, trial.regret
    *_, second = [first] if best is recipe else _stages(graph, best, threads, progress)
    yield min(first, second, key=lambda fit: fit.regret).stored(tried)


def _stages(graph: Graph, recipe: Recipe, threads: int, progress: Progress) -> Iterator[_Fit]:
    calibration = calibrate_vision(graph, recipe, calibration_views(recipe.seed), threads, progress)
    return _fits(calibration, make_visions(graph, calibration, VIEW_SHAPE, threads), progress)


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    """A new readout, from few moves, of the same brain under a lesion."""
    calibration = Calibration.within(learned).for_examples(_REFIT_MOVES)
    *_, fit = _fits(calibration, make_visions(setup.graph, calibration, VIEW_SHAPE, setup.threads, lesion), progress)
    return fit.stored([])


def _fits(calibration: Calibration, visions: list[Vision], progress: Progress) -> Iterator[_Fit]:
    """A readout each time that the number of examples has doubled, and at the end.

    Past half of the examples, it ends as soon as a doubling has brought no clear gain.
    """
    recipe = calibration.recipe
    remembered: dict[bytes, np.ndarray] = {}  # common pictures come early, and come again

    def glance(vision: Vision, batch: Examples) -> Examples:
        progress.check()
        pictures = batch.pictures.reshape(-1, *VIEW_SHAPE)
        keys = picture_keys(pictures)
        new = {key: k for k, key in enumerate(keys) if key not in remembered}
        found = dict(zip(new, vision.features(pictures[list(new.values())]), strict=True)) if new else {}
        features = np.array([found[key] if key in found else remembered[key] for key in keys])
        if len(remembered) * features[0].nbytes < _REMEMBERED_BYTES:
            remembered.update(found)
        return batch._replace(pictures=features.reshape(*batch.values.shape, -1))

    def batches(source: Iterator[Examples], moves: float) -> Iterator[Examples]:
        return in_order(glance, visions, islice(source, -(-int(moves) // _BATCH)))

    progress.report("training")
    teaching, checking = (lessons(purpose, recipe.seed, _BATCH) for purpose in (Purpose.teaching, Purpose.held_out))
    first = list(batches(teaching, min(_FIRST_MOVES, recipe.moves)))
    ranker, curve = Ranker(np.concatenate([batch.pictures for batch in first])), list[dict[str, float]]()
    for batch in first:
        ranker.add(*batch)
    yield _Fit(calibration, ranker.solve(), curve)  # unchecked, so that play need not wait
    held_out = list(batches(checking, max(recipe.moves * _HELD_OUT_SHARE, _BATCH)))
    while not curve or ranker.decisions < recipe.moves:
        for batch in batches(teaching, min(ranker.decisions, max(recipe.moves - ranker.decisions, 0))):
            ranker.add(*batch)
            progress.report("training", ranker.decisions / recipe.moves)
        weights = ranker.solve()
        scores = np.concatenate([(features * weights).sum(axis=2) for features, _ in held_out])
        quality = judge(scores, np.concatenate([values for _, values in held_out]))
        curve = [*curve, {"moves": ranker.decisions, **quality._asdict()}]
        yield _Fit(calibration, weights, curve)
        if 2 * ranker.decisions > recipe.moves and len(curve) > 1 and quality.regret > _CLEARLY * curve[-2]["regret"]:
            return


def _longer(recipe: Recipe, _: Graph) -> Recipe:
    """A glance is read only for as many ticks as give enough channels, so it needs room for more of both."""
    dynamics = replace(recipe.dynamics, ticks=recipe.dynamics.ticks + 1)
    return replace(recipe, dynamics=dynamics, channels=recipe.channels * 3 // 2)


def _on_the_receptors(recipe: Recipe, graph: Graph) -> Recipe:
    (left, bottom), (right, top) = np.percentile(graph.eye_xy, [8, 92], axis=0).tolist()
    half_width, half_height = max((right - left) / 2, 1.0), max((top - bottom) / 2, 1.0)
    view = replace(
        recipe.view, x=left + half_width, y=bottom + half_height, half_width=half_width, half_height=half_height
    )
    return replace(recipe, view=view)


_ALTERNATIVES = {
    "the view where the photoreceptors are": _on_the_receptors,
    "a longer glance": _longer,
}
