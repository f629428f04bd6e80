"""Summaries of games, and paired comparisons with the intact fly."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import Any, Literal

import numpy as np
from pydantic import ConfigDict

from fruitfly.lab.controls import CONTROLS, INTACT
from fruitfly.lab.intervals import ALPHA, Interval, interval, p_value
from fruitfly.lab.outcomes import Outcome
from fruitfly.records import Record
from fruitfly.rounding import fixed, p_text
from fruitfly.tasks.task import Measure

Verdict = Literal["worse", "better", "unclear", "capped"]
VERDICTS: dict[Verdict, str] = {
    "worse": "It scores lower than the intact fly, in {score}.",
    "better": "It scores higher than the intact fly, in {score}.",
    "unclear": "No clear difference from the intact fly at this number of games.",
    "capped": "Both sides reach the cap, so this cannot tell them apart. Try a harder game or a higher cap.",
}

_Games = dict[int, dict[int, Outcome]]  # by training seed, then by game seed


class ByMeasure(Record):
    """Besides its fields, it has an interval under the name of each of the task's measures."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Interval]

    def __getitem__(self, measure: str) -> Interval:
        return self.__pydantic_extra__[measure]


class Rank(Record):
    """Of the one intact player among rewired ones, by one figure: a mean score over the same games, or a rate."""

    intact: float
    rewired: list[float]  # by training seed
    place: int  # from 1; a tie counts against the intact one
    p: float  # the chance of that place or a better one, were the intact wiring just one more of the rewired

    @property
    def says(self) -> str:
        return (
            f"The intact wiring ranks {self.place} of {len(self.rewired) + 1} (p = {p_text(self.p)}): "
            f"{fixed(self.intact, 1)}, against {fixed(min(self.rewired), 1)} to {fixed(max(self.rewired), 1)}."
        )


class Comparison(ByMeasure):
    both_capped: int
    p: float | None = None  # of the score's difference; format 1 has none
    verdict: Verdict
    says: str


class Summary(ByMeasure):
    line: str
    control: str
    episodes: int
    censored: int
    against_intact: Comparison | None = None
    rank: Rank | None = None


def summarise(outcomes: Iterable[Outcome], measures: Sequence[Measure], fixed: Container[str] = ()) -> list[Summary]:
    """One for each line and control, in their order of first appearance. The first measure is the score.

    A line in `fixed` has one intact player, against which every draw of a control is set.
    """
    groups, summaries = _grouped(outcomes), []
    for (line, control), games in groups.items():
        (played,) = _shared(games)
        intact = groups.get((line, INTACT)) if control != INTACT else None
        rank = None
        if intact and line in fixed:
            (only,) = intact.values()
            intact = dict.fromkeys(games, only)
            rank = _rank(games, intact, measures[0]) if control in CONTROLS and CONTROLS[control].rewired else None
        summaries.append(
            Summary(
                line=line,
                control=control,
                episodes=sum(map(len, played)),
                censored=int(_censored(played).sum()),
                against_intact=_compare(games, intact, measures) if intact else None,
                rank=rank,
                **_intervals({measure.name: _values(played, measure) for measure in measures}),
            )
        )
    return summaries


def compare(outcomes: Iterable[Outcome], control: str, against: str, measures: Sequence[Measure]) -> Comparison | None:
    """Any two controls of the one line that played."""
    games = {name: its_games for (_, name), its_games in _grouped(outcomes).items()}
    return _compare(games[control], games[against], measures) if {control, against} <= games.keys() else None


def _grouped(outcomes: Iterable[Outcome]) -> dict[tuple[str, str], _Games]:
    groups: dict[tuple[str, str], _Games] = defaultdict(lambda: defaultdict(dict))
    for outcome in outcomes:
        line, control, training_seed = outcome.condition
        groups[line, control][training_seed][outcome.seed] = outcome
    return groups


def _shared(*sides: _Games) -> list[list[list[Outcome]]]:
    """Each side's table of trainings × games. While results come in: the trainings that have got furthest on all."""
    trainings = sorted(set.intersection(*map(set, sides)))
    seeds = {trained: set.intersection(*(set(side[trained]) for side in sides)) for trained in trainings}
    fullest = max(seeds.values(), key=len, default=set[int]())
    complete, in_order = [trained for trained in trainings if fullest and seeds[trained] >= fullest], sorted(fullest)
    return [[[side[trained][seed] for seed in in_order] for trained in complete] for side in sides]


def _intervals(tables: dict[str, np.ndarray]) -> dict[str, Any]:
    return {measure: interval(table) for measure, table in tables.items()}


def _values(table: list[list[Outcome]], measure: Measure) -> np.ndarray:
    return np.array([[measure.of(outcome.measures) for outcome in row] for row in table], float)


def _censored(table: list[list[Outcome]]) -> np.ndarray:
    return np.array([[outcome.censored for outcome in row] for row in table], bool)


def _rank(games: _Games, intact: _Games, score: Measure) -> Rank | None:
    ours, theirs = _shared(games, intact)
    if len(ours) < 2:
        return None
    return rank_among(_values(theirs, score).mean(axis=1)[0], _values(ours, score).mean(axis=1))


def rank_among(intact: float, rewired: np.ndarray) -> Rank:
    place = 1 + int((rewired >= intact).sum())
    return Rank(intact=intact, rewired=rewired.tolist(), place=place, p=place / (len(rewired) + 1))


def _compare(games: _Games, intact: _Games, measures: Sequence[Measure]) -> Comparison | None:
    ours, theirs = _shared(games, intact)
    if not ours:
        return None
    differences = {measure.name: _values(ours, measure) - _values(theirs, measure) for measure in measures}
    score, both_capped = differences[measures[0].name], _censored(ours) & _censored(theirs)
    p = p_value(score)
    verdict: Verdict = "capped" if both_capped.mean() >= 0.5 else "unclear"
    if p < ALPHA:
        verdict = "worse" if score.mean() < 0 else "better"
    return Comparison(
        both_capped=int(both_capped.sum()),
        p=float(f"{p:.3g}"),
        verdict=verdict,
        says=VERDICTS[verdict].format(score=measures[0].title),
        **_intervals(differences),
    )
