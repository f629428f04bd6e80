"""How the command starts and ends. Heavy modules are imported late, so that `--help` is quick and Ctrl+C is clean."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from fruitfly.errors import FruitFlyError, explain
from fruitfly.stopping import stop_signals

INTERRUPTED = 130
_WITHOUT_COMMAND = ("-h", "--help", "--version")


def main(arguments: Sequence[str]) -> int:
    from fruitfly.cli.commands import build_app

    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _WITHOUT_COMMAND):
        arguments = ["serve", *arguments]
    try:
        build_app(arguments[0])(list(arguments), prog_name="fruitfly")
    except SystemExit as end:
        return int(end.code or 0)
    except (FruitFlyError, OSError) as error:
        with suppress(OSError):  # the terminal may be gone
            print(f"fruitfly: {explain(error)}", file=sys.stderr)
    return 1


def _limit_accelerate() -> None:
    """Apple's BLAS is out of threadpoolctl's reach. It reads this variable, and NumPy has loaded it by now."""
    if sys.platform == "darwin" and "VECLIB_MAXIMUM_THREADS" not in os.environ:
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"VECLIB_MAXIMUM_THREADS": "1"})


def entry_point() -> None:
    _limit_accelerate()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for stop in stop_signals():
        signal.signal(stop, signal.default_int_handler)
    try:
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    with suppress(OSError):
        if status == INTERRUPTED:
            print("\nStopped.", file=sys.stderr)
        sys.stdout.flush()
    os._exit(status)  # everything is saved; do not wait for a thread that is still inside compiled code
