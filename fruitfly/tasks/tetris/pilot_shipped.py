"""The pools that `pilot` learns on the stand-in, which come with FruitFly so that a first start need not wait.

`python -m fruitfly.tasks.tetris.pilot_shipped` trains them again. A test checks that training gives what is here.
"""

from collections.abc import Iterator
from pathlib import Path

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.sources import standin
from fruitfly.connectome.store import load_brain
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Calibration
from fruitfly.parallel import own_threads
from fruitfly.progress import Progress
from fruitfly.storage import digest
from fruitfly.tasks.tetris import pilot_training

PATH = Path(__file__).with_name("pilot-standin.npz")


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    """Calibration is quick, and too large to ship. The pools are taken only if they were trained on just that one."""
    if setup.graph.name != standin.NAME:
        pilot_training.compile_meanwhile()
    calibration = pilot_training.calibrate(setup, progress)
    if pools := shipped_for(setup.graph, calibration):
        return iter([Learned(calibration.header | {"curve": pools.header["curve"]}, calibration.arrays | pools.arrays)])
    return pilot_training.fits(setup, calibration, Intervention(), progress)


def shipped_for(graph: Graph, calibration: Calibration) -> Learned | None:
    if graph.name != standin.NAME:
        return None
    pools = Learned.load(PATH)
    return pools if pools.header["trained_on"] == _identity(graph, calibration) else None


def train_afresh(threads: int) -> Learned:
    """What is shipped."""
    setup = Setup(
        load_brain(standin.NAME), {pilot_training.BOARDS.name: pilot_training.BOARDS.default}, threads=threads
    )
    calibration = pilot_training.calibrate(setup, Progress())
    *_, (header, arrays) = pilot_training.fits(setup, calibration, Intervention(), Progress())
    pools = {name: array for name, array in arrays.items() if name not in calibration.arrays}
    return Learned({"trained_on": _identity(setup.graph, calibration), "curve": header["curve"]}, pools)


def _identity(graph: Graph, calibration: Calibration) -> str:
    return digest(graph.fingerprint, calibration.header, *calibration.arrays.values())


if __name__ == "__main__":
    train_afresh(own_threads(None)).save(PATH)
