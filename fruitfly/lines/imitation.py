"""Trains a linear readout to give a teacher's answers: first in the teacher's games, then in the fly's own (DAgger)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from fruitfly.learning.ridge import Ridge
from fruitfly.lines.learned import Learned
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.parallel import in_order
from fruitfly.progress import Progress

Brain = TypeVar("Brain")


class Lesson(NamedTuple):
    features: np.ndarray
    targets: np.ndarray


class Course(NamedTuple):
    """Counts are of lessons. A readout is fitted after each round."""

    lessons: int
    first_round: int  # which the teacher plays; as many more are held out, for the curve
    round: int
    penalty: float  # of the ridge


def imitate(
    lesson: Callable[[Brain, int, np.ndarray | None], Lesson],
    brains: list[Brain],
    course: Course,
    calibration: Learned,
    seed: int,
    progress: Progress,
) -> Iterator[Learned]:
    """`lesson(brain, game seed, weights)` plays by the weights, or without any as the teacher does.

    There is one brain for each thread. Each result is `calibration`, with the weights and the curve so far.
    """

    def lessons(purpose: Purpose, numbers: range, weights: np.ndarray | None) -> Iterator[Lesson]:
        seeds = (private_seed(purpose, seed, number) for number in numbers)
        return in_order(lambda brain, game_seed: lesson(brain, game_seed, weights), brains, seeds)

    progress.report("training")
    kept_apart = lessons(Purpose.held_out, range(course.first_round), None)
    held_out = Lesson(*map(np.concatenate, zip(*kept_apart, strict=True)))
    ridge = Ridge(held_out.features, held_out.targets.shape[1])
    weights, done, curve = None, 0, list[dict[str, float]]()
    while done < course.lessons:
        numbers = range(done, min(done + (course.round if done else course.first_round), course.lessons))
        for done, taught in enumerate(lessons(Purpose.teaching, numbers, weights), start=numbers.start + 1):
            ridge.add(*taught)
            progress.report("training", done / course.lessons)
        weights = ridge.solve(course.penalty)
        error = ((held_out.features @ weights - held_out.targets) ** 2).mean()
        curve = [*curve, {"examples": ridge.examples, "r2": float(1 - error / held_out.targets.var(axis=0).mean())}]
        yield Learned(calibration.header | {"curve": curve}, calibration.arrays | {"weights": weights})
