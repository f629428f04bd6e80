"""Turns a screen's games into a ranking, with each kind of test corrected for the number of groups."""

from collections.abc import Mapping, Sequence

import numpy as np

from fruitfly.lab.controls import INTACT
from fruitfly.lab.intervals import ALPHA, Interval, holm, interval
from fruitfly.lab.lesions import INTACT_REFIT, OPERATED, RANDOM, REFIT, findings
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.screen.games import control_of
from fruitfly.lab.screen.records import Contrast, Screen, Screened
from fruitfly.lab.statistics import compare

Played = Mapping[str, Sequence[Outcome]]  # by control
_CONTRASTS = ((OPERATED, INTACT), (OPERATED, RANDOM), (RANDOM, INTACT), (REFIT, INTACT_REFIT), (REFIT, OPERATED))


def ranked(screen: Screen, played: Played, complete: bool) -> Screen:
    def mean(kind: str, group: str = "") -> Interval | None:
        games = played.get(control_of(kind, group))
        return interval(np.array([[screen.score.of(game.measures) for game in games]])) if games else None

    by_pair = {pair: _contrasts(screen, played, *pair) for pair in _CONTRASTS}

    def judged(group: Screened) -> Screened:
        its = {pair: contrasts.get(group.name) for pair, contrasts in by_pair.items()}
        verdicts = {pair: contrast.verdict for pair, contrast in its.items() if contrast}
        return Screened(
            name=group.name,
            cells=group.cells,
            operated=mean(OPERATED, group.name),
            random=mean(RANDOM, group.name),
            refit=mean(REFIT, group.name),
            against_intact=its[OPERATED, INTACT],
            against_random=its[OPERATED, RANDOM],
            after_refit=its[REFIT, INTACT_REFIT],
            findings=findings(lambda *pair: verdicts.get((pair[0], pair[1]))) if complete else [],
        )

    groups = sorted(map(judged, screen.groups), key=lambda group: group.operated.mean if group.operated else np.inf)
    intact = {"intact": mean(INTACT), "intact_refit": mean(INTACT_REFIT)}
    capped = sum(game.censored for game in played.get(INTACT, ()))
    return screen.model_copy(update={"complete": complete, "groups": groups, "intact_capped": capped, **intact})


def _contrasts(screen: Screen, played: Played, kind: str, against: str) -> dict[str, Contrast]:
    """By group. One that is not played yet still counts as a test."""
    comparisons = {}
    for group in screen.groups:
        ours, theirs = control_of(kind, group.name), control_of(against, group.name)
        if found := compare([*played.get(ours, ()), *played.get(theirs, ())], ours, theirs, [screen.score]):
            comparisons[group.name] = found
    p_values = [found.p for found in comparisons.values()]
    corrected = holm(np.array(p_values + [1.0] * (len(screen.groups) - len(p_values)))).tolist()
    return {
        name: Contrast(
            difference=found[screen.score.name],
            p=found.p or 0,
            p_corrected=float(f"{p:.3g}"),
            verdict=found.verdict if p < ALPHA or found.verdict == "capped" else "unclear",
        )
        for (name, found), p in zip(comparisons.items(), corrected, strict=False)
    }
