"""One run of a brain under some dynamics, with what is done to it and what is recorded."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from fruitfly import limits
from fruitfly.api.dynamics import Dynamics, Inputs, Trace
from fruitfly.connectome.cell_table import cell_table
from fruitfly.connectome.cells import LEFT
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.selection import Chosen, Selector
from fruitfly.errors import FruitFlyError, checked_seed
from fruitfly.eye.retina import Field, light_from


@dataclass(frozen=True, repr=False)
class Recording:
    """Times are in seconds since the last reset."""

    seconds: float
    _selector: Selector
    _trace: Trace
    _probed: np.ndarray
    _first_step: int
    _steps_a_second: int

    @property
    def _graph(self) -> Graph:
        return self._selector.graph

    @cached_property
    def spikes(self) -> pa.Table:
        times = self._trace.steps / self._steps_a_second
        return pa.table({"t": times, "body": self._graph.cells.body[self._trace.cells]})

    def rates(self, cells: Chosen | None = None) -> pa.Table:
        """Of these cells, silent ones too; or else of every cell that fired."""
        counts = np.bincount(self._trace.cells, minlength=self._graph.size)
        listed = np.flatnonzero(counts) if cells is None else self._selector.indices(cells)
        return cell_table(self._graph, listed, spikes=counts[listed], rate_hz=counts[listed] / self.seconds)

    @cached_property
    def probes(self) -> pa.Table:
        """A row for each step and probed cell."""
        steps = round(self.seconds * self._steps_a_second)
        times = np.repeat((self._first_step + np.arange(steps)) / self._steps_a_second, len(self._probed))
        values = {name: by_step.ravel() for name, by_step in self._trace.probes.items()}
        return pa.table({"t": times, "body": np.tile(self._graph.cells.body[self._probed], steps), **values})


class Simulation:
    """What is stimulated, silenced or shown stays so until it is changed, across resets too."""

    def __init__(self, graph: Graph, dynamics: Dynamics, seed: int) -> None:
        self._graph, self._dynamics, self._selector = graph, dynamics, Selector(graph)
        self._with_added = Selector(graph, with_added=True)
        self._inputs, self._changed = Inputs.none(graph), True
        self.reset(seed)

    @property
    def step_seconds(self) -> float:
        return 1 / self._dynamics.steps_a_second

    def reset(self, seed: int = 0) -> None:
        """Back to time zero, and the state that the dynamics start from."""
        self._dynamics.reset(checked_seed(seed))
        self._step = 0

    def stimulate(self, cells: Chosen, *, hz: ArrayLike | None = None, current: ArrayLike | None = None) -> None:
        """Imposes a rate, or injects a current: one number, or one for each cell in the order of `Brain.cells`."""
        chosen, most = self._selector.some(cells), self._dynamics.max_hz
        if (hz is None) == (current is None):
            raise FruitFlyError("Give either hz or current.")
        if hz is not None and not most:
            raise FruitFlyError("Rate units do not spike, so give them a current.")
        if current is not None and not self._dynamics.takes_current:
            raise FruitFlyError("Shiu's model takes no current, so give a rate: hz=150.")
        values = np.asarray(current if hz is None else hz, float)
        if values.shape not in ((), chosen.shape) or not np.isfinite(values).all():
            raise FruitFlyError(f"Give one finite number, or one for each of the {len(chosen):,} cells.")
        if hz is not None and ((values < 0) | (values > most)).any():
            raise FruitFlyError(f"Under these dynamics, a rate must be from 0 to {most:g} Hz.")
        self._inputs.hz[chosen], self._inputs.current[chosen] = (np.nan, values) if hz is None else (values, 0)
        self._changed = True

    def silence(self, cells: Chosen) -> None:
        """They fire no spikes, even if stimulated."""
        self._inputs.silenced[self._with_added.some(cells)] = True
        self._changed = True

    def release(self, cells: Chosen | None = None) -> None:
        """Ends the stimulation and silencing of these cells, or of all."""
        chosen, inputs = slice(None) if cells is None else self._with_added.indices(cells), self._inputs
        inputs.silenced[chosen], inputs.hz[chosen], inputs.current[chosen] = False, np.nan, 0
        self._changed = True

    def show(
        self, picture: ArrayLike | None = None, *, left: ArrayLike | None = None, right: ArrayLike | None = None
    ) -> None:
        """The picture goes to each eye that is given none of its own. With none at all, an eye is in the dark."""
        pictures = [None if each is None else np.asarray(each)[None] for each in (picture, left, right)]
        self._inputs.light[:] = self._light(*pictures)[0]
        self._prepared().show(self._inputs)

    def run(self, seconds: float, *, probe: Chosen | None = None) -> Recording:
        """Goes on for that long, to the nearest step. All spikes are recorded, and the state of the probed cells."""
        probed, rate = (
            np.empty(0, np.int64) if probe is None else self._selector.some(probe),
            self._dynamics.steps_a_second,
        )
        if not 0.5 / rate < seconds <= limits.MAX_SECONDS:
            raise FruitFlyError(f"A run lasts from {1 / rate:g} to {limits.MAX_SECONDS:g} seconds. Run again to go on.")
        if (steps := round(seconds * rate)) * len(probed) > limits.MAX_PROBED:
            raise FruitFlyError(
                f"{len(probed):,} cells for {steps:,} steps are more than {limits.MAX_PROBED:,} values. "
                "Probe fewer cells, or run in shorter parts."
            )
        first, trace = self._step, self._prepared().run(steps, probed)
        self._step += steps
        is_traced = ~self._graph.cells.added[trace.cells]
        trace = trace._replace(steps=trace.steps[is_traced], cells=trace.cells[is_traced])
        return Recording(steps / rate, self._selector, trace, probed, first, rate)

    def glance(
        self, pictures: ArrayLike | None = None, *, left: ArrayLike | None = None, right: ArrayLike | None = None
    ) -> np.ndarray:
        """What the DNs make of each picture, in a glance from the starting state: (pictures, ticks, DNs).

        It leaves the run where it is.
        """
        stacks = [None if each is None else np.asarray(each) for each in (pictures, left, right)]
        return self._prepared().glance(self._light(*stacks))

    def _prepared(self) -> Dynamics:
        if self._changed:
            self._dynamics.use(self._inputs)
        self._changed = False
        return self._dynamics

    def _light(self, both: Any, left: Any, right: Any) -> np.ndarray:
        """Pictures × photoreceptors."""
        graph, given = self._graph, [stack for stack in (both, left, right) if stack is not None]
        if given and not len(graph.eye_xy):
            raise FruitFlyError(f"{graph.name} has no photoreceptors. Stimulate some of its cells instead.")
        if len({len(stack) for stack in given}) > 1:
            raise FruitFlyError("Give each eye as many pictures as the other.")
        light = np.zeros((len(given[0]) if given else 1, len(graph.eye_xy)), np.float32)
        is_left = graph.cells.side[graph.photoreceptors] == LEFT
        for eye, own in ((is_left, left), (~is_left, right)):
            if (pictures := both if own is None else own) is not None:
                light[:, eye] = light_from(pictures, graph.eye_xy[eye], Field())
        return light
