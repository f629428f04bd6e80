"""The words that MaleCNS, FlyWire and Codex, neuPrint and MANC use for the same things, and what we call them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fruitfly.connectome import cells

_BLANKS = ("", "unknown", "unk", "na", "n_a", "nan", "none", "null", "tbd", "_")


def _spellings(**words: str) -> dict[str, str]:
    return dict.fromkeys(_BLANKS, "") | {
        other: ours for ours, others in words.items() for other in (ours, *others.split())
    }


TRANSMITTERS = _spellings(
    acetylcholine="ach cholinergic",
    gaba="gabaergic",
    glutamate="glut glu glutamatergic",
    histamine="his hist histaminergic",
    dopamine="da dop dopaminergic",
    serotonin="ser 5ht 5_ht serotonergic",
    octopamine="oct oa octopaminergic",
    tyramine="tyr tyraminergic",
    excitatory="exc",
    inhibitory="inh",
    unclear="neither",
)
SIDES = _spellings(l="left lhs", r="right rhs", m="mid middle midline center centre")
SUPERCLASSES = _spellings(
    descending_neuron="descending",
    ascending_neuron="ascending",
    ol_intrinsic="optic optic_lobe_intrinsic",
    cb_intrinsic="central central_brain_intrinsic",
    vnc_intrinsic="intrinsic_neuron ventral_nerve_cord_intrinsic",
    vnc_motor="motor_neuron",
    vnc_sensory="sensory_neuron",
    vnc_efferent="efferent_neuron",
)
SUPERCLASS_FAMILIES = re.compile(
    r"(ol|cb|vnc|visual|sensory|efferent|ascending|descending)_\w+|sensory|motor|endocrine|ens"
)
"""Superclasses that need no translation."""
_DESCENDING_TYPE = re.compile(r"DN[a-gpx][a-z]?\d\d")  # the clock neurons DN1 to DN3 do not descend


class Translation(NamedTuple):
    values: list[str]  # a word that is not recognised stays as it is
    unrecognised: Counter[str]

    def note(self, column: str, consequence: str) -> list[str]:
        if not self.unrecognised:
            return []
        words = ", ".join(f"{word[:40]!r} ({count:,})" for word, count in self.unrecognised.most_common(5))
        return [
            f"{self.unrecognised.total():,} cell(s) have a {column} that is not recognised, {consequence}: {words}."
        ]


def translate(values: Sequence[str], spellings: Mapping[str, str], as_is: re.Pattern[str] | None = None) -> Translation:
    ours, unrecognised = {}, Counter[str]()
    for value, count in Counter(values).items():
        word = re.sub(r"[\s/?-]+", "_", value.strip().lower())
        if word in spellings or (as_is and as_is.fullmatch(word)):
            ours[value] = spellings.get(word, word)
        else:
            ours[value], unrecognised[value] = value.lower(), count
    return Translation([ours[value] for value in values], unrecognised)


def superclass_of_type(cell_type: str) -> str:
    """For a cell that is given none."""
    return "descending_neuron" if _DESCENDING_TYPE.match(cell_type) else ""


def sides(soma: Sequence[str], root: Sequence[str], instance: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    """From the first of these that tells: the soma's side, the root's, or the end of the instance's name."""
    by_soma, by_root = translate(soma, SIDES), translate(root, SIDES)
    suffix = translate([name.rpartition("_")[2] for name in instance], SIDES)
    codes = {side.lower(): code for code, side in enumerate(cells.SIDES) if side}
    clues = zip(by_soma.values, by_root.values, suffix.values, strict=True)
    found = [next((codes[clue] for clue in each if clue in codes), cells.SIDES.index("")) for each in clues]
    notes = by_soma.note("somaSide", "which is ignored") + by_root.note("rootSide", "which is ignored")
    return np.array(found, np.uint8), notes
