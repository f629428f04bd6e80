"""The command that drives cells under Shiu's model."""

from pathlib import Path

from fruitfly.cli.console import print_table, watched
from fruitfly.connectome.store import load_brain
from fruitfly.lab.activation.records import RATES, SPIKES, Protocol
from fruitfly.lab.activation.summary import responder_rows, sentences
from fruitfly.lab.activation.tables import activate_into
from fruitfly.lab.provenance import describe_brain
from fruitfly.records import checked

_SHOWN = 20


def activate(brain: str | None, out: Path, threads: int, scheduler: str | None, **settings: object) -> None:
    protocol, suggested = checked(Protocol, **settings).ready_made()
    graph = watched(lambda progress: load_brain(brain or suggested, progress))
    found = watched(lambda progress: activate_into(out, graph, protocol, threads, progress, scheduler)).summary
    print(describe_brain(found.brain), *found.brain.notes, sep="\n")
    heading, *rows = responder_rows(found)
    if rows:
        print_table(heading, rows[:_SHOWN])
    print(*sentences(found), f"Wrote {out / RATES} and {out / SPIKES}", sep="\n")
