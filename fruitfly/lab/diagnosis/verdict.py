"""Puts a diagnosis into plain words, from its numbers alone."""

from functools import partial

from fruitfly.lab.diagnosis.records import DN_INPUT, Diagnosis, Eyes
from fruitfly.sentences import Sentence, sentence

_READABLE, _STRONG, _NULL_LIMIT = 0.1, 0.5, 0.05

SENTENCES = {
    "decoder_sound": (
        "The decoder is sound: R² {ceiling} for column heights on synthetic data, and at most {null} on "
        "shuffled labels."
    ),
    "decoder_weak": (
        "Read the decoding with care: R² is {ceiling} for column heights on synthetic data, and up to {null} "
        "on shuffled labels."
    ),
    "eyes": (
        "{lacking} of the eyes' {columns} columns have no photoreceptor. Of the board's {cells} cells, a bounding box "
        "covers {bounding_box}, stretching row by row {row_by_row}, and adding acceptance, as pure does, "
        "{with_acceptance}."
    ),
    "pure_rates": "On pure, vision changes the photoreceptors' rate by {eye}% and the DNs' by {dns}%.",
    "pure_lost": (
        "On pure, column heights decode at R² {eye} in the eye but only {dns} in the DNs: the board barely "
        "reaches them."
    ),
    "pure_faint": (
        "On pure, column heights decode at R² {eye} in the eye and {dns} in the DNs: only part of the board "
        "reaches them."
    ),
    "pure_arrives": (
        "On pure, column heights decode at R² {eye} in the eye and {dns} in the DNs: the board's outline reaches them."
    ),
    "glance_arrives": (
        "On glance, the ranking of places reaches the DNs' input at tick {tick} and peaks at R² {best}. Their"
        " spikes peak at {spikes}."
    ),
    "glance_lost": (
        "On glance, the ranking of places barely reaches the DNs' input (R² {best} at best), so expect poor play."
    ),
}


_say = partial(sentence, SENTENCES)


def verdict(found: Diagnosis) -> list[Sentence]:
    pure, glance = found.pure, found.glance
    nearest = min(found.ceiling, key=lambda size: abs(int(size) - found.plan.boards))
    ceiling = found.ceiling[nearest]["heights"]
    null = max(scores["null"] for part in (pure, glance) for scores in part.decoding.values())
    eye, dns = (pure.decoding[layer]["heights"] for layer in ("photoreceptors", "descending"))
    wave, spikes = glance.ranking[DN_INPUT], glance.ranking["descending"]
    arrival = next((tick for tick, r2 in enumerate(wave, start=1) if r2 > _READABLE), None)

    def change(layer: str) -> str:
        seeing, blind = pure.rates[layer].seeing.mean, pure.rates[layer].blind.mean
        return f"{100 * (seeing - blind) / max(blind, 1e-9):+.1f}"

    return [
        _say(
            "decoder_sound" if ceiling > _STRONG and null < _NULL_LIMIT else "decoder_weak", ceiling=ceiling, null=null
        ),
        _say("pure_rates", eye=change("photoreceptors"), dns=change("descending")),
        _say("pure_lost" if dns < _READABLE else "pure_faint" if dns < _STRONG else "pure_arrives", eye=eye, dns=dns),
        _say(
            "glance_arrives" if max(wave) > _STRONG else "glance_lost", tick=arrival, best=max(wave), spikes=max(spikes)
        ),
        *([_about_eyes(found.eyes)] if found.eyes else []),
    ]


def _about_eyes(eyes: Eyes) -> Sentence:
    columns, covered = eyes.left + eyes.right, {name: each.covered for name, each in eyes.coverage.items()}
    cells = sum(map(len, eyes.coverage["row_by_row"].receptors))
    lacking = sum(not column.receptors for column in columns)
    return _say("eyes", lacking=lacking, columns=len(columns), cells=cells, **covered)
