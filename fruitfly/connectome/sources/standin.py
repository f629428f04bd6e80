"""Generates the stand-in: a seeded graph of MaleCNS's size and plan, in which no edge is measured."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy import sparse, spatial

from fruitfly.arrays import return_freed_memory
from fruitfly.connectome import anatomy
from fruitfly.connectome.assembly import assemble
from fruitfly.connectome.cells import LEFT, RIGHT, Cells, Labels, Layer, layer_of, layers_of
from fruitfly.connectome.graph import MAX_SYNAPSES, Graph
from fruitfly.connectome.sources import standin_table as table
from fruitfly.eye.lattice import CENTRE, oval_eye
from fruitfly.progress import Progress

NAME = "standin"
_GRID, _PITCH = 400, 0.125  # a lookup grid over the eye
_DIFFUSE = 0.142  # share of an optic cell's synapses that come singly from any neighbour
_PROJECTION_VISION = 0.11  # share of a typical projection neuron's input that traces back to the eye
_EDGES_A_TRIM = 4_000_000
_VISUAL = {
    "ol_sensory": table.PHOTORECEPTORS,
    "ol_intrinsic": table.OPTIC,
    "visual_projection": table.PROJECTION,
    "visual_centrifugal": table.CENTRIFUGAL,
}


class _Sheet(NamedTuple):
    """Cells that tile the eye, and the nearest of them to each grid point (-1 if none is near)."""

    cells: np.ndarray
    xy: np.ndarray
    nearest: np.ndarray


class _Edges(NamedTuple):
    """Onto one population, in the order of their targets. They are kept small, since there are 30 million."""

    sources: np.ndarray  # -1 where there is no cell
    counts: np.ndarray
    each: np.ndarray  # how many edges each target has


def generate(progress: Progress, seed: int = 0, scale: float = 1.0) -> Graph:
    """`scale` below 1 thins every population, for a smaller graph on the same plan."""
    builder = _Builder(np.random.default_rng(seed), scale)
    lobes = []
    for side in (LEFT, RIGHT):
        progress.report("generating", side / 3)
        lobes.append(builder.optic_lobe(side))
    progress.report("generating", 2 / 3)
    builder.brain_and_cord(lobes)
    del lobes
    return_freed_memory()
    progress.report("building")
    return builder.graph()


class _Builder:
    def __init__(self, rng: np.random.Generator, scale: float) -> None:
        self.rng, self.scale = rng, scale
        self.labels: list[tuple[str, str, str]] = []  # type, superclass, transmitter
        self.sides: list[int] = []
        self.reaches: list[int] = []
        self.points: list[np.ndarray] = []
        self.eye_xy: list[np.ndarray] = []
        self.edges: defaultdict[int, list[_Edges]] = defaultdict(list)  # by the first cell of their population
        self.populations: list[np.ndarray] = []
        self.grid = (np.indices((_GRID // 2,) * 2).reshape(2, -1).T * 2 + 1 - _GRID / 2) * _PITCH + CENTRE

    def add(self, labels: list[tuple[str, str, str]], side: int, points: np.ndarray) -> np.ndarray:
        self.labels += labels
        self.sides += [side] * len(labels)
        self.reaches += [self.reach(transmitter) for _, _, transmitter in labels]
        self.points.append(points * (np.nan if "sensory" in labels[0][1] else 1))
        self.populations.append(np.arange(len(self.labels) - len(labels), len(self.labels), dtype=np.int32))
        return self.populations[-1]

    @staticmethod
    def reach(transmitter: str) -> int:
        """Inhibitory cells make more synapses each, which keeps activity near the measured graph's."""
        return 1 if transmitter == table.ACH else 2

    def partners(self, synapses: np.ndarray, per_edge: float) -> tuple[np.ndarray, np.ndarray]:
        """For cells that need this many synapses: how many new edges each gets, and the count of every edge."""
        each = self.rng.poisson(synapses * self.scale**0.25 / per_edge)
        tail = self.rng.standard_exponential(each.sum(), np.float32) ** 2
        return each, (1.5 + tail * (per_edge - 1) / 2).astype(np.int16)

    def sheet(self, cells: np.ndarray, xy: np.ndarray, reach: float) -> _Sheet:
        tree = spatial.KDTree(xy + self.rng.normal(0, 0.2, xy.shape))
        in_reach = ((self.grid >= tree.mins - reach) & (self.grid <= tree.maxes + reach)).all(axis=1)
        nearest = np.full(len(self.grid), -1, np.int32)
        nearest[in_reach] = np.append(cells, -1)[tree.query(self.grid[in_reach], distance_upper_bound=reach)[1]]
        return _Sheet(cells, xy, nearest.reshape(_GRID // 2, -1).repeat(2, axis=0).repeat(2, axis=1).ravel())

    def sample(
        self, source: _Sheet, cells: np.ndarray, xy: np.ndarray, field: float, need: np.ndarray, per_edge: float
    ) -> None:
        """Each of `cells` takes `need` synapses from the source cells around its own (x, y)."""
        each, counts = self.partners(need, per_edge)
        at = ((xy - CENTRE) / _PITCH + _GRID / 2).astype(np.float32).repeat(each, axis=0)
        at += self.rng.standard_normal(at.shape, np.float32) * (field / _PITCH)
        x, y = at.clip(0, _GRID - 1).astype(np.int32).T
        self.edges[cells[0]].append(_Edges(source.nearest.take(x * _GRID + y), counts, each))

    def patch(self, columns: np.ndarray, count: int) -> np.ndarray:
        """That many columns, mostly to one side, in random order."""
        facing = self.rng.normal(size=2)
        along = columns @ facing / np.hypot(*facing) + self.rng.normal(0, 3, len(columns))
        return self.rng.permutation(columns[np.argsort(along)[:count]])

    def optic_lobe(self, side: int) -> dict[str, _Sheet]:
        columns, sheets = oval_eye(), {}
        kinds = {name: (superclass, kind) for superclass, group in _VISUAL.items() for name, kind in group.items()}
        for name, (superclass, kind) in kinds.items():
            count, layer = max(round(kind.cells * self.scale), 2), layer_of(superclass, name)
            places = self.rng.permutation(columns)
            if layer is Layer.photoreceptors:  # as in the reconstruction, each kind misses a patch of the eye
                places = self.patch(columns, table.RECEPTOR_COLUMNS[name])
            xy = np.resize(places, (count, 2))
            if layer is Layer.photoreceptors:
                self.eye_xy.append(xy)
            points = anatomy.in_optic_lobe(xy, max(layer, Layer.lamina), self.rng)
            cells = self.add([(name, superclass, kind.transmitter)] * count, side, points)
            sheets[name] = self.sheet(cells, xy, 0.75 * max(1, (len(places) / count) ** 0.5))
        local = [sheets[name] for name in table.OPTIC]
        anyone = self.sheet(np.concatenate([s.cells for s in local]), np.concatenate([s.xy for s in local]), 1.5)
        for name, (_, kind) in kinds.items():
            cells, xy, _ = sheets[name]
            need = kind.synapses * self.rng.lognormal(0, 0.2, len(cells))
            inputs = kind.inputs.split()
            shares = 0.62 ** np.arange(len(inputs)) * [self.reach(kinds[source][1].transmitter) for source in inputs]
            for source, share in zip(inputs, shares / shares.sum() * (1 - _DIFFUSE), strict=True):
                field = np.hypot(kind.field, kinds[source][1].field / 2)
                self.sample(sheets[source], cells, xy, field, need * share, 5)
            self.sample(anyone, cells, xy, 1.5 + kind.field, need * _DIFFUSE, 1)
        return sheets

    def brain_and_cord(self, lobes: list[dict[str, _Sheet]]) -> None:
        """Each population runs from its most visual cell to its least, and cells mostly wire to their like."""
        counts = {
            name: max(round(row[0] * self.scale), 2 * len(table.NAMED_DNS)) for name, row in table.UNMAPPED.items()
        }
        spare = round(table.NEURONS * self.scale) - len(self.labels) - 2 * sum(counts.values())
        counts["cb_intrinsic"] += max(spare // 2, 0)
        sides = [{name: self.population(name, count, side) for name, count in counts.items()} for side in (LEFT, RIGHT)]
        for own, other, lobe in zip(sides, sides[::-1], lobes, strict=True):
            for name, cells in own.items():
                need = table.UNMAPPED[name][2] * self.rng.lognormal(-0.18, 0.6, len(cells))
                if name in ("cb_intrinsic", "descending_neuron"):
                    need -= self.pool_vision(lobe, cells, need)
                for source, share in table.PATHWAYS.get(name, table.CORD_PATHWAYS).items():
                    self.wire(own[source], cells, 0.8 * share * need)
                    self.wire(other[source], cells, 0.2 * share * need)
            visual = own["cb_intrinsic"][: len(own["cb_intrinsic"]) // 4]
            for name, kind in (table.PROJECTION | table.CENTRIFUGAL).items():
                feedback = kind.synapses * (1.0 if name in table.CENTRIFUGAL else 0.08)
                self.wire(visual, lobe[name].cells, np.full(len(lobe[name].cells), feedback))
            for name in ("Li1", "Li2", "Cm2", "Pm2"):
                cells, xy, _ = lobe[name]
                self.sample(lobe["LoVC1"], cells, xy, 6, np.full(len(cells), 80), 2)

    def population(self, superclass: str, count: int, side: int) -> np.ndarray:
        prefix = {"descending_neuron": "DNx", "ascending_neuron": "ANx"}.get(superclass, superclass + "_")
        names = [f"{prefix}{k // 4:04d}" for k in range(count)]
        if superclass == "descending_neuron":
            for k, name in enumerate(table.NAMED_DNS):
                names[k + int(0.3 * count * (k / len(table.NAMED_DNS)) ** 3)] = name
        inhibiting = table.UNMAPPED[superclass][1]
        chances = [1 - inhibiting, 0.55 * inhibiting, 0.45 * inhibiting]
        transmitters = self.rng.choice([table.ACH, table.GABA, table.GLU], count, p=chances).tolist()
        points = anatomy.in_midline_body(count, layer_of(superclass, "") is Layer.cord, self.rng)
        labels = [(name, superclass, transmitter) for name, transmitter in zip(names, transmitters, strict=True)]
        return self.add(labels, side, points[np.argsort(self.rng.normal(-points[:, 0], 4))])

    def wire(self, sources: np.ndarray, cells: np.ndarray, need: np.ndarray) -> None:
        sources = np.repeat(sources, self.reaches[sources[0] : sources[-1] + 1])
        each, counts = self.partners(need, 5.02)
        place = self.rng.laplace(0, 0.09, len(counts))
        place += np.repeat(np.arange(len(cells)) / len(cells), each)
        place = np.abs(1 - np.abs(1 - np.abs(place)))  # reflected at both ends
        place -= np.floor(place)
        self.edges[cells[0]].append(_Edges(sources.take((place * len(sources)).astype(np.int32)), counts, each))

    def pool_vision(self, lobe: dict[str, _Sheet], cells: np.ndarray, need: np.ndarray) -> np.ndarray:
        """The most visual cells each pool a few projection types over a part of the eye. Returns the synapses used."""
        ranks, shares = np.array(table.DN_VISION).T
        vision = np.exp(np.interp(np.linspace(0, ranks[-1], len(cells)), ranks, np.log(shares)))
        direct = need * np.minimum(0.5 * vision / _PROJECTION_VISION, 0.45) * (vision > 0.002)
        mix = self.rng.dirichlet(np.full(len(table.PROJECTION), 0.12), len(cells))
        centres = self.rng.choice(oval_eye(), len(cells))
        for name, share in zip(table.PROJECTION, mix.T, strict=True):
            self.sample(lobe[name], cells, centres, 6, direct * share, 2.5)
        return direct

    def graph(self) -> Graph:
        cell_type, superclass, transmitter = map(Labels.of, zip(*self.labels, strict=True))
        size, side = len(self.labels), np.array(self.sides, np.uint8)
        layer, position = layers_of(superclass, cell_type), anatomy.to_voxels(np.concatenate(self.points), side)
        cell_class = Labels((layer == Layer.photoreceptors).astype(np.int32), ["", "visual"])
        body, has_soma = 10_001 + np.arange(size), ~np.isnan(position[:, 0])
        names = cell_type, superclass, cell_class, transmitter, Labels.blank(size), Labels.blank(size)
        cells = Cells(body, side, layer, position, *names, has_soma)
        eye_xy = np.concatenate(self.eye_xy)
        return assemble(NAME, "generated", cells, self.synapses(), eye_xy, np.zeros(len(eye_xy), np.uint8))

    def synapses(self) -> sparse.csc_array:
        """Source × target. Each population's edges are merged by themselves, while they fit the cache."""
        size = len(self.labels)
        # Room for all, of which the system hands out only the pages that are written.
        room = sum(len(part.counts) for parts in self.edges.values() for part in parts)
        sources, counts, ends = np.empty(room, np.int32), np.empty(room, np.int32), [np.zeros(1, np.int32)]
        for cells in self.populations:
            block, first = _merged(self.edges.pop(cells[0]), size), ends[-1][-1]
            sources[first : first + block.nnz] = block.indices
            counts[first : first + block.nnz] = np.minimum(block.data, MAX_SYNAPSES)
            ends.append(first + block.indptr[1:])
            if first // _EDGES_A_TRIM != ends[-1][-1] // _EDGES_A_TRIM:
                return_freed_memory()
        total = ends[-1][-1]
        return sparse.csc_array((counts[:total], sources[:total], np.concatenate(ends)), (size, size))


def _merged(parts: list[_Edges], size: int) -> sparse.csr_array:
    """Target × source, with each pair once."""

    def matrix(sources: np.ndarray, counts: np.ndarray, each: np.ndarray) -> sparse.csr_array:
        starts = np.append(0, np.cumsum(each)).astype(np.int32)
        return sparse.csr_array((counts * (sources >= 0), sources.clip(min=0), starts), (len(each), size))

    def summed(matrices: list[sparse.csr_array]) -> sparse.csr_array:
        half = len(matrices) // 2
        return summed(matrices[:half]) + summed(matrices[half:]) if half else matrices[0]

    # scipy's sum merges repeated pairs with no sorting, and drops zeros. Adding nothing does that for a single part.
    nothing = sparse.csr_array((len(parts[0].each), size), dtype=np.int32)
    return summed([*(matrix(*part) for part in parts), nothing])
