"""The commands that diagnose, time and report."""

from pathlib import Path

from fruitfly.cli.console import print_table, watched
from fruitfly.connectome.kinds import BrainKind
from fruitfly.connectome.store import brain_for, load_brain
from fruitfly.errors import FruitFlyError
from fruitfly.lab import report
from fruitfly.lab import reproduce as reproduction
from fruitfly.lab.benchmark import engine, records
from fruitfly.lab.benchmark.serving import measure_serving
from fruitfly.lab.diagnosis import experiment as diagnosis
from fruitfly.lab.diagnosis.records import FILE as DIAGNOSIS_FILE
from fruitfly.lab.provenance import describe_brain
from fruitfly.lines.options import Options
from fruitfly.lines.setup import Setup
from fruitfly.parallel import own_threads
from fruitfly.storage import write_bytes, write_record
from fruitfly.tasks.registry import all_options


def whole_brain(brain: str | None, options: Options, training_seed: int | None, threads: int | None) -> Setup:
    values = {name: all_options()[name].parse(value) for name, value in options.items()}
    name = brain_for("This command", BrainKind.whole, brain)
    return Setup(watched(lambda progress: load_brain(name, progress)), values, training_seed or 0, own_threads(threads))


def diagnose(setup: Setup, out: Path) -> None:
    found = watched(lambda progress: diagnosis.diagnose(setup, out, progress))
    print(describe_brain(found.brain), *(sentence.text for sentence in found.verdict), sep="\n")
    print(f"{found.ticks:,} ticks in {found.seconds:.0f} s. Wrote {out / DIAGNOSIS_FILE}")


def write_report(folder: Path) -> None:
    found = report.find_results(folder)
    for reason in found.unreadable:
        print(f"Left out: {reason}")
    if found.empty:
        raise FruitFlyError(f"{folder} holds no results. `run`, `screen`, `activate` and `diagnose` write them.")
    write_bytes(folder / "index.html", report.render_report(found).encode())
    print(f"Wrote {folder / 'index.html'}")


def _timed(setup: Setup, full: bool) -> records.Benchmark:
    found = watched(lambda progress: engine.measure(setup, full, progress))
    serving = watched(lambda progress: measure_serving(setup.graph, setup.threads, progress)) if full else []
    return found.model_copy(update={"rows": found.rows + serving})


def bench(setup: Setup, full: bool, as_json: bool) -> None:
    found = _timed(setup, full)
    if as_json:
        print(found.model_dump_json(indent=2))
        return
    print(describe_brain(found.brain), found.machine, sep="\n")
    heading, *rows = report.benchmark_rows(found)
    print_table(heading, rows)


def reproduce(setup: Setup, out: Path) -> None:
    watched(lambda progress: reproduction.reproduce(setup, out, progress))
    write_record(out / records.FILE, _timed(setup, full=True))
    write_report(out)
