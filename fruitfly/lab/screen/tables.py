"""A screen as rows: of figures for a spreadsheet, and of text for the terminal and the report."""

from fruitfly.lab.intervals import Interval
from fruitfly.lab.screen.records import Contrast, Screen
from fruitfly.rounding import fixed, p_text

_FINDINGS = {
    "no_cost": "no clear cost",
    "capped": "hidden by the cap",
    "helps": "helps",
    "specific": "worse than random cells",
    "unspecific": "like random cells",
    "unsure": "has a cost",
    "whole_layers": "has a cost",
    "lasting": "lasts after a refit",
    "partly": "partly refitted",
    "undone": "undone by a refit",
    "refit_unsure": "refit unclear",
}


def figure_rows(screen: Screen) -> tuple[list[str], list[list[object]]]:
    """A heading, and a row for each group."""
    parts = ("difference", "low", "high", "p", "p_corrected")
    tests = [f"{test}_{part}" for test in ("intact", "random", "refit") for part in parts]
    heading = ["rank", "group", "cells", screen.score.name, "random", "refit", *tests, "findings"]

    def figures(contrast: Contrast | None) -> list[object]:
        if not contrast:
            return [None] * len(parts)
        return [*contrast.difference.model_dump().values(), contrast.p, contrast.p_corrected]

    rows: list[list[object]] = []
    for rank, group in enumerate(screen.groups, start=1):
        means = [each and each.mean for each in (group.operated, group.random, group.refit)]
        tested = [*figures(group.against_intact), *figures(group.against_random), *figures(group.after_refit)]
        rows.append([rank, group.name, group.cells, *means, *tested, " ".join(each.text for each in group.findings)])
    return heading, rows


def text_rows(screen: Screen) -> list[list[str]]:
    """A heading row, the intact fly's, and one for each group."""

    def mean(found: Interval | None) -> str:
        return fixed(found.mean, screen.score.digits) if found else ""

    def chance(contrast: Contrast | None) -> str:
        return p_text(contrast.p_corrected) if contrast else ""

    rows = [["without", "cells", screen.score.title, "minus intact", "p", "random cells", "p", "refitted", "p", ""]]
    rows.append(["nothing", "0", mean(screen.intact), "", "", "", "", mean(screen.intact_refit), "", ""])
    for group in screen.groups:
        cost = group.against_intact.difference.text(screen.score.digits) if group.against_intact else ""
        bare = [mean(group.operated), cost, chance(group.against_intact)]
        others = [mean(group.random), chance(group.against_random), mean(group.refit), chance(group.after_refit)]
        says = "; ".join(_FINDINGS[each.key] for each in group.findings)
        rows.append([group.name, f"{group.cells:,}", *bare, *others, says])
    return rows


def method(screen: Screen) -> str:
    settings = screen.settings
    rules = "".join(f", {name} {value}" for name, value in settings.rules.items())
    capped = f" The intact fly reached the cap in {screen.intact_capped}." * bool(screen.intact_capped)
    return (
        f"{settings.task} by {settings.lines[0]}{rules}, cap {settings.max_steps:,}: {settings.episodes} seeds from "
        f"{settings.seed}.{capped} The lesion is tested against the intact fly and against as many random cells of the "
        f"same layers, and its refit against the intact fly's. Each p is corrected for {len(screen.groups)} group(s) "
        "by Holm's method; the 95% intervals are not."
    )
