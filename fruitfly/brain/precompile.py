"""Compiles the engine in another process, so that a first start can do something else meanwhile."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from fruitfly.brain.glancer import Glancer, Rest
from fruitfly.brain.model import Model
from fruitfly.connectome.sources import circuit80
from fruitfly.parallel import cores


@contextmanager
def compiling_meanwhile() -> Iterator[None]:
    """Numba's cache on disk brings the result here. Where there is none, the engine compiles when first used."""
    if cores() == 1:
        yield
        return
    command, quiet = [sys.executable, "-m", __name__], subprocess.DEVNULL
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=quiet, stderr=quiet) as compiler:
        try:
            yield
        except BaseException:
            compiler.kill()
            raise


def _run_every_kernel() -> None:
    graph, no_light = circuit80.load(), np.empty((1, 0), np.float32)
    rest = Rest(np.zeros(graph.size, np.float32), np.empty(0, np.int32), 1)
    Glancer(Model(graph, noise_hz=0), rest, threads=1).answer(no_light)


if __name__ == "__main__":
    _run_every_kernel()
