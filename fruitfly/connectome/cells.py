"""What is known about each cell, and the rules that derive its layer and sign."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress
from typing import Any

import numpy as np


class Layer(IntEnum):
    photoreceptors = 0
    lamina = 1
    medulla = 2
    lobula = 3
    projection = 4
    central = 5
    descending = 6
    cord = 7


LAYERS = tuple(layer.name for layer in Layer)
SIDES = ("L", "R", "M", "")
LEFT, RIGHT = 0, 1
EXCITING, INHIBITING = "excitatory", "inhibitory"  # in place of a transmitter, where only the sign is known
INHIBITORY = ("gaba", "glutamate", "histamine", INHIBITING)
OUTER_RECEPTORS = ("R1-R6", "R1-6")  # the type, as MaleCNS and FlyWire spell it

_PHOTORECEPTOR = re.compile(r"R1-R?6|R7R8_unclear|R[78]([ypd]|_unclear)?", re.IGNORECASE)
_LAMINA = re.compile(r"(L[1-5]|C[23]|T1)$|Lai|Lawf")
_LOBULA = re.compile(r"T[45]|Li|LPi|LMa|LMt|LLPt|Tlp|Y|CT1|Am")


@dataclass(frozen=True)
class Labels:
    """One string a cell, stored as codes into a vocabulary. A missing value is ''."""

    codes: np.ndarray
    names: Sequence[str]

    @classmethod
    def of(cls, values: Sequence[str]) -> "Labels":
        names = sorted(set(values))
        code = {name: k for k, name in enumerate(names)}
        return cls(np.array([code[value] for value in values], np.int32), names)

    @classmethod
    def blank(cls, count: int) -> "Labels":
        return cls(np.zeros(count, np.int32), [""])

    def __getitem__(self, cell: int) -> str:
        return self.names[int(self.codes[cell])]

    def take(self, which: np.ndarray) -> "Labels":
        return Labels(self.codes[which], self.names)

    def extended(self, name: str, count: int) -> "Labels":
        """With that many more cells, which all have this name."""
        names = self.names if name in self.names else [*self.names, name]
        return Labels(np.append(self.codes, np.full(count, names.index(name), np.int32)), names)

    def trimmed(self) -> "Labels":
        """Without the names that nothing has."""
        used = np.zeros(len(self.names), bool)
        used[self.codes] = True
        names = list(compress(self.names, used))
        return Labels(
            self.codes if used[: len(names)].all() else (np.cumsum(used, dtype=np.int32) - 1)[self.codes], names
        )

    def among(self, *names: str) -> np.ndarray:
        return np.isin(self.codes, [k for k, name in enumerate(self.names) if name in names])


@dataclass(frozen=True)
class Cells:
    """One entry a neuron in every field. A field that is None is not known of any."""

    body: np.ndarray  # negative for a cell that FruitFly added
    side: np.ndarray  # index into SIDES
    layer: np.ndarray
    position: np.ndarray  # (n, 3) in the source's own axes and units, NaN where unknown
    type: Labels
    superclass: Labels
    cell_class: Labels
    transmitter: Labels
    instance: Labels
    flywire_type: Labels
    has_soma: np.ndarray  # false where `position` is unknown, or only on the way to the soma
    # For a sub-circuit that keeps its parent's normalisation: the synapses that came from outside it.
    outside_inputs: np.ndarray | None = None
    subclass: Labels | None = None
    other_names: Labels | None = None  # each is a list, with commas between
    column: np.ndarray | None = None  # (n, 2): the (x, y) of its column on the eye, NaN where it has none

    def take(self, order: np.ndarray) -> "Cells":
        def taken(field: Any) -> Any:
            return field.take(order) if isinstance(field, Labels) else None if field is None else field[order]

        return Cells(*map(taken, vars(self).values()))

    @property
    def added(self) -> np.ndarray:
        """Marks the photoreceptors that fill the eye's blind patches. They are in no data set."""
        return self.body < 0

    @property
    def sign(self) -> np.ndarray:
        return np.where(self.transmitter.among(*INHIBITORY), -1, 1).astype(np.int32)

    @property
    def certain_sign(self) -> np.ndarray:
        """As `sign` for acetylcholine, GABA, glutamate and a sign given outright, and 0 for any other transmitter."""
        return self.sign * self.transmitter.among("acetylcholine", "gaba", "glutamate", EXCITING, INHIBITING)


def is_photoreceptor(cell_type: str) -> bool:
    return bool(_PHOTORECEPTOR.fullmatch(cell_type))


def layer_of(superclass: str, cell_type: str) -> Layer:
    """The release names no optic neuropils, so those come from the type's family."""
    if is_photoreceptor(cell_type):
        return Layer.photoreceptors
    if superclass == "descending_neuron":
        return Layer.descending
    if superclass.startswith("visual_"):
        return Layer.projection
    if superclass.startswith("ol_"):
        if _LAMINA.match(cell_type):
            return Layer.lamina
        return Layer.lobula if _LOBULA.match(cell_type) else Layer.medulla
    return Layer.cord if superclass.startswith("vnc_") or "ascending" in superclass else Layer.central


def layers_of(superclass: Labels, cell_type: Labels) -> np.ndarray:
    kinds, kind_of = np.unique(superclass.codes * np.int64(len(cell_type.names)) + cell_type.codes, return_inverse=True)
    pairs = zip(*np.divmod(kinds, len(cell_type.names)), strict=True)
    return np.array([layer_of(superclass.names[s], cell_type.names[t]) for s, t in pairs], np.uint8)[kind_of]
