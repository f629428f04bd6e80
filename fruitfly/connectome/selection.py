"""The one language in which cells are chosen: in search, in interventions, on the command line and in Python.

DNa02            a type, class, superclass, layer, role, or any other name that the data gives, in any letter case
giant fibre      one of the `known_names`
10003            a body id
AOTU*            a pattern, with * and ?
DNa02 L          one side: L, R or M, or left or right
class:visual     a name of one kind only
LC4, LPLC2       either; also with semicolons, spaces or new lines
medulla & Tm*    both
"""

import fnmatch
import re
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np

from fruitfly.connectome.cells import LAYERS, SIDES, Labels
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.known_names import KNOWN_NAMES
from fruitfly.connectome.sources import vocabulary
from fruitfly.errors import FruitFlyError

OTHER_NAMES = ("subclass", "instance", "flywiretype", "alias")  # they count only where no name of another kind matches
_SIDE_WORDS = {word: side for word, side in vocabulary.SIDES.items() if side} | {"左": "l", "右": "r"}
_WITH_SIDE = re.compile(rf"(.+?)[\s_(]+({'|'.join(_SIDE_WORDS)})\)?")
_PAGE_LABELS = {"central brain": "central", "nerve cord": "cord"} | dict(
    zip(("感光细胞", "视板", "视髓", "视小叶", "投射神经元", "中央脑", "下行神经元", "腹神经索"), LAYERS, strict=True)
)


Chosen = Any
"""Text in this language, a body id, a list of either, or a table with the column `body`."""


class NoSuchCells(FruitFlyError):
    pass


def select(graph: Graph, cells: Chosen) -> np.ndarray:
    """The indices of the cells that are named, ascending. A part that names nothing is an error."""
    return Selector(graph).indices(cells)


def as_text(cells: Chosen) -> str:
    if isinstance(cells, str):
        return cells
    if hasattr(cells, "columns") and "body" not in getattr(cells, "column_names", cells.columns):
        raise NoSuchCells("A table of cells needs the column 'body'.")
    listed = np.ravel(cells["body"] if hasattr(cells, "columns") else list(cells) if isinstance(cells, set) else cells)
    if listed.dtype.kind in "bf" and len(listed):
        raise NoSuchCells(f"Give cells as names or as whole body ids, not as {listed.dtype}.")
    return "\n".join(map(str, listed.tolist()))


