"""The graph as the kernels want it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from fruitfly.connectome.cells import LAYERS, Cells, Layer
from fruitfly.connectome.extract import Extract
from fruitfly.eye.placement import TIERS
from fruitfly.records import Record

TARGET_BITS = 18
TARGET_MASK = (1 << TARGET_BITS) - 1
MAX_SYNAPSES = (1 << (31 - TARGET_BITS)) - 1
STRONGEST = 12
FAR = 3
CACHE_LINE = 16  # edges in a cache line
_BLOCK = 8_192  # sources

Source = Literal[
    "generated", "imported", "official", "published", "flywire", "flywire-full", "flywire-same-side", "rewired"
]
"""`official` is the MaleCNS files, by their hashes, and `published` the extract of them that FruitFly bundles.

The three of FlyWire have the edges of Codex, those of Shiu et al., and those of Codex's that stay on one side.
"""
MEASURED_SOURCES: tuple[Source, ...] = ("official", "flywire", "flywire-full", "flywire-same-side", "published")
"""In the order in which they are preferred as the default brain."""


class BrainSummary(Record):
    """The counts leave out what was added to fill the eye."""

    name: str
    source: Source | None = None  # unknown, like the counts, until the brain is loaded
    measured: bool = False
    fingerprint: str | None = None
    neurons: int = 0
    edges: int = 0
    synapses: int = 0
    added_receptors: int = 0
    layers: dict[str, int] = {}
    placed_by: dict[str, int] = {}
    extract_of: str | None = None
    credit: str | None = None
    files: dict[str, str] = {}
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Graph:
    """Photoreceptors come first and descending neurons (DNs) last. All arrays are read-only.

    An edge ends in a slot, whose synapses add up within 16 bits. A cell has one slot; a hub has several.
    """

    name: str
    source: Source
    fingerprint: str
    cells: Cells
    starts: np.ndarray  # cell i's row is edges[starts[i] : starts[i + 1]]: by slot, padded to whole cache lines
    edges: np.ndarray  # int32: signed synapse count << TARGET_BITS | slot; padding is 0 synapses into a spare slot
    degrees: np.ndarray  # edges in each row, without padding
    slots: np.ndarray  # cell i has the slots from slots[i] to slots[i + 1]
    inputs: np.ndarray  # synapses onto each cell
    hops: np.ndarray  # synapses from each cell to the nearest DN; FAR stands for that or more
    upstream: np.ndarray  # (n, STRONGEST) strongest edges in from cells not added, packed with their source; 0 pads
    eye_xy: np.ndarray  # (photoreceptors, 2)
    eye_tier: np.ndarray  # index into TIERS
    extract: Extract | None = None  # for a circuit
    notes: tuple[str, ...] = ()  # what its import did not recognise, and what it did about that
    credit: str | None = None  # for a whole brain's data, with its licence
    files: Mapping[str, str] = field(default_factory=dict)  # the SHA-256 of each that it was built from, by name

    def __post_init__(self) -> None:
        for value in (*vars(self).values(), *vars(self.cells).values()):
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def size(self) -> int:
        return len(self.hops)

    @property
    def measured(self) -> bool:
        return self.source in MEASURED_SOURCES

    @property
    def has_roles(self) -> bool:
        """Whether it is a circuit, with input and output cells."""
        return bool(self.extract and self.extract.cells)

    @cached_property
    def normalisers(self) -> np.ndarray:
        """What each cell's synapse counts are divided by, in the models that normalise."""
        outside = self.cells.outside_inputs
        return np.maximum(self.inputs if outside is None else self.inputs + outside, 1)

    @cached_property
    def traced_inputs(self) -> np.ndarray:
        """As `inputs`, without the synapses of added photoreceptors."""
        added = np.flatnonzero(self.cells.added)
        return self.inputs - self.synapses_from(added) if len(added) else self.inputs

    @cached_property
    def layer_sizes(self) -> np.ndarray:
        return np.bincount(self.cells.layer, minlength=len(LAYERS))

    @property
    def photoreceptors(self) -> slice:
        return slice(0, len(self.eye_xy))

    @property
    def descending(self) -> slice:
        return slice(self.size - int(self.layer_sizes[Layer.descending]), self.size)

    @cached_property
    def _stretches(self) -> tuple[np.ndarray, np.ndarray]:
        """The bounds of each run of cells in one layer, and what a spike in it adds to each layer's rate."""
        firsts = np.flatnonzero(np.diff(self.cells.layer, prepend=-1))
        worth = np.eye(len(LAYERS))[self.cells.layer[firsts]] / np.maximum(self.layer_sizes, 1)
        return np.append(firsts, self.size).astype(np.int32), worth

    def rates(self, fired: np.ndarray) -> np.ndarray:
        """Spikes per cell in each layer, from the ascending indices of the cells that fired."""
        bounds, worth = self._stretches
        before = fired.searchsorted(bounds)
        return (before[1:] - before[:-1]) @ worth

    def mean_levels(self, levels: np.ndarray) -> np.ndarray:
        """The mean |h| of the rate units in each layer."""
        return np.bincount(self.cells.layer, np.abs(levels), len(LAYERS)) / np.maximum(self.layer_sizes, 1)

    def matrix(self, sources: slice = slice(None)) -> sparse.csr_array:
        """Signed synapse counts, source × target."""
        first, stop, _ = sources.indices(self.size)
        starts = self.starts[first : stop + 1]
        edges = self.edges[starts[0] : starts[-1]]
        edges = edges[edges >> TARGET_BITS != 0]
        rows = np.append(0, np.cumsum(self.degrees[first:stop])).astype(np.int32)
        parts = edges >> TARGET_BITS, self.slot_owners[edges & TARGET_MASK], rows
        return sparse.csr_array(parts, (stop - first, self.size))

    @cached_property
    def slot_owners(self) -> np.ndarray:
        """The cell of each slot."""
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.slots))

    def slices(self) -> list[slice]:
        """Of the sources, for `matrix`, so that a large graph is never unpacked whole."""
        return [slice(first, first + _BLOCK) for first in range(0, self.size, _BLOCK)]

    def blocks(self) -> Iterator[tuple[slice, sparse.csr_array]]:
        return ((sources, self.matrix(sources)) for sources in self.slices())

    def rows(self, sources: np.ndarray) -> sparse.csr_array:
        """`matrix` for these sources, which must be ascending."""
        groups = np.split(sources, np.flatnonzero(np.diff(sources // _BLOCK)) + 1)
        return sparse.vstack([self.matrix(slice(some[0], some[-1] + 1))[some - some[0]] for some in groups], "csr")

    def synapses_from(self, sources: np.ndarray) -> np.ndarray:
        """How many each cell receives from the cells with these indices."""
        return np.asarray(abs(self.rows(np.sort(sources))).sum(axis=0))

    def synapses_onto(self, targets: np.ndarray) -> np.ndarray:
        """How many each cell makes onto the cells in this mask."""
        return np.concatenate([np.abs(block @ targets.astype(np.int32)) for _, block in self.blocks()])

    @cached_property
    def roles(self) -> np.ndarray:
        """Each cell's role in a circuit; '' in a whole brain."""
        role = {member.body: member.role for member in self.extract.cells} if self.extract else {}
        return np.array([role.get(body, "") for body in self.cells.body.tolist()])

    @property
    def sensory(self) -> np.ndarray:
        """The cells that the world reaches: a circuit's inputs, or else the photoreceptors."""
        return np.flatnonzero(self.roles == "input") if self.has_roles else np.arange(len(self.eye_xy))

    @cached_property
    def summary(self) -> BrainSummary:
        traced = ~self.cells.added
        layer_sizes = np.bincount(self.cells.layer[traced], minlength=len(LAYERS))
        tier_sizes = np.bincount(self.eye_tier[traced[self.photoreceptors]], minlength=len(TIERS))
        return BrainSummary(
            name=self.name,
            source=self.source,
            measured=self.measured,
            fingerprint=self.fingerprint,
            neurons=int(traced.sum()),
            edges=int(self.degrees[traced].sum()),
            synapses=int(self.traced_inputs.sum()),
            added_receptors=int(self.cells.added.sum()),
            layers=dict(zip(LAYERS, layer_sizes.tolist(), strict=True)),
            placed_by=dict(zip(TIERS, tier_sizes.tolist(), strict=True)),
            notes=self.notes,
            extract_of=self.extract.parent if self.extract else None,
            credit=self.extract.credit if self.extract else self.credit,
            files=dict(self.files),
        )
