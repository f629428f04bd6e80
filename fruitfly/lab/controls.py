"""The controls: each changes one thing, to ask what a line's play depends on."""

from collections.abc import Callable
from typing import NamedTuple

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.lines.setup import Bypass, Variant
from fruitfly.lines.spec import LineSpec

INTACT = "intact"


class Control(NamedTuple):
    title: str
    intervention: Callable[[Graph], Intervention] = lambda graph: Intervention()
    shuffled: bool = False
    rewired: bool = False
    bypass: Bypass | None = None
    variant: Variant | None = None

    @property
    def retrains(self) -> bool:
        return self.rewired or self.bypass is not None

    @property
    def runs_brain(self) -> bool:
        return self.bypass in (None, "stimulated-cells")

    @property
    def draws(self) -> bool:
        """Whether each training seed gives another one."""
        return self.rewired or self.shuffled or self.bypass == "random-features"


CONTROLS = {
    INTACT: Control("Intact"),
    "blind": Control("Blind", intervention=Intervention.blindness),
    "silenced": Control("Silenced", intervention=Intervention.silence),
    "shuffled-readout": Control("Shuffled readout", shuffled=True),
    "rewired": Control("Rewired", rewired=True),
    "pixels": Control("Bare input, no brain", bypass="pixels"),
    "random-features": Control("Random features, no brain", bypass="random-features"),
    "stimulated-cells": Control("Stimulated cells, not DNs", bypass="stimulated-cells"),
    # Its DNs and their gains are chosen anew, to suit that wiring.
    "rewired-retuned": Control("Rewired and retuned", rewired=True, variant="retuned"),
    # The wiring stays, but every second input cell gets the other side's sense.
    "mixed-sides": Control("Left and right mixed", variant="mixed-sides"),
}


def applies(control: str, line: LineSpec) -> bool:
    return control == INTACT or control in line.controls
