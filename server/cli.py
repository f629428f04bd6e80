"""The `fruitfly` command: its arguments, and how it starts and ends."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from fruitfly import __version__


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        with suppress(ValueError):
            if low <= int(text) <= high:
                return int(text)
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number from {low:,} to {high:,}")

    return parse


def _word(text: str) -> str:
    return text.strip().lower()


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split(","))


def _path(text: str) -> Path:
    return Path(text).expanduser()


def build_parser() -> argparse.ArgumentParser:
    from fruitfly.brain.team import MAX_THREADS, cores
    from fruitfly.lab.experiment import MAX_EPISODES, MAX_PIECES, MAX_TRAININGS
    from fruitfly.lines.catalogue import CONTROLS, GROUPS, LINES
    from fruitfly.lines.seeds import MAX_SEED, MAX_TRAINING_SEED

    parser = argparse.ArgumentParser(
        "fruitfly", description="A fly's nervous system plays Tetris. With no command: serve."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, simulates: bool = True) -> Callable[..., object]:
        add = commands.add_parser(name, help=does, description=does).add_argument
        if simulates:
            add("--brain", help="standin, malecns or an imported name (default: malecns once built, else standin)")
            add(
                "--threads",
                type=_whole(1, MAX_THREADS),
                default=cores(),
                metavar="N",
                help="default: the cores available",
            )
            add("--readout", type=_word, choices=("input", "spikes"), default="input", help="what is read from the DNs")
            add("--training-seed", type=_whole(0, MAX_TRAINING_SEED), default=0, metavar="N")
        return add

    add = command("serve", "Serve the app.")
    add("--port", type=_whole(0, 65_535), default=8000, metavar="N", help="default: 8000; 0 picks a free one")
    add("--host", type=_word, default="127.0.0.1", help="anything but loopback requires a generated token")
    add("--no-browser", action="store_true")
    add("--paused", action="store_true")
    add("--line", default="glance", help=", ".join(LINES))
    add("--seed", type=_whole(0, MAX_SEED), default=0, metavar="N")

    command("fetch", "Download, verify and build the brain malecns (1.1 GB).", simulates=False)

    add = command("import", "Build a brain from the four release files in a folder.", simulates=False)
    add("folder", type=_path, metavar="DIR")
    add("--name", required=True)
    add("--replace", action="store_true", help="replace a different brain of that name")

    add = command("train", "Calibrate and train a line. A learning line resumes its newest run on this brain.")
    add("--line", default="glance", help="glance, dqn or plastic")
    add("--run", metavar="NAME", help="the saved run to resume, or to create")
    add("--new", action="store_true", help="start a new experiment")
    add("--games", type=_whole(0, MAX_PIECES), metavar="N", help="practise until the run has this many games")
    add("--evaluate", action="store_true", help="then play 8 unseen seeds frozen, to 400 pieces")

    command("runs", "List the saved learning runs.", simulates=False)

    add = command("run", "Play episodes headless. Run it again to resume.")
    add("--line", type=_words, default=("glance",), metavar="L[,L...]", help=", ".join([*GROUPS["all"], *GROUPS]))
    add("--control", type=_words, default=("intact",), metavar="C[,C...]", help=", ".join([*CONTROLS, "all"]))
    add("--episodes", type=_whole(1, MAX_EPISODES), default=8, metavar="N")
    add("--max-pieces", type=_whole(1, MAX_PIECES), default=400, metavar="N")
    add("--seed", type=_whole(0, MAX_SEED), default=0, metavar="N", help="of the first episode")
    add("--pieces", type=_word, choices=("bag", "uniform"), default="bag")
    add("--training-seeds", type=_whole(1, MAX_TRAININGS), default=1, metavar="N", help="train this many times")
    add("--games", type=_whole(0, MAX_PIECES), metavar="N", help="train learning lines afresh, for this many games")
    add("--run", metavar="NAME", help="the saved run for a learning line (default: its newest on this brain)")
    add("--manifest", type=_path, metavar="FILE", help="repeat an earlier run, with all its settings and readouts")
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler")
    add("--out", type=_path, required=True, metavar="DIR")

    command("diagnose", "Trace where the board's information goes.")("--out", type=_path, required=True, metavar="DIR")
    command("report", "Write DIR/index.html from the results under DIR.", simulates=False)(
        "folder", type=_path, metavar="DIR"
    )

    add = command("bench", "Time the engine beside its references.")
    add("--json", action="store_true")
    add("--full", action="store_true", help="also scaling, start-up and serving (a few minutes)")

    command("reproduce", "Measure every figure in the docs.")("--out", type=_path, required=True, metavar="DIR")
    return parser


def main(arguments: Sequence[str]) -> int:
    from fruitfly.errors import FruitFlyError
    from fruitfly.parallel import take_over_threading
    from fruitfly.server.commands import COMMANDS
    from fruitfly.server.jobs import explain

    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["serve", *arguments]
    args = build_parser().parse_args(arguments)
    take_over_threading()
    try:
        COMMANDS[args.command](args)
    except (FruitFlyError, OSError) as error:
        print(f"fruitfly: {explain(error)}", file=sys.stderr)
        return 1
    return 0


def entry_point() -> None:
    """Heavy modules are imported inside, so that Ctrl+C is clean from the first moment."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        status = 130
    sys.stdout.flush()
    os._exit(status)  # everything is saved; do not wait for a thread that is still inside compiled code
