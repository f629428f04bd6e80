"""Finds a column for each photoreceptor, since the release gives none of them one."""

import numpy as np
from scipy import sparse

from fruitfly.eye.lattice import oval_eye

TIERS = ("column table", "strongest L1 target", "strongest other target", "proxy")


def place_photoreceptors(
    synapses: sparse.csr_array,
    body: np.ndarray,
    listed: np.ndarray,
    columns: np.ndarray,
    outer: np.ndarray,
    is_l1: np.ndarray,
    is_l3: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each photoreceptor's (x, y), its index in TIERS, and the target that placed it (or -1).

    `synapses` is photoreceptors × cells. `body`, `listed` (x, y from the column table) and `outer`
    (R1-R6) are by photoreceptor; the others are by cell. An unknown (x, y) is NaN.
    """
    columns = columns.copy()
    known = ~np.isnan(columns[:, 0])
    cartridges = (synapses[np.flatnonzero(outer)] > 0).astype(np.int32)
    orphans = np.flatnonzero(is_l3 & ~known)
    partner = _strongest(sparse.csr_array(cartridges[:, orphans].T @ cartridges), is_l1 & known)
    columns[orphans[partner >= 0]] = columns[partner[partner >= 0]]

    xy = listed.copy()
    tier = np.where(np.isnan(xy[:, 0]), TIERS.index("proxy"), 0).astype(np.uint8)
    guide = np.full(len(xy), -1)
    for level, allowed in enumerate([is_l1 & known, ~np.isnan(columns[:, 0])], start=1):
        target = _strongest(synapses, allowed)
        found = (tier > level) & (target >= 0)
        xy[found], tier[found], guide[found] = columns[target[found]], level, target[found]
    lost, eye = np.isnan(xy[:, 0]), oval_eye()
    xy[lost] = eye[body[lost] % len(eye)]
    return xy.astype(np.float32), tier, guide


def _strongest(counts: sparse.csr_array, allowed: np.ndarray) -> np.ndarray:
    """For each row, the allowed column with the highest count, or -1."""
    if not counts.shape[0]:
        return np.empty(0, int)
    kept = sparse.csr_array(counts.multiply(allowed[None, :]))
    return np.where(kept.sum(axis=1) > 0, kept.argmax(axis=1), -1)
