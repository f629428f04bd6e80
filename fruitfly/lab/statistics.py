"""Bootstrap summaries of episodes, and paired comparisons with the intact fly."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

_RESAMPLES = 4_000
METRICS = ("lines", "score", "lines_per_piece", "topped_out")

Episode = dict[str, Any]


def bootstrap(table: np.ndarray) -> dict[str, float | None]:
    """The mean and its 95% percentile interval. Rows are training seeds, columns game seeds; both are resampled."""
    rng = np.random.default_rng(0)
    rows, columns = (rng.multinomial(n, np.full(n, 1 / n), _RESAMPLES) / n for n in table.shape)
    low, high = np.percentile(((rows @ table) * columns).sum(axis=1), [2.5, 97.5]).round(6).tolist()
    single = table.size == 1
    return {"mean": float(table.mean()), "low": None if single else low, "high": None if single else high}


def _table(episodes: dict[tuple[int, int], Episode], keys: Sequence[tuple[int, int]], metric: str) -> np.ndarray:
    def value(episode: Episode) -> float:
        return float(episode["lines"] / max(episode["pieces"], 1) if metric == "lines_per_piece" else episode[metric])

    return np.array([value(episodes[key]) for key in keys]).reshape(len({trained for trained, _ in keys}), -1)


def _complete(keys: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """While results are still coming: the training seeds that have every game seed played so far."""
    trainings = sorted({trained for trained, _ in keys})
    fullest = max((sorted(seed for t, seed in keys if t == trained) for trained in trainings), key=len, default=[])
    return [(t, seed) for t in trainings if all((t, seed) in keys for seed in fullest) for seed in fullest]


def summarise(episodes: Sequence[Episode]) -> list[dict[str, Any]]:
    """One entry for each line and control, in their order of first appearance."""
    groups: dict[tuple[str, str], dict[tuple[int, int], Episode]] = defaultdict(dict)
    for episode in episodes:
        groups[episode["line"], episode["control"]][episode["training_seed"], episode["seed"]] = episode
    summaries = []
    for (line, control), group in groups.items():
        keys = _complete(set(group))
        summary = {"line": line, "control": control, "episodes": len(keys)}
        summary |= {"censored": sum(group[key]["censored"] for key in keys)}
        summary |= {metric: bootstrap(_table(group, keys, metric)) for metric in METRICS}
        intact = groups.get((line, "intact"), {}) if control != "intact" else {}
        if shared := _complete(set(group) & set(intact)):
            summary["against_intact"] = _compare(group, intact, shared)
        summaries.append(summary)
    return summaries


def _compare(
    group: dict[tuple[int, int], Episode], intact: dict[tuple[int, int], Episode], keys: list[tuple[int, int]]
) -> dict[str, Any]:
    differences = {metric: bootstrap(_table(group, keys, metric) - _table(intact, keys, metric)) for metric in METRICS}
    low, high = differences["lines"]["low"], differences["lines"]["high"]
    both_capped = sum(group[key]["censored"] and intact[key]["censored"] for key in keys)
    verdict = "unclear"
    if both_capped == len(keys):
        verdict = "capped"
    elif low is not None and high is not None and (high < 0 or low > 0):
        verdict = "worse" if high < 0 else "better"
    elif 2 * both_capped >= len(keys):
        verdict = "capped"
    return differences | {"both_capped": both_capped, "verdict": verdict, "says": VERDICTS[verdict]}


VERDICTS = {
    "worse": "Clears fewer lines than the intact fly.",
    "better": "Clears more lines than the intact fly.",
    "unclear": "No clear difference from the intact fly at this number of games.",
    "capped": "Both sides reach the piece cap, so this cannot tell them apart. Try uniform pieces or a higher cap.",
}


def show(interval: dict[str, float | None], digits: int = 1) -> str:
    bounds = "" if interval["low"] is None else f" [{interval['low']:.{digits}f}, {interval['high']:.{digits}f}]"
    return f"{interval['mean']:.{digits}f}{bounds}"
