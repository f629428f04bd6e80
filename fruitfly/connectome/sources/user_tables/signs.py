"""Decides each cell's transmitter, and so its sign, from whatever the tables say."""

import numpy as np

from fruitfly.connectome.cells import EXCITING, INHIBITING, INHIBITORY, Labels
from fruitfly.connectome.sources import vocabulary
from fruitfly.connectome.sources.user_tables import numbers
from fruitfly.errors import FruitFlyError

_SIGN_WORDS = {"": "0", "+": "1", "-": "-1", "excitatory": "1", "inhibitory": "-1", "true": "1", "false": "-1"}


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
    known = ["", *sorted(set(words) & set(vocabulary.TRANSMITTERS.values()) - {"", "unclear"})]
    kind = np.array([known.index(word) if word in known else 0 for word in words], np.int8)[column.codes]
    totals = np.bincount(pre * len(known) + kind, synapses, cells * len(known)).reshape(cells, -1)
    totals[:, 0] = 0
    return [known[best] for best in totals.argmax(axis=1)]


def transmitters(listed: list[str], from_edges: list[str], sign: np.ndarray) -> tuple[Labels, list[str]]:
    """A sign that is given outright comes first, then the cell's own transmitter, then that of its edges."""
    found = vocabulary.translate(listed, vocabulary.TRANSMITTERS)
    words = [
        own if own not in ("", "unclear") else other or own for own, other in zip(found.values, from_edges, strict=True)
    ]
    overruled = 0
    for cell in np.flatnonzero(sign).tolist():
        is_blank = words[cell] in ("", "unclear")
        if is_blank or (words[cell] in INHIBITORY) != (sign[cell] < 0):
            words[cell], overruled = INHIBITING if sign[cell] < 0 else EXCITING, overruled + (not is_blank)
    notes = found.note("transmitter", "and excite unless they have a sign")
    if overruled:
        notes.append(f"{overruled:,} cell(s) have a sign that is not their transmitter's, and follow the sign.")
    return Labels.of(words), notes
