"""Shiu's model in Brian2's C++, on one thread. Another Python runs this file, so it imports nothing of FruitFly.

Its one argument is a folder. It reads `network.npz` there, and writes `spikes.npz`.
"""

import sys
from pathlib import Path

import brian2 as b2
import numpy as np
from brian2 import Hz, ms, mV

EQUATIONS = """
dv/dt = (-52*mV - v + g) / (20*ms) : volt (unless refractory)
dg/dt = -g / (5*ms) : volt (unless refractory)
pause : second (constant)
"""


def main(folder: Path) -> None:
    given = np.load(folder / "network.npz")
    size, step = int(given["size"]), b2.defaultclock.dt
    b2.set_device("cpp_standalone", directory=str(folder / "build"))
    cells = b2.NeuronGroup(
        size, EQUATIONS, method="exact", threshold="v > -45*mV", reset="v = -52*mV; g = 0*mV", refractory="pause"
    )
    cells.v = -52 * mV
    cells.pause = np.where(np.isin(np.arange(size), given["activated"]), 0, 2.2) * ms
    synapses = b2.Synapses(cells, cells, "w : volt (constant)", on_pre="g += w", delay=1.8 * ms)
    synapses.connect(i=given["sources"], j=given["targets"])
    synapses.w = given["weights_mv"] * mV

    count = len(given["activated"])
    if "kick_steps" in given:
        kicked = np.searchsorted(given["activated"], given["kick_cells"])
        kickers = b2.SpikeGeneratorGroup(count, kicked, given["kick_steps"] * step)
    else:
        kickers = b2.PoissonGroup(count, float(given["hz"]) * Hz)
    kicks = b2.Synapses(kickers, cells, on_pre="v += 68.75*mV")
    kicks.connect(i=np.arange(count), j=given["activated"])

    monitor = b2.SpikeMonitor(cells)
    b2.seed(0)
    b2.Network(cells, synapses, kickers, kicks, monitor).run(int(given["steps"]) * step)
    steps = np.rint(monitor.t[:] / step).astype(np.int64)
    seconds = b2.device._last_run_time  # of the simulation alone, without compiling, loading or saving
    np.savez(folder / "spikes.npz", steps=steps, cells=monitor.i[:], seconds=seconds, version=b2.__version__)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
