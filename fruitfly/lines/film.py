"""A glance run once more through the whole brain, tick by tick, for whoever is watching."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Model
from fruitfly.lines.activity import Activity, DarkGlance
from fruitfly.lines.vision import BrainVision
from fruitfly.storage import digest

_NONE = np.empty(0, np.int32)


class Film(NamedTuple):
    picture: np.ndarray
    light: np.ndarray
    fired: list[np.ndarray]  # by tick; nothing at tick 0
    voltages: dict[int, list[float]]
    rates: np.ndarray
    model: Model  # as it was then
    dark: DarkGlance


class Playback:
    """Films each new picture once, and remembers how much of it has been shown."""

    def __init__(self, vision: BrainVision) -> None:
        self.ticks = vision.glancer.rest.ticks
        self.film: Film | None = None
        self._vision, self._shown = vision, 0
        self._dark: dict[str, DarkGlance] = {}  # the last, by the interventions that act in the dark

    def show(self, picture: np.ndarray | None, tick: int, watched: Sequence[int], sampled: bool) -> Activity | None:
        """That tick of the glance at `picture`. If `sampled`, the next tick of whichever glance is being shown."""
        samples = []
        if self.film and self.film.model is not self._vision.model:
            self.film = None
        if picture is not None and not (sampled and self.film and self._shown < self.ticks):
            is_new = not self.film or not np.array_equal(self.film.picture, picture)
            if is_new or (self.film and not self.film.voltages.keys() >= set(watched)):
                self.film, self._shown = self._record(picture, watched), 0
                samples = [self.film.rates] if is_new else []
        if not (film := self.film):
            return None
        before, self._shown = self._shown, min(self._shown + 1 if sampled else tick, self.ticks)
        traces = {cell: voltages[before : self._shown] for cell, voltages in film.voltages.items()}
        tick, fired = self._shown, film.fired[self._shown]
        return Activity(film.rates, film.light, fired, samples=samples, traces=traces, glance_tick=tick, dark=film.dark)

    def _record(self, picture: np.ndarray, watched: Sequence[int]) -> Film:
        vision = self._vision
        light = vision.retina.see(picture)
        fired, voltages = [_NONE], []
        for cells in vision.glancer.ticks(light):
            fired.append(cells)
            voltages.append(vision.glancer.brain.probe(watched))
        by_cell = dict(zip(watched, np.transpose(voltages).tolist(), strict=True))
        rates = np.mean([vision.graph.rates(cells) for cells in fired[1:]], axis=0)
        dark = self.film.dark if self.film else self._in_the_dark(0 * light)
        return Film(picture, light * vision.glancer.sight, fired, by_cell, rates, vision.model, dark)

    def _in_the_dark(self, no_light: np.ndarray) -> DarkGlance:
        done = self._vision.model.intervention
        if (key := digest(done.silenced, len(done.silenced), done.stimulated, done.current)) not in self._dark:
            fired = [_NONE, *self._vision.glancer.ticks(no_light)]
            self._dark = {key: DarkGlance(digest(*fired[1:]), fired)}
        return self._dark[key]
