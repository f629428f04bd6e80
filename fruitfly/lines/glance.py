"""The `glance` line: the fly looks at each place, and one linear readout of its DNs scores the look."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.lines.base import Activity
from fruitfly.lines.placing import PlacingLine
from fruitfly.lines.pools import Pools
from fruitfly.lines.senses import BrainSense, Sense
from fruitfly.lines.view import views

_MEMORY = 80_000  # pictures


class Decision(NamedTuple):
    pictures: np.ndarray
    weights: np.ndarray
    scores: np.ndarray


class _Film(NamedTuple):
    """One glance, run through the whole brain for whoever is watching."""

    of: tuple[object, ...]
    light: np.ndarray
    fired: list[np.ndarray]
    voltages: dict[int, list[float]]
    rates: np.ndarray
    pools: dict[str, dict[str, float | None]]


class GlanceLine(PlacingLine):
    def __init__(self, sense: Sense, weights: np.ndarray) -> None:
        super().__init__()
        self.sense, self.weights = sense, weights
        self._last: tuple[Decision, int] | None = None
        self._film: _Film | None = None
        self._remembered: dict[bytes, float] = {}
        self._decision = Decision(np.empty(0), weights, np.empty(0))
        self._shown = 0  # ticks of the film
        if isinstance(sense, BrainSense):
            self.look_ticks, self._pools = sense.glancer.rest.ticks, Pools(sense.graph)

    def evaluate(self) -> np.ndarray:
        """The brain always answers a picture the same way, so one that it has seen is not shown again."""
        pictures, weights = views(self.game.board, self.places), self.weights  # training may replace them at any time
        if weights is not self._decision.weights or len(self._remembered) > _MEMORY:
            self.forget()
        keys = [picture.tobytes() for picture in np.rint(pictures * 255).astype(np.uint8)]
        if new := {key: k for k, key in enumerate(keys) if key not in self._remembered}:
            scores = (self.sense.features(pictures[list(new.values())]) * weights).sum(axis=1)
            self._remembered.update(zip(new, scores.tolist(), strict=True))
        self._decision = Decision(pictures, weights, np.array([self._remembered[key] for key in keys]))
        return self._decision.scores

    def forget(self) -> None:
        self._remembered.clear()

    def choose(self) -> int:
        chosen = super().choose()
        self._last = self._decision, chosen
        return chosen

    def intervene(self, intervention: Intervention) -> None:
        self.sense.intervene(intervention)
        self._film = self._last = None
        self.forget()
        self.reconsider()

    def explain(self, count: int = 12) -> dict[str, Any] | None:
        """The last decision, with the DNs that did most to lift its choice above the average place."""
        if not self._last or not isinstance(self.sense, BrainSense):
            return None
        (pictures, weights, scores), chosen = self._last
        graph, features = self.sense.graph, self.sense.features(pictures)
        first, total = graph.descending.start, graph.size - graph.descending.start
        lift = np.bincount(self.sense.channels % total, (features[chosen] - features.mean(axis=0)) * weights, total)
        return {
            "pictures": pictures.round(2),
            "scores": scores - scores.mean(),
            "chosen": chosen,
            "contributions": {first + int(dn): float(lift[dn]) for dn in np.argsort(-np.abs(lift))[:count]},
        }

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        if not isinstance(self.sense, BrainSense):
            return None
        film, samples = self._film, []
        if self.places and not (sampled and film and self._shown < self.look_ticks):
            of = (self.game.board, self.places[self.looking_at], self.game.pieces)
            if not film or film.of != of or not film.voltages.keys() >= set(watched):
                self._film = self._record(self.sense, of, watched)
                samples = [] if film and film.of == of else [self._film.rates]
                film, self._shown = self._film, 0
        if not film:
            return None
        now = self._shown + 1 if sampled else (self.looked - 1) % self.look_ticks + 1 if self.looked else 0
        before, self._shown = self._shown, min(now, self.look_ticks)
        traces = {cell: voltages[before : self._shown] for cell, voltages in film.voltages.items()}
        return Activity(film.light, film.fired[self._shown], film.rates, film.pools, samples, traces, self._shown)

    def _record(self, sense: BrainSense, of: tuple[object, ...], watched: Sequence[int]) -> _Film:
        light = sense.retina.see(views(self.game.board, [self.places[self.looking_at]])[0])
        brain, fired, voltages = sense.glancer.begin(light), [np.empty(0, np.int32)], []
        for _ in range(self.look_ticks):
            fired.append(brain.step())
            voltages.append(brain.probe(watched))
        by_cell = dict(zip(watched, np.transpose(voltages).tolist(), strict=True))
        rates = np.mean([sense.graph.rates(cells) for cells in fired[1:]], axis=0)
        pools = self._pools.describe(np.mean([self._pools.read(cells) for cells in fired[1:]], axis=0))
        return _Film(of, light * sense.glancer.sight, fired, by_cell, rates, pools)
