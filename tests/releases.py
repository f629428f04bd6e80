"""Writes releases in MaleCNS's four-file format, for the importer to read."""

import numpy as np
import openpyxl
import pyarrow as pa
from pyarrow import feather

from fruitfly.connectome.cells import SIDES
from fruitfly.connectome.sources import official

HOSTILE = "<img src=x onerror=alert(1)>"


def tiny():
    """A few cells that between them need every rule of the importer."""
    cells = [
        # body, superclass, type, somaSide, rootSide, instance, hex, transmitter
        (1, "ol_sensory", "R7y", None, "R", None, None, "histamine"),
        (2, "ol_sensory", "R1-R6", None, "L", None, None, "histamine"),
        (3, "ol_sensory", "R8p", None, "unknown", None, None, "histamine"),
        (4, "ol_sensory", "R7d", None, "R", None, None, "histamine"),
        (5, "ol_sensory", "R1-R6", None, "L", None, None, "histamine"),
        (6, "ol_sensory", "HBeyelet", None, "L", None, None, "histamine"),
        (10, "ol_intrinsic", "L1", "L", None, None, None, "glutamate"),
        (11, "ol_intrinsic", "L3", "L", None, None, None, "acetylcholine"),
        (12, "ol_intrinsic", "Mi1", "R", None, None, (20, 18), "acetylcholine"),
        (13, "ol_intrinsic", "T4a", None, None, "T4a_R", None, "unclear"),
        (14, "visual_projection", "LC10a", "R", None, None, None, "gaba"),
        (1_571_863_634, "descending_neuron", "DNa02", "L", None, None, None, None),
        (21, "descending_neuron_tbc", HOSTILE, "M", None, None, None, "dopamine"),
        (22, "something_new", None, None, None, None, None, "acetylcholine"),
        (23, "vnc_motor", "MN1", "R", None, None, None, "glutamate"),
        (99, None, None, None, None, None, None, "gaba"),
    ]
    body, superclass, kind, soma_side, root_side, instance, hexes, transmitter = map(list, zip(*cells, strict=True))
    dn = 1_571_863_634
    edges = [(2, 10, 30), (2, 11, 40), (5, 11, 9), (3, 12, 7), (3, 13, 50), (10, 12, 5), (12, 13, 6), (13, 14, 8)]
    edges += [(11, 14, 12), (14, dn, 4), (12, dn, 3), (dn, 23, 2), (22, 22, 1), (99, dn, 500), (12, 777, 3)]
    known = [k for k, name in enumerate(transmitter) if name]
    return {
        "annotations": {
            "bodyId": body,
            "superclass": superclass,
            "type": kind,
            "somaSide": soma_side,
            "rootSide": root_side,
            "instance": instance,
            "assignedOlHex1": [h and float(h[0]) for h in hexes],
            "assignedOlHex2": [h and float(h[1]) for h in hexes],
            "somaLocation": [[b % 100, 2, 3] if side else None for b, side in zip(body, soma_side, strict=True)],
            "tosomaLocation": [[7, 8, 9] if b == 13 else None for b in body],
        },
        "transmitters": {"body": [body[k] for k in known], "consensus_nt": [transmitter[k] for k in known]},
        "weights": dict(zip(("body_pre", "body_post", "weight"), map(list, zip(*edges, strict=True)), strict=True)),
        "columns": [
            ["column", "L1", "R7", "R7_type", "R8"],
            ["ME_R_col_10_06", -99, 1, "R7y", -99],
            ["ME_L_col_15_17", 10, -99, " ", -99],
        ],
    }


def of_graph(graph):
    """The release that this graph would be imported from, with a hostile name for one cell."""
    cells, wiring, every = graph.cells, graph.matrix().tocoo(), range(graph.size)
    x, y = graph.eye_xy.T
    hexes = np.round([y - x / np.sqrt(3), y + x / np.sqrt(3)]).astype(int).T
    return {
        "annotations": {
            "bodyId": cells.body,
            "superclass": [cells.superclass[k] for k in every],
            "type": [HOSTILE if k == graph.descending.start - 1 else cells.type[k] for k in every],
            "somaSide": [SIDES[side] for side in cells.side],
            "somaLocation": [None if np.isnan(p[0]) else p.astype(int) for p in cells.position],
        },
        "transmitters": {"body": cells.body, "consensus_nt": [cells.transmitter[k] for k in every]},
        "weights": {
            "body_pre": cells.body[wiring.row],
            "body_post": cells.body[wiring.col],
            "weight": abs(wiring.data),
        },
        "columns": [
            ["column", "L1", "R7", "R8"],
            *([f"ME_R_col_{a}_{b}", -99, int(body), -99] for (a, b), body in zip(hexes, cells.body, strict=False)),
        ],
    }


def write(folder, release):
    folder.mkdir(parents=True, exist_ok=True)
    files = {"annotations": official.ANNOTATIONS, "transmitters": official.TRANSMITTERS, "weights": official.WEIGHTS}
    for key, file in files.items():
        feather.write_feather(pa.table(release[key]), folder / file.name, compression="lz4", chunksize=4_096)
    book = openpyxl.Workbook()
    for row in release["columns"]:
        book.active.append(row)
    book.create_sheet("READ ME").append(["column", None, "name of the column"])
    book.save(folder / official.COLUMNS.name)
    return folder


def around(circuit):
    """A measured circuit inside the tiny release, with a strongly connected cell that has no soma."""
    release, cells, wiring, every = tiny(), circuit.cells, circuit.matrix().tocoo(), range(circuit.size)
    annotations, somaless = release["annotations"], 13
    added = {
        "bodyId": cells.body.tolist(),
        "superclass": [cells.superclass[k] for k in every],
        "type": [cells.type[k] for k in every],
        "somaLocation": cells.position.astype(int).tolist(),
    }
    release["annotations"] = {key: [*old, *added.get(key, [None] * circuit.size)] for key, old in annotations.items()}
    release["transmitters"]["body"] += added["bodyId"]
    release["transmitters"]["consensus_nt"] += [cells.transmitter[k] for k in every]
    lc4, dnp01 = (int(cells.body[cells.type.among(name)][0]) for name in ("LC4", "DNp01"))
    measured = cells.body[wiring.row], cells.body[wiring.col], abs(wiring.data)
    decoy = [lc4, somaless], [somaless, dnp01], [900, 900]
    release["weights"] = {
        key: [*ours.tolist(), *extra, *old]
        for (key, old), ours, extra in zip(release["weights"].items(), measured, decoy, strict=True)
    }
    return release
