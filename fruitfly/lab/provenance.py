"""What is data and what is ours. The run manifest, the report and the page all read these lists."""

import platform
from importlib.metadata import version

from fruitfly.connectome.graph import BrainSummary
from fruitfly.parallel import cores
from fruitfly.records import Record
from fruitfly.tasks.task import Task
from fruitfly.version import __version__

MEASURED = {
    "wiring": "Which neuron connects to which, and through how many synapses.",
    "identity": "Each neuron's type, side and position.",
    "transmitter": "Each neuron's transmitter, as predicted from the electron micrographs.",
}

ENGINEERED = {
    "neuron": (
        "In a whole brain, every neuron is the same leaky integrate-and-fire unit, stepped every 20 ms. "
        "Many real visual neurons do not spike."
    ),
    "weights": (
        "A weight is a synapse count over the target's total. GABA, glutamate and histamine inhibit; all else excites."
    ),
    "omitted": "There are no gap junctions, neuromodulation or delays. No synapse changes, unless an option says so.",
    "layers": "Lamina, medulla and lobula are assigned by cell-type family.",
    "eye": (
        "Photoreceptors are placed by the column table, else by their targets, else at a proxy position. "
        "Light is a current."
    ),
    "filling": (
        "FlyWire's eye has patches with no traced photoreceptor. We add up to six a column, until each L1, L2 and L3 "
        "has the upper quartile of its type's input. Counts, wiring questions and activations leave them out."
    ),
    "signs": (
        "In a brain from tables, photoreceptors are given histamine, and a cell with no transmitter takes that of "
        "most of its type."
    ),
    "positions": (
        "The 3D view draws a cell that has no position by its eye column, or else among its strongest partners. "
        "Where no photoreceptor has one, they are drawn on invented eyes."
    ),
    "dynamics": (
        "Gains, tonic currents and noise are chosen by us. In a glance, each cell gets a current that changes from "
        "tick to tick and holds it near its threshold. It is set from pictures alone, and is the same for all of them."
    ),
    "shiu": (
        "An activation uses the model of Shiu et al. (2024): every cell is the same unit, stepped every 0.1 ms, and "
        "every synapse has the same strength and delay. Nothing fires unless it is driven."
    ),
    "rate_units": (
        "In a circuit, every cell is the same rate unit. Acetylcholine excites, GABA and glutamate inhibit, and other "
        "transmitters do nothing. Inputs from outside the circuit are dropped, and the rest scaled up to fill in."
    ),
}

_SOURCES = {
    "official": "the measured MaleCNS v1.0 connectome",
    "published": "the measured MaleCNS v1.0 connectome",
    "flywire": "the measured FlyWire v783 connectome",
    "flywire-full": "the measured FlyWire v783 connectome, with no threshold on edges",
    "flywire-same-side": "the measured FlyWire v783 connectome, same-side edges only",
    "generated": "a generated graph, not a measured one",
    "imported": "imported files that are not the official ones, so not known to be measured",
    "rewired": "a randomly rewired graph",
}


class Machine(Record):
    versions: dict[str, str]
    machine: str


def engineered(task: Task) -> dict[str, str]:
    return ENGINEERED | dict(task.engineered)


def describe_brain(brain: BrainSummary) -> str:
    origin = ("an extract of " if brain.extract_of else "") + _SOURCES[brain.source or "imported"]
    return f"{brain.name}: {origin} ({brain.neurons:,} neurons, {brain.edges:,} edges)"


def this_machine() -> Machine:
    versions = {"fruitfly": __version__, "python": platform.python_version()}
    versions |= {name: version(name) for name in ("numpy", "scipy", "numba")}
    return Machine(versions=versions, machine=f"{platform.system()} {platform.machine()}, {cores()} cores")
