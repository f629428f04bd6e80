"""What an activation is asked to do, and what it found."""

from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field

from fruitfly import limits
from fruitfly.connectome.graph import BrainSummary, Graph
from fruitfly.connectome.queries import CellBrief
from fruitfly.connectome.sources import circuit80
from fruitfly.lab.intervals import Interval
from fruitfly.lab.provenance import Machine
from fruitfly.lab.statistics import Rank
from fruitfly.records import Record
from fruitfly.sentences import Sentence
from fruitfly.storage import read_record

FORMAT = 1
FILE, RATES, SPIKES = "activation.json", "rates.csv", "spikes.parquet"
WORKBOOK = "rates.xlsx"
_REWIRED_CIRCUITS = 19  # the fewest that can give p = 0.05

SENTENCES = {
    "generated": "This graph is generated. Its cell names carry no measured circuit, so this says nothing about a fly.",
    "extract": "This is an extract. Input from cells outside it is missing, and so is the inhibition that they give.",
    "unranked": "The expected cells have no rank, since no rewired graph was asked for.",
    "silent": "No other cell fired.",
    "runaway": (
        "Runaway activity: {seconds} s into trial {trial}, cells that were not activated passed {limit} spikes a "
        "second, and went on with the input off. The experiment stopped there. Its rates show the network exciting "
        "itself, not a response. Try a weaker synapse, such as {weaker} mV."
    ),
    "over_limit": (
        "{seconds} s into trial {trial}, cells that were not activated passed {limit} spikes a second, and the "
        "experiment stopped there. They fell quiet with the input off, so this is no runaway: raise the spike limit."
    ),
    "persists": (
        "Runaway activity, under the spike limit: {cells} cell(s) were still firing 0.1 s after the input ended. They "
        "excite each other, so their rates may say little about the input. Try a weaker synapse, such as {weaker} mV."
    ),
    "chosen": (
        "These cells are listed because they respond most on this wiring, which favours it over the rewired ones. "
        "Only for a cell named beforehand is that comparison a test."
    ),
}


class Protocol(Record):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    cells: str
    silence: str = ""
    expect: str = ""  # cells that are named beforehand, so that their rank among rewired graphs is a test
    hz: Annotated[float, Field(gt=0, le=limits.MAX_HZ)] = limits.ACTIVATION_HZ
    seconds: Annotated[float, Field(ge=0.001, le=limits.MAX_SECONDS)] = 1.0
    trials: Annotated[int, Field(ge=1, le=limits.MAX_TRIALS)] = limits.TRIALS
    seed: Annotated[int, Field(ge=0, le=limits.MAX_SEED)] = 0
    synapse_mv: Annotated[float, Field(gt=0, le=limits.MAX_SYNAPSE_MV)] = limits.SYNAPSE_MV
    spike_limit: Annotated[int, Field(ge=1, le=limits.MAX_SPIKE_LIMIT)] = limits.SPIKE_LIMIT
    rewired: Annotated[int | None, Field(ge=0, le=limits.MAX_TRAININGS)] = None  # graphs

    def ready_made(self) -> tuple["Protocol", str | None]:
        """If its cells name a ready-made experiment: that one, and the brain that it is meant for."""
        if not (ready := READY_MADE.get(self.cells.strip().lower())):
            return self, None
        return self.model_copy(update={"cells": ready.cells, "expect": self.expect or ready.expect}), ready.brain

    def for_brain(self, graph: Graph) -> "Protocol":
        """Unless asked, only a small graph is rewired: a large one takes seconds for each."""
        unasked = _REWIRED_CIRCUITS if graph.size <= limits.MAX_DIAGRAM_CELLS else 0
        return self.model_copy(update={"rewired": unasked if self.rewired is None else self.rewired})


class ReadyMade(Record):
    """An experiment on measured wiring that needs no download."""

    brain: str = circuit80.NAME
    cells: str
    expect: str


READY_MADE = {
    "looming": ReadyMade(cells="LC4, LPLC2", expect="DNp01"),
    "pursuit": ReadyMade(cells="LC9", expect="DNp09"),
}


class Rewired(Record):
    """One cell's rate on the rewired graphs."""

    mean: float
    least: float
    most: float
    as_high: int  # how many of them give it at least its rate on the intact wiring


class Responder(CellBrief):
    rate_hz: Interval  # over trials
    latency_ms: float  # to its first spike: the mean of the trials in which it fired
    rewired: Rewired | None


class Activation(Machine):
    format: int = FORMAT
    brain: BrainSummary
    protocol: Protocol
    complete: bool  # false if the spike limit stopped it
    runaway: bool  # whether activity sustained itself, over the limit or under it
    trials: int  # that were run
    activated: int
    silenced: int
    responding: int  # cells that fired, and were not activated
    spikes: int
    responders: list[Responder]  # the first few, by rate
    rank: Rank | None  # of the expected cells' mean rate
    notes: list[Sentence]


def read_activation(path: Path) -> Activation:
    return read_record(path, Activation, FORMAT)
