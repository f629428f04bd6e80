"""An activation's rates and spikes as Arrow tables, and its files."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from fruitfly.brain.shiu.model import STEPS_A_SECOND
from fruitfly.connectome.cell_table import cell_table
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.lab.activation.experiment import Responses, activate
from fruitfly.lab.activation.records import FILE, FORMAT, RATES, SPIKES, WORKBOOK, Protocol, read_activation
from fruitfly.lab.activation.trials import Trial
from fruitfly.progress import Progress
from fruitfly.spreadsheets import is_too_long, write_csv, write_workbook
from fruitfly.storage import exclusive, replacing, write_record

_SPIKES = pa.schema({"t": pa.float64(), "trial": pa.int32(), "body": pa.int64()})


def spike_table(graph: Graph, trial: Trial) -> pa.Table:
    trials = np.full(len(trial.cells), trial.number, np.int32)
    return pa.table([trial.steps / STEPS_A_SECOND, trials, graph.cells.body[trial.cells]], _SPIKES)


def rate_table(graph: Graph, found: Responses) -> pa.Table:
    """Every cell that fired: the responders by rate, and then the activated cells."""
    rates, fired = found.rates, np.flatnonzero(found.rates.hz)
    fired = fired[np.lexsort((-rates.hz[fired], found.activated[fired]))]
    hz, others = rates.hz[fired], found.rewired_hz[:, fired]
    low, high = (bound[fired] for bound in rates.bounds_hz)
    columns = {"rate_hz": hz, "low_hz": low, "high_hz": high, "latency_ms": rates.latency_ms[fired]}
    if len(others):
        columns |= {"rewired_mean_hz": others.mean(axis=0), "rewired_most_hz": others.max(axis=0)}
    rounded = {name: values.round(6) for name, values in columns.items()}
    counts = {"rewired_as_high": (others >= hz).sum(axis=0)} if len(others) else {}
    return cell_table(graph, fired, False, **rounded, **counts, activated=found.activated[fired].astype(np.int8))


def activate_into(
    out: Path, graph: Graph, protocol: Protocol, threads: int, progress: Progress, scheduler: str | None = None
) -> Responses:
    """Spikes go to disk as they come, so that memory does not grow with the trials."""
    with exclusive(out / FILE, progress):
        _refuse_other_results(out, graph, protocol)
        with replacing(out / SPIKES) as file, parquet.ParquetWriter(file, _SPIKES) as writer:
            found = activate(
                graph, protocol, threads, progress, scheduler, lambda t: writer.write(spike_table(graph, t))
            )
            writer.add_key_value_metadata({"format": str(FORMAT)})
            write_record(out / FILE, found.summary)  # first, since it marks the folder as ours
        table = rate_table(graph, found)
        rows = list(zip(*table.to_pydict().values(), strict=True))
        write_csv(out / RATES, table.column_names, rows)
        if any(is_too_long(body) for body, *_ in rows):
            write_workbook(out / WORKBOOK, table.column_names, rows)
    return found


def _refuse_other_results(out: Path, graph: Graph, protocol: Protocol) -> None:
    if (out / FILE).exists():
        earlier = read_activation(out / FILE)
        if (earlier.brain.fingerprint, earlier.protocol) != (graph.fingerprint, protocol.for_brain(graph)):
            raise FruitFlyError(
                f"{out} holds an activation with another brain or other settings. Choose another folder."
            )
    elif taken := [name for name in (RATES, WORKBOOK, SPIKES) if (out / name).exists()]:
        raise FruitFlyError(f"{out} holds a {taken[0]} that is not of an activation. Choose another folder.")
