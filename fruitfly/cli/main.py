"""How the command starts and ends. Heavy modules are imported late, so that `--help` is quick and Ctrl+C is clean."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from fruitfly.errors import FruitFlyError, explain

INTERRUPTED = 130
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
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


def entry_point() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for stop in STOP_SIGNALS:
        if stop == signal.SIGINT or signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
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
