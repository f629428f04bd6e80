"""Writes a small generated brain in the layout of Codex's files, with FlyWire's quirks."""

from contextlib import contextmanager

import numpy as np
import pandas as pd

from fruitfly.connectome.sources import flywire
from fruitfly.connectome.sources.downloads import DOWNLOADS
from fruitfly.storage import digest
from tests.mirrors import as_served, serving

COLUMNS = [(p, q) for p in range(-4, 5) for q in range(-4, 5)]
FIRST_ID = 720_575_940_600_000_001
SYNAPSES_A_RECEPTOR = 20
_CENTRAL = [
    # super_class, sub_class, primary_type, additional_type(s), nt_type
    ("descending", "", "DNp01", "Giant_Fiber, GF", "ACH"),
    ("descending", "", "DNp50", "MDN", "ACH"),
    ("motor", "proboscis_motor_neuron", "CB0701", "", "GLUT"),
    ("sensory", "sugar/water", "LB3", "", "ACH"),
    ("sensory", "bitter", "LB1", "", "ACH"),
    ("visual_projection", "", "HSN", "", "ACH"),
    ("visual_projection", "", "HSE", "", "ACH"),
    ("central", "", "PVLP001", "T4a", "GABA"),
]


def is_blind(side, p):
    """Whether a column has no traced photoreceptor."""
    return side == "left" and p < -1


def tables():
    """By file name, without the ending."""
    cells, columns, edges = [], [], []

    def add(side, super_class, sub_class, kind, other, nt, position=None):
        cells.append((FIRST_ID + 7 * len(cells), side, super_class, sub_class, kind, other, nt, position))
        return cells[-1][0]

    for side, outward in (("left", -1), ("right", 1)):  # as in FAFB, the fly's left is at low x
        named = {
            row[2]: add(side, *row, (500_000 + outward * 9_000 * k, 250_000, 120_000)) for k, row in enumerate(_CENTRAL)
        }
        edges += [(named["LB3"], named["CB0701"], 90), (named["PVLP001"], named["DNp50"], 9)]
        for p, q in COLUMNS:
            ids = {kind: add(side, "optic", "", kind, "", "ACH") for kind in ("L2", "T4a", "T4b")}
            ids["L1"] = add(side, "optic", "", "L1", "", "" if q == 0 else "GLUT")
            columns += [(body, side, kind, p - q, p + q, p, q) for kind, body in ids.items()]
            place = (500_000 + outward * 400_000, 300_000 - 4_000 * (p + q), 150_000 + 4_000 * (p - q))
            for nt in () if is_blind(side, p) else ("ACH", "", "GLUT"):
                receptor = add(side, "sensory", "photo_receptor", "R1-6", "", nt, place)
                edges += [(receptor, ids[kind], SYNAPSES_A_RECEPTOR) for kind in ("L1", "L2")]
            edges += [(ids["L1"], ids["T4a"], 30), (ids["L2"], ids["T4b"], 30)]
            edges += [(ids["T4a"], named["HSN"], 6 + p % 3), (ids["T4b"], named["DNp01"], 6 + q % 3)]
        edges += [(named["HSN"], named["DNp50"], 40), (named["HSN"], named["PVLP001"], 12)]

    names = ["root_id", "side", "super_class", "sub_class", "primary_type", "additional_type(s)", "nt_type", "position"]
    cells = pd.DataFrame(cells, columns=names)
    placed = cells.dropna(subset="position")
    connections = pd.DataFrame(edges, columns=["pre_root_id", "post_root_id", "syn_count"])
    return {
        "neurons": cells[["root_id", "nt_type"]],
        "classification": cells[["root_id", "super_class", "sub_class", "side"]],
        "consolidated_cell_types": cells[["root_id", "primary_type", "additional_type(s)"]],
        "column_assignment": pd.DataFrame(columns, columns=["root_id", "hemisphere", "type", "x", "y", "p", "q"]),
        "coordinates": placed[["root_id"]].assign(position=["[{} {:7} {}]".format(*each) for each in placed.position]),
        "connections": connections.assign(neuropil="ME"),
    }


def write(folder, given=None):
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in (given or tables()).items():
        table.to_csv(folder / f"{name}.csv.gz", index=False, compression={"method": "gzip", "mtime": 0})
    return folder


def write_shius(folder):
    """With one weak edge more, and with his signs, by which photoreceptors excite."""
    given = tables()
    ids, edges = given["neurons"].root_id, given["connections"]
    pre, post = ([*edges[f"{end}_root_id"], ids[k]] for k, end in enumerate(("pre", "post")))
    counts = [*edges.syn_count, 1]
    columns = {"Presynaptic_ID": pre, "Postsynaptic_ID": post, "Connectivity": counts, "Excitatory": 1}
    pd.DataFrame(columns | {"Excitatory x Connectivity": counts}).to_parquet(folder / flywire.SHIU_EDGES.name)
    pd.DataFrame({"Completed": True}, index=ids.tolist()).to_csv(folder / flywire.SHIU_CELLS.name)


@contextmanager
def served_as_official(folder, monkeypatch):
    """These files, on a loopback server, take the place of FlyWire's."""
    write_shius(write(folder))
    with serving(folder, monkeypatch) as served:
        for name in ("NEURONS", "CONNECTIONS", "SHIU_EDGES"):
            monkeypatch.setattr(flywire, name, as_served(getattr(flywire, name), served))
        for name in ("flywire", "flywire-full"):
            files = tuple(as_served(file, served) for file in DOWNLOADS[name].files)
            monkeypatch.setitem(DOWNLOADS, name, DOWNLOADS[name]._replace(files=files))
        monkeypatch.setattr(flywire, "_IDS_DIGEST", digest(np.sort(tables()["neurons"].root_id)))
        yield served
