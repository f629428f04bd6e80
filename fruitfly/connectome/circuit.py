"""Cuts a circuit out of a brain by anatomy alone: visual inputs, the DNs that they reach, and bridges between.

The rule is Fly Dino's (cobanov/flyjump). Ties go to the lower body id.
"""

import numpy as np

from fruitfly.connectome.cells import Layer
from fruitfly.connectome.extract import INPUT_TYPES, Extract, Member, Role, Rule
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.sources import circuit80
from fruitfly.connectome.subcircuit import subcircuit
from fruitfly.errors import FruitFlyError
from fruitfly.limits import MIN_CIRCUIT_CELLS
from fruitfly.progress import Progress

_MAX_OUTPUTS = 16
_DNS_A_TYPE = 2


def cut(graph: Graph, size: int, name: str, progress: Progress) -> Graph:
    choice = _Choice(graph)
    available = int(choice.eligible.sum())
    if not MIN_CIRCUIT_CELLS <= size <= available:
        raise FruitFlyError(
            f"A circuit needs at least {MIN_CIRCUIT_CELLS} cells, and {graph.name} has {available:,} to choose from, "
            f"so {size:,} cannot be cut from it."
        )
    progress.report("cutting")
    inputs = choice.choose_inputs(_inputs_a_type(size))
    progress.report("cutting", 0.3)
    outputs = choice.choose_outputs(inputs, min(size // 5, _MAX_OUTPUTS))
    progress.report("cutting", 0.5)
    choice.choose_bridges(np.concatenate(list(inputs.values())), outputs, size, progress)
    return extracted(graph, name, choice.members, tuple(inputs), rule="strongest")


def extracted(graph: Graph, name: str, members: dict[int, Member], input_types: tuple[str, ...], rule: Rule) -> Graph:
    """These cells, by index, with their roles."""
    roles = Extract(parent=graph.name, rule=rule, input_types=input_types, cells=tuple(members.values()))
    return subcircuit(graph, np.array(sorted(members)), name, keep_normalisation=False, roles=roles)


def _inputs_a_type(size: int) -> int:
    """4 at 80 cells and 7 at 600, as in the published circuits."""
    return max(min(size // 20, round(4 * (size / 80) ** 0.28)), 1)


def _eligible(graph: Graph) -> np.ndarray:
    """Fly Dino takes only cells with a soma. Where the data gives few somata, having none says nothing of a cell."""
    cells = graph.cells
    ends = (cells.has_soma[cells.layer == layer] for layer in (Layer.projection, Layer.descending))
    somata_are_known = all(2 * each.sum() > len(each) for each in ends)
    return cells.has_soma if somata_are_known else ~cells.added


class _Choice:
    """The cells chosen so far, by index, each with its reason."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.members: dict[int, Member] = {}
        self.eligible = _eligible(graph)
        self._dns = self.eligible & (graph.cells.layer == Layer.descending)

    def choose_inputs(self, each: int) -> dict[str, np.ndarray]:
        cells, onto_dns = self.graph.cells, self.graph.synapses_onto(self._dns)
        inputs = {}
        for name in self._input_types(onto_dns):
            inputs[name] = self._strongest(cells.type.among(name), onto_dns, each)
            self._add(inputs[name], "input", f"among the {each} {name} with most synapses onto DNs", onto_dns)
        return inputs

    def _input_types(self, onto_dns: np.ndarray) -> list[str]:
        """For a type that this brain lacks, the next projection type by its synapses onto DNs."""
        cells = self.graph.cells
        projecting = self.eligible & (cells.layer == Layer.projection)
        codes = np.unique(cells.type.codes[projecting])
        totals = np.bincount(cells.type.codes[projecting], onto_dns[projecting])[codes]
        ranked = [name for code in codes[np.argsort(-totals, kind="stable")] if (name := cells.type.names[code])]
        if len(ranked) < len(INPUT_TYPES) or not self._dns.any():
            raise FruitFlyError(
                f"A circuit needs DNs and {len(INPUT_TYPES)} types of visual projection neuron. "
                f"{self.graph.name} has {self._dns.sum():,} DNs and {len(ranked)} such types."
            )
        spare = (name for name in ranked if name not in INPUT_TYPES)
        return [name if name in ranked else next(spare) for name in INPUT_TYPES]

    def choose_outputs(self, inputs: dict[str, np.ndarray], count: int) -> np.ndarray:
        from_type = {name: self.graph.synapses_from(cells) for name, cells in inputs.items()}
        outputs: list[int] = []
        for name, synapses in from_type.items():
            favourites = self._strongest(self._dns & (synapses > 0), synapses, _DNS_A_TYPE)
            new = [cell for cell in favourites if cell not in outputs][: count - len(outputs)]
            self._add(np.array(new, int), "output", f"among the {_DNS_A_TYPE} DNs that {name} contacts most", synapses)
            outputs += new
        from_all = np.sum(list(from_type.values()), axis=0)
        rest = self._strongest(self._dns & self._unchosen(), from_all, count - len(outputs))
        self._add(rest, "output", "the next DN by synapses from all inputs", from_all)
        return np.array([*outputs, *rest])

    def choose_bridges(self, inputs: np.ndarray, outputs: np.ndarray, size: int, progress: Progress) -> None:
        """A large circuit runs out of cells between inputs and outputs. It goes on with cells between any it has."""
        reason = "by the lesser of its synapses from the inputs and onto the outputs"
        while missing := size - len(self.members):
            progress.check()
            strength = np.minimum(self.graph.synapses_from(inputs), self.graph.synapses_onto(self._mask(outputs)))
            bridges = self._strongest(self._unchosen() & (strength > 0), strength, missing)
            if not len(bridges) and len(inputs) == len(self.members):
                bridges = self._strongest(self._unchosen(), strength, missing)
                reason = "by body id, since no cell is left that joins two chosen ones"
            self._add(bridges, "bridge", reason, strength)
            inputs = outputs = np.array(sorted(self.members))
            reason = "by the lesser of its synapses from and onto the cells chosen before it"

    def _mask(self, cells: np.ndarray) -> np.ndarray:
        return np.isin(np.arange(self.graph.size), cells)

    def _unchosen(self) -> np.ndarray:
        return ~self._mask(np.array(list(self.members)))

    def _strongest(self, allowed: np.ndarray, synapses: np.ndarray, count: int) -> np.ndarray:
        candidates = np.flatnonzero(allowed & self.eligible)
        return candidates[np.lexsort((self.graph.cells.body[candidates], -synapses[candidates]))[:count]]

    def _add(self, chosen: np.ndarray, role: Role, reason: str, synapses: np.ndarray) -> None:
        cells = self.graph.cells
        for cell in chosen.tolist():
            body, count = int(cells.body[cell]), int(synapses[cell])
            self.members[cell] = Member(body=body, type=cells.type[cell], role=role, reason=reason, synapses=count)


def differences_from_bundled(graph: Graph, progress: Progress) -> list[str]:
    """How 80 cells cut from this brain differ from circuit80. On the official files there should be nothing."""
    bundled = circuit80.load()
    try:
        ours = cut(graph, bundled.size, "check", progress)
    except FruitFlyError as error:
        return [str(error)]
    found = []
    for what, facts in (("cells", _cell_facts), ("edges", _edge_facts)):
        expected, got = facts(bundled), facts(ours)
        if expected != got:
            found.append(f"{what}: {len(expected - got):,} of {len(expected):,} missing, {len(got - expected):,} extra")
    return found


def _cell_facts(circuit: Graph) -> set[tuple[object, ...]]:
    cells = circuit.cells
    return {(cells.body[k], cells.type[k], cells.transmitter[k], circuit.roles[k]) for k in range(circuit.size)}


def _edge_facts(circuit: Graph) -> set[tuple[object, ...]]:
    wiring, body = circuit.matrix().tocoo(), circuit.cells.body
    return set(zip(body[wiring.row], body[wiring.col], wiring.data, strict=True))