class Selector:
    """It leaves out the photoreceptors that fill the eye, unless `with_added`: a lesion must take them too."""

    def __init__(self, graph: Graph, with_added: bool = False) -> None:
        self.graph, cells = graph, graph.cells
        self.eligible = with_added | ~cells.added
        self.labels = {
            "layer": Labels(cells.layer, LAYERS),
            "type": cells.type,
            "class": cells.cell_class,
            "superclass": cells.superclass,
            "instance": cells.instance,
            "flywiretype": cells.flywire_type,
        }
        if cells.subclass:
            self.labels["subclass"] = cells.subclass
        if cells.other_names:
            self.labels["alias"] = cells.other_names
        if graph.has_roles:
            self.labels["role"] = Labels.of(graph.roles.tolist())

    @cached_property
    def names(self) -> dict[str, list[tuple[str, int]]]:
        """Each lower-case name's kinds and codes, shortest name first."""
        names: dict[str, list[tuple[str, int]]] = {}
        for kind, labels in self.labels.items():
            for code, text in enumerate(labels.names):
                for name in text.split(",") if kind == "alias" else [text]:
                    names.setdefault(name.strip().lower(), []).append((kind, code))
        names.pop("", None)
        return dict(sorted(names.items(), key=lambda item: (len(item[0]), item[0])))

    def indices(self, cells: Chosen) -> np.ndarray:
        return np.flatnonzero(self.mask(as_text(cells)))

    def some(self, cells: Chosen) -> np.ndarray:
        """As `indices`, for an experiment. A side that lacks those cells would make it do nothing, unseen."""
        if not len(chosen := self.indices(cells)):
            raise NoSuchCells(f"{as_text(cells)[:80]!r} names no cell of {self.graph.name}.")
        return chosen

    def mask(self, text: str) -> np.ndarray:
        terms = self._terms(text)
        ids = np.array([term for term in terms if term.isascii() and term.isdecimal() and len(term) < 19], np.int64)
        chosen = np.isin(self.graph.cells.body, ids)  # all at once, since there may be thousands
        found = set(map(str, self.graph.cells.body[chosen].tolist()))
        for term in terms:
            if term not in found:
                chosen |= self._term(term)
        return chosen & self.eligible

    def groups(self, text: str) -> dict[str, np.ndarray]:
        """The indices of each part, by its name. A pattern gives a group for each type among the cells it names."""
        groups: dict[str, tuple[str, np.ndarray]] = {}
        for term in self._terms(text):
            for part in [term] if self._as_one_name(term) is not None or re.search("[&·]", term) else _words(term):
                for name, cells in self._groups_in(part):
                    if not np.array_equal(groups.setdefault(name.lower(), (name, cells))[1], cells):
                        raise NoSuchCells(f"Two different groups would be called {name!r}. Leave out one of them.")
        return dict(groups.values())

    def _groups_in(self, part: str) -> list[tuple[str, np.ndarray]]:
        cells, types = self.some(part), self.graph.cells.type
        if part in self.names or not re.search(r"[*?]", part):
            return [(self._spelled(part), cells)]
        sided = [found for each in re.split("[&·]", part) if (found := _WITH_SIDE.fullmatch(each.strip()))]
        side = f" {_SIDE_WORDS[sided[0][2]].upper()}" if sided else ""
        codes = types.codes[cells]
        return [((types.names[code] or "no type") + side, cells[codes == code]) for code in np.unique(codes).tolist()]

    def _spelled(self, name: str) -> str:
        """In the graph's own letter case."""
        if name in self.names:
            kind, code = self.names[name][0]
            spellings = self.labels[kind].names[code].split(",") if kind == "alias" else [self.labels[kind].names[code]]
            return next(each.strip() for each in spellings if each.strip().lower() == name)
        if name in KNOWN_NAMES:
            return name.upper() if len(name) <= 3 else name
        sided = _WITH_SIDE.fullmatch(name)
        return f"{self._spelled(sided[1])} {_SIDE_WORDS[sided[2]].upper()}" if sided else name

    def _terms(self, text: str) -> list[str]:
        text = str(text).strip().lower()
        if self._as_one_name(text) is not None:
            return [text]
        terms = [term for part in re.split(r"[,;，、\n\t]", text.strip("[]{}")) if (term := part.strip(" \r'\""))]
        if not terms:
            raise NoSuchCells("Name some cells: a type, a class, a layer or a body id.")
        return terms

    def near(self, name: str) -> list[str]:
        letters = set(name)
        likeliest = sorted(self.names, key=lambda other: len(letters.symmetric_difference(other)))[:200]
        return [self._spelled(other) for other in get_close_matches(name[:100], likeliest, 5, 0.5)]

    def _as_one_name(self, text: str) -> np.ndarray | None:
        """Some names hold commas or spaces themselves. A pattern never spans them: `a*,b*` is two patterns."""
        return self._named(text) if text in self.names or not re.search(r"[*?]", text) else None

    def _term(self, term: str) -> np.ndarray:
        if (named := self._as_one_name(term)) is not None:
            return named
        if len(parts := [part.strip() for part in re.split("[&·]", term) if part.strip()]) > 1:
            return np.all([self._term(part) for part in parts], axis=0)
        words = _words(term)
        masks = [self._named(word) for word in words]
        for word, mask in zip(words, masks, strict=True):
            if mask is None:
                near = "" if word.isdecimal() else ", ".join(self.near(word))
                what = "No cell has the body id" if word.isdecimal() else "No type, class or layer is called"
                raise NoSuchCells(f"{what} {word[:80]!r}." + (f" Nearest: {near}." if near else ""))
        return np.any(np.array(masks), axis=0)

    def _named(self, name: str) -> np.ndarray | None:
        """One name, with or without a side."""
        if (whole := self._without_side(name)) is not None:
            return whole
        if (sided := _WITH_SIDE.fullmatch(name)) and (both := self._without_side(sided[1])) is not None:
            return both & (self.graph.cells.side == SIDES.index(_SIDE_WORDS[sided[2]].upper()))
        return None

    def _without_side(self, name: str) -> np.ndarray | None:
        if name.isdecimal() and len(name) < 20 and (cell := self.graph.cells.body == min(int(name), 2**63 - 1)).any():
            return cell
        kind, _, rest = name.partition(":")
        kinds, name = ([kind], rest.strip()) if kind in self.labels and rest else (list(self.labels), name)
        matches = self._matching(_PAGE_LABELS.get(name, name))
        if name in KNOWN_NAMES and len(kinds) > 1:
            matches = matches + self._known(name)
        for tier in ([kind for kind in kinds if kind not in OTHER_NAMES], kinds):
            codes = {kind: [code for its_kind, code in matches if its_kind == kind] for kind in tier}
            if masks := [np.isin(self.labels[kind].codes, some) for kind, some in codes.items() if some]:
                return np.any(masks, axis=0)
        return None

    def _known(self, name: str) -> list[tuple[str, int]]:
        pattern = re.compile("|".join(KNOWN_NAMES[name]))
        matches = (match for other in filter(pattern.fullmatch, self.names) for match in self.names[other])
        return [(kind, code) for kind, code in matches if kind in ("type", "subclass")]

    def _matching(self, name: str) -> list[tuple[str, int]]:
        if name in self.names or not {"*", "?"} & set(name):
            return self.names.get(name, [])
        pattern = re.compile(fnmatch.translate(name.replace("[", "[[]")))
        return [match for other, matches in self.names.items() if pattern.match(other) for match in matches]


def _words(term: str) -> list[str]:
    """Each with its side, if one follows it."""
    return re.findall(rf"\S+(?:\s+\(?(?:{'|'.join(_SIDE_WORDS)})\)?(?!\S))?", term)
