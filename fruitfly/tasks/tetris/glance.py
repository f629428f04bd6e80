"""The `glance` line: the fly looks at each place, and one linear readout of its DNs scores the look."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.activity import Activity, Decision, Pool
from fruitfly.lines.film import Playback
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS, Curve, LineSpec
from fruitfly.lines.vision import READOUT, BrainVision, Calibration, examples_option, make_vision
from fruitfly.tasks.tetris.environment import TetrisObservation
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, picture_keys, views
from fruitfly.tasks.tetris.placing import PlacingLine
from fruitfly.tasks.tetris.training import refit, train

CODE_DOES = "Ordinary code lists the places, crops the view, draws the gauge, resets the brain and presses the keys."
_MEMORY = 80_000  # pictures


class Scoring(NamedTuple):
    pictures: np.ndarray
    weights: np.ndarray
    scores: np.ndarray


class RunningScores(NamedTuple):
    """For those who watch: how each place's score builds up during its glance, less that of the average place."""

    places: list[int]
    weights: np.ndarray
    by_tick: np.ndarray  # places × ticks, from tick 0


class GlancingLine(PlacingLine):
    """What `glance` and `dqn` share. They differ in where the weights come from."""

    def __init__(self, setup: Setup, calibration: Calibration, weights: np.ndarray) -> None:
        self.calibration, self.weights = calibration, weights
        self.vision = make_vision(setup.graph, calibration, VIEW_SHAPE, setup.threads)
        self._scoring = Scoring(np.empty(0), weights, np.empty(0))
        self._last_choice: tuple[Scoring, int] | None = None
        self._remembered: dict[bytes, float] = {}
        self._playback: Playback | None = None
        if isinstance(self.vision, BrainVision):
            self._playback = Playback(self.vision)
            self.look_ticks = self._playback.ticks
        self._running: RunningScores | None = None

    def start(self, seed: int, observation: TetrisObservation) -> None:
        super().start(seed, observation)
        self._last_choice = None

    def evaluate(self) -> np.ndarray:
        """The brain always answers a picture the same way, so one that it has seen is not shown again."""
        pictures, weights = views(self.board, self.places), self.weights  # training may replace them at any time
        if weights is not self._scoring.weights or len(self._remembered) > _MEMORY:
            self.forget()
        keys = picture_keys(pictures)
        if new := {key: k for k, key in enumerate(keys) if key not in self._remembered}:
            scores = (self.vision.features(pictures[list(new.values())]) * weights).sum(axis=1)
            self._remembered.update(zip(new, scores.tolist(), strict=True))
        self._scoring = Scoring(pictures, weights, np.array([self._remembered[key] for key in keys]))
        return self._scoring.scores

    def forget(self) -> None:
        self._remembered.clear()

    def choose(self) -> int:
        chosen = super().choose()
        self._last_choice = self._scoring, chosen
        return chosen

    def intervene(self, intervention: Intervention) -> None:
        self.vision.intervene(intervention)
        self._last_choice = self._running = None
        self.forget()
        self.reconsider()

    def explain(self) -> Decision | None:
        return self.explain_later()()

    def explain_later(self) -> Callable[[], Decision | None]:
        """With the DNs that did most to lift the choice above the average place."""
        if not self._last_choice or not isinstance(vision := self.vision, BrainVision):
            return lambda: None
        ((pictures, weights, scores), chosen), model = self._last_choice, vision.model

        def explain() -> Decision:
            features = vision.features_under(model, pictures)
            lifts = vision.lifts((features[chosen] - features.mean(axis=0)) * weights)
            return Decision(scores - scores.mean(), chosen, lifts, pictures)

        return explain

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        picture = views(self.board, [self.places[self.looking_at]])[0] if self.places else None
        tick = (self.looked - 1) % self.look_ticks + 1 if self.looked else 0
        if not self._playback or not (activity := self._playback.show(picture, tick, watched, sampled)):
            return None
        return activity if sampled or not self.places else replace(activity, pools=self._pools(tick))

    def _pools(self, tick: int) -> dict[str, Pool]:
        """The score of the place in view so far, and the best of those that have had their whole glance."""
        scores = self._running_scores()
        scale = round(float(np.abs(scores).max()), 1) or 1.0
        finished = scores[: self.looked // self.look_ticks, -1]
        values = {"this_place": scores[self.looking_at, tick], "best_place": finished.max() if len(finished) else 0}
        return {name: Pool(value=round(value, 2), least=-scale, full_scale=scale) for name, value in values.items()}

    def _running_scores(self) -> np.ndarray:
        assert isinstance(self.vision, BrainVision)
        known, weights = self._running, self.weights
        if not known or known.places is not self.places or known.weights is not weights:
            features = self.vision.features(views(self.board, self.places))
            arrived = self.vision.channel_ticks[:, None] < np.arange(self.look_ticks + 1)
            by_tick = ((features - features.mean(axis=0)) * weights) @ arrived
            known = self._running = RunningScores(self.places, weights, by_tick.astype(float))
        return known.by_tick


class GlanceLine(GlancingLine):
    def __init__(self, setup: Setup, learned: Learned) -> None:
        super().__init__(setup, Calibration.within(learned), setup.shuffled_if_asked(learned.arrays["weights"]))

    def improve(self, learned: Learned) -> bool:
        if same_brain := Calibration.within(learned).recipe == self.calibration.recipe:
            self.weights = learned.arrays["weights"]
        return same_brain


GLANCE = LineSpec(
    name="glance",
    title="looks at each place",
    about=f"glance reads the DNs' {{readout}} through one trained linear readout. {CODE_DOES}",
    build=GlanceLine,
    needs=BrainKind.whole,
    controls=READOUT_CONTROLS,
    options=(READOUT, examples_option(10_000)),
    train=train,
    refit=refit,
    real_time=False,
    curve=Curve(x="moves", y="r2", says="How well the readout ranks unseen places (R²), by moves of training."),
)
