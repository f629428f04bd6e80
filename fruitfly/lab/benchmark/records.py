"""What a benchmark holds."""

from fruitfly.connectome.graph import BrainSummary
from fruitfly.lab.provenance import Machine
from fruitfly.records import Record

FORMAT = 1
FILE = "benchmark.json"


class Row(Record):
    what: str
    value: float
    unit: str
    references: dict[str, float]  # other ways to do the same, timed in the same run


def row(what: str, value: float, unit: str, **references: float) -> Row:
    rounded = {name: round(other, 3) for name, other in references.items()}
    return Row(what=what, value=round(value, 3), unit=unit, references=rounded)


class Benchmark(Machine):
    format: int = FORMAT
    brain: BrainSummary
    threads: int
    tick_ms: float
    one_thread_tick_ms: float | None = None  # what `scipy_tick_ms` is to be compared with
    scipy_tick_ms: float
    flybrain_tick_ms: float | None
    move_ms: float
    rows: list[Row]
