"""Runs Shiu's model in Brian2, which needs an older NumPy than ours and so a Python of its own."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from fruitfly.brain.shiu.kernel import Kicks
from fruitfly.brain.shiu.model import ShiuModel
from fruitfly.errors import FruitFlyError

VARIABLE = "FRUITFLY_BRIAN2"
_SCRIPT = Path(__file__).with_name("brian2_script.py")


class Brian2Run(NamedTuple):
    steps: np.ndarray  # of each spike
    cells: np.ndarray
    seconds: float
    version: str


def brian2_python() -> str | None:
    return os.environ.get(VARIABLE) or None


def run_in_brian2(python: str, model: ShiuModel, steps: int, kicks: Kicks | None = None) -> Brian2Run:
    """Without `kicks`, Brian2 draws its own. Silenced cells lose their outgoing synapses, as in Shiu's code."""
    wiring = model.graph.matrix().tocoo()
    network: dict[str, Any] = {
        "size": model.graph.size,
        "sources": wiring.row,
        "targets": wiring.col,
        "weights_mv": np.where(np.isin(wiring.row, model.silenced), 0, wiring.data * model.synapse_mv),
        "activated": model.activated,
        "steps": steps,
    }
    network |= {"kick_steps": kicks.steps, "kick_cells": kicks.cells} if kicks else {"hz": model.hz}
    with TemporaryDirectory() as folder:
        np.savez(Path(folder) / "network.npz", **network)
        # -I keeps the script's neighbours from hiding modules that Brian2 imports.
        ended = subprocess.run([python, "-I", _SCRIPT, folder], capture_output=True, text=True, errors="replace")
        if ended.returncode:
            raise FruitFlyError(f"Brian2 failed in {python}, which {VARIABLE} names: {ended.stderr[-500:].strip()}")
        with np.load(Path(folder) / "spikes.npz") as found:
            return Brian2Run(found["steps"], found["cells"], float(found["seconds"]), str(found["version"]))
