"""What is data and what is ours. The run manifest, the report and the page all read these lists."""

import platform
from importlib.metadata import version
from typing import Any

from fruitfly import __version__
from fruitfly.brain.team import cores

MEASURED = {
    "wiring": "Which neuron connects to which, and through how many synapses.",
    "identity": "Each neuron's type, side and soma position.",
    "transmitter": "Each neuron's transmitter, as predicted from the electron micrographs.",
}

ENGINEERED = {
    "neuron": (
        "Every neuron is the same leaky integrate-and-fire unit, stepped every 20 ms. Many real visual "
        "neurons do not spike."
    ),
    "weights": (
        "A weight is a synapse count over the target's total. GABA, glutamate and histamine inhibit; all else excites."
    ),
    "omitted": "There are no gap junctions, neuromodulation, conduction delays or changes to any synapse.",
    "layers": "Lamina, medulla and lobula are assigned by cell-type family.",
    "eye": (
        "Photoreceptors are placed by the column table, else by their targets, else at a proxy position. "
        "Light is a current."
    ),
    "dynamics": (
        "Gains, tonic currents and noise are chosen by us. For glances, each cell's tonic current is "
        "calibrated from pictures."
    ),
    "places": (
        "In glance and dqn, code lists the places, crops a view of each, draws a height gauge, resets the "
        "brain and presses the keys."
    ),
    "readout": (
        "In glance and dqn, a trained linear readout scores the DNs' synaptic input tick by tick (their "
        "spikes only with --readout spikes)."
    ),
    "teacher": "The glance readout learns from an engineered teacher, which is never consulted in play.",
    "reward": "In plastic and dqn, holes, heights and bumpiness shape the reward. Scores count cleared lines only.",
    "keys": "In pure, the mapping from named DNs to keys, the thresholds and the gravity are ours.",
}

_SOURCES = {
    "official": "the measured MaleCNS v1.0 connectome",
    "generated": "a generated graph, not a measured one",
    "imported": "imported files that are not the official ones, so not known to be measured",
}


def describe_brain(summary: dict[str, Any]) -> str:
    return (
        f"{summary['name']}: {_SOURCES[summary['source']]} ({summary['neurons']:,} neurons, {summary['edges']:,} edges)"
    )


def environment() -> dict[str, Any]:
    versions = {"fruitfly": __version__, "python": platform.python_version()}
    versions |= {name: version(name) for name in ("numpy", "scipy", "numba")}
    return {"versions": versions, "machine": f"{platform.system()} {platform.machine()}, {cores()} cores"}
