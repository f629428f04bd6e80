"""The FlyWire v783 release (CC BY-NC 4.0): where its files are, and how to know them in a user's tables."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from fruitfly.connectome.graph import Source
from fruitfly.connectome.sources.release_file import ReleaseFile, sha256_of
from fruitfly.storage import digest

LICENCE = "CC BY-NC 4.0"
CITATION = (
    "Dorkenwald et al. (doi:10.1038/s41586-024-07558-y); Schlegel et al. (doi:10.1038/s41586-024-07686-5); "
    "Matsliah et al. (doi:10.1038/s41586-024-07981-1)"
)
SHIU_CITATION = "Shiu et al., Nature 634:210 (2024)"
CREDIT = f"Data: FlyWire v783 (FlyWire Consortium), {LICENCE}: non-commercial use only. Cite {CITATION}."
COLUMN_OFFSET = (19, 20)  # from Codex's p and q to hex coordinates that are centred as MaleCNS's are

_CODEX = "https://storage.googleapis.com/flywire-data/codex/data/fafb/783/"
_SHIU = "https://raw.githubusercontent.com/philshiu/Drosophila_brain_model/91bdd1e7dcf193f3e7ca5a8933497fcef63b7960/"

NEURONS = ReleaseFile(
    _CODEX, "neurons.csv.gz", 1_679_884, "6a6b3759e635f0f35a677d169052362131ec61d95f55919298b55c43fce4e719"
)
COORDINATES = ReleaseFile(
    _CODEX, "coordinates.csv.gz", 5_314_546, "14337121f451f98c2576cee72c24409ada5aaf7948b7c7ca8de9040296840e05"
)
CONNECTIONS = ReleaseFile(
    _CODEX, "connections.csv.gz", 50_289_304, "d49dd692e59e153aa3c83f5257bfc0eff51247b86d7bb183386c6d1622c70fc9"
)
TYPES = ReleaseFile(
    _CODEX,
    "consolidated_cell_types.csv.gz",
    901_707,
    "8aba246d71dc40361677493629972ce3883048c3d02010adc42bda22962a1a2d",
    pinned=False,
)
CLASSES = ReleaseFile(
    _CODEX,
    "classification.csv.gz",
    934_402,
    "e946b552f4056dfc977707be0674609832c3f64332a22d69dc0d9615e7aae663",
    pinned=False,
)
COLUMNS = ReleaseFile(
    _CODEX,
    "column_assignment.csv.gz",
    462_838,
    "bdf4ce7f62cc63493d53eefad3816ff2dfd08b190e97b35a492e0e453df2f0f6",
    pinned=False,
)
SHIU_CELLS = ReleaseFile(
    _SHIU, "Completeness_783.csv", 3_327_347, "bbb847a4cc2caaa7a16349722d220c087317b946d148d4d592d94d250617a311"
)
SHIU_EDGES = ReleaseFile(
    _SHIU, "Connectivity_783.parquet", 100_804_642, "efeb23fb99098e9c390f6869969b2a121a2ee92c833cfc45ecb2c1d8e1af0347"
)
_CELLS = (NEURONS, TYPES, CLASSES, COLUMNS, COORDINATES)  # the neurons first: the next three are checked against them
FILES = (*_CELLS, CONNECTIONS)
FULL_FILES = (*_CELLS, SHIU_CELLS, SHIU_EDGES)

PUBLISHED = {"neurons": 139_255, "edges": 2_700_513, "synapses": 34_153_566}
FULL_PUBLISHED = {"neurons": 139_255, "edges": 15_091_983}

# Digests of the sorted root ids, and of the 2,309,630 pairs of `connections` whose cells are on one side.
_IDS_DIGEST = "84bc9ec32c4f797e"
_SAME_SIDE_DIGEST = "dbe7cbbf5752768d"


class Origin(NamedTuple):
    source: Source
    credit: str | None
    files: dict[str, str]


def origin_of(body: np.ndarray, synapses: sparse.csr_array, cells: Sequence[object], edges: object) -> Origin:
    """FlyWire's cells always carry its credit. They are called measured only with edges that are known to be its own.

    `body` is sorted, and `cells` and `edges` are what the tables were read from.
    """
    if digest(body) != _IDS_DIGEST:
        return Origin("imported", None, {})
    paths = [Path(each).expanduser() for each in (*cells, edges) if isinstance(each, str | os.PathLike)]
    files = {path.name: sha256_of(path) for path in paths}
    hashes = set(files.values())
    if NEURONS.sha256 not in hashes:
        return Origin("imported", CREDIT, files)
    if CONNECTIONS.sha256 in hashes:
        return Origin("flywire", CREDIT, files)
    if SHIU_EDGES.sha256 in hashes:
        return Origin("flywire-full", f"{CREDIT} Edges as published by {SHIU_CITATION}.", files)
    is_same_side = _wiring_digest(synapses) == _SAME_SIDE_DIGEST
    return Origin("flywire-same-side" if is_same_side else "imported", CREDIT, files)


def _wiring_digest(synapses: sparse.csr_array) -> str:
    parts = synapses.indptr, synapses.indices, synapses.data
    return digest(*(part.astype(np.int32, copy=False) for part in parts))
