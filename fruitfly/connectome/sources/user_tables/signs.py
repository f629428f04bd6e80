"""Decides each cell's transmitter, and so its sign, from whatever the tables say."""

from collections import Counter, defaultdict

import numpy as np

from fruitfly.connectome.cells import EXCITING, INHIBITING, INHIBITORY, Labels, is_photoreceptor
from fruitfly.connectome.sources import vocabulary
from fruitfly.connectome.sources.user_tables import numbers
from fruitfly.errors import FruitFlyError

UNKNOWN = ("", "unclear")  # as transmitters
_SIGN_WORDS = {"": "0", "+": "1", "-": "-1", "excitatory": "1", "inhibitory": "-1", "true": "1", "false": "-1"}
_NOTES = {
    "receptor": "{:,} photoreceptor(s) are given histamine, which predictions of transmitters leave out, and inhibit.",
    "type": "{:,} cell(s) with no transmitter take that of most cells of their type.",
    "sign": "{:,} cell(s) have a sign that is not their transmitter's, and follow the sign.",
}


def signs_of(column: Labels, where: str, asks_whether: bool = False) -> np.ndarray:
    """-1, 1, or 0 for none, by row. In a column that `asks_whether` an edge excites, 0 may stand for no."""
    signs = np.sign(numbers.counts([_SIGN_WORDS.get(text.lower(), text) for text in column.names], where))
    if asks_whether and signs.min() >= 0:
        signs[(signs == 0) & (np.array(column.names) != "")] = -1
    return signs.astype(np.int8)[column.codes]


def sign_by_cell(pre: np.ndarray, signs: np.ndarray, body: np.ndarray, where: str) -> np.ndarray:
    excites, inhibits = (np.bincount(pre[signs == sign], minlength=len(body)) > 0 for sign in (1, -1))
    if (both := excites & inhibits).any():
        raise FruitFlyError(
            f"{where}: {both.sum():,} cell(s), such as {body[both][0]}, have edges of both signs. "
            "In FruitFly's models, a cell either excites all its targets or inhibits them all."
        )
    return excites.astype(np.int8) - inhibits


def commonest_by_cell(pre: np.ndarray, synapses: np.ndarray, column: Labels, cells: int) -> list[str]:
    """The transmitter of most of each cell's synapses, among those that we know; '' if there is none."""
    words = vocabulary.translate(column.names, vocabulary.TRANSMITTERS).values
    known = ["", *sorted(set(words) & set(vocabulary.TRANSMITTERS.values()) - set(UNKNOWN))]
    kind = np.array([known.index(word) if word in known else 0 for word in words], np.int8)[column.codes]
    totals = np.bincount(pre * len(known) + kind, synapses, cells * len(known)).reshape(cells, -1)
    totals[:, 0] = 0
    return [known[best] for best in totals.argmax(axis=1)]


def transmitters(
    listed: list[str], types: list[str], from_edges: list[str], sign: np.ndarray
) -> tuple[Labels, list[str]]:
    """Each cell's transmitter, and notes on what had to be decided.

    A sign that is given outright comes first. Then a photoreceptor has histamine. Any other cell has its own
    transmitter, else that of most of its type, else that of its edges.
    """
    found = vocabulary.translate(listed, vocabulary.TRANSMITTERS)
    of_type = _commonest_by_type(found.values, types)
    receptor_types = set(filter(is_photoreceptor, set(types)))
    words, changed = [], Counter[str]()
    for own, its_type, of_edges, its_sign in zip(found.values, types, from_edges, sign.tolist(), strict=True):
        word, reason = own, ""
        if its_type in receptor_types and own != "histamine":
            word, reason = "histamine", "receptor"
        elif own in UNKNOWN and its_type in of_type:
            word, reason = of_type[its_type], "type"
        elif own in UNKNOWN:
            word = of_edges or own
        if its_sign and (word in UNKNOWN or (word in INHIBITORY) != (its_sign < 0)):
            reason = "" if word in UNKNOWN else "sign"
            word = INHIBITING if its_sign < 0 else EXCITING
        words.append(word)
        changed[reason] += 1
    notes = [note.format(changed[reason]) for reason, note in _NOTES.items() if changed[reason]]
    return Labels.of(words), found.note("transmitter", "and excite unless they have a sign") + notes


def _commonest_by_type(words: list[str], types: list[str]) -> dict[str, str]:
    """Among the transmitters that we know. Ties go by the alphabet, so that the order of rows does not matter."""
    known = set(vocabulary.TRANSMITTERS.values()) - set(UNKNOWN)
    votes = defaultdict[str, Counter[str]](Counter)
    for (its_type, word), count in sorted(Counter(zip(types, words, strict=True)).items()):
        if its_type and word in known:
            votes[its_type][word] = count
    return {its_type: counts.most_common(1)[0][0] for its_type, counts in votes.items()}
