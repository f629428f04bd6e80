"""The circuit of rate units between the four senses and their four DNs."""

import numpy as np

from fruitfly.brain import rate
from fruitfly.brain.model import Intervention
from fruitfly.brain.rate import RateUnits
from fruitfly.brain.simd import WIDTH, store
from fruitfly.compiled import brief_kernel
from fruitfly.connectome.pathways import by_side, pathways_of
from fruitfly.lines.setup import Setup
from fruitfly.tasks.forage import senses

_RESTING_DRIVE = -1.0  # of an input cell that senses nothing; a full sense drives it with 1
_SETTLING_STEPS = 60
_SENSES = len(senses.NAMES)
_OTHER_SIDE = np.array([senses.FOOD_RIGHT, senses.FOOD_LEFT, senses.OBSTACLE_RIGHT, senses.OBSTACLE_LEFT])
_MOST_GAIN = 50  # of a retuned control


@brief_kernel
def _step(
    units: RateUnits, inputs: np.ndarray, sense_of: np.ndarray, uncovered: np.ndarray, sensed: np.ndarray
) -> None:
    for k, cell in enumerate(inputs):
        store(units.drive, cell * WIDTH, _RESTING_DRIVE + 2 * sensed[sense_of[k]] * uncovered[k])
    rate.step(units)


class ReflexCircuit:
    def __init__(self, setup: Setup) -> None:
        self.graph = graph = setup.graph
        self._units, named = RateUnits.of(graph), pathways_of(graph)
        self._units.drive[graph.sensory] = _RESTING_DRIVE
        self.levels = self._units.h[:, 0]
        driven = [np.intersect1d(side, graph.sensory) for sensor, _ in named for side in by_side(graph, sensor)]
        self.inputs, self._sense_of = senses.joined(driven)
        if setup.variant == "mixed-sides":
            self._sense_of[1::2] = _OTHER_SIDE[self._sense_of[1::2]]
        self.intervene(Intervention())

        read, gains = [side for _, dn in named for side in by_side(graph, dn)], np.ones(_SENSES)
        if shuffler := setup.shuffler():
            read = list(shuffler.choice(np.arange(graph.size)[graph.descending], (_SENSES, 1), replace=False))
        if setup.variant == "retuned":
            read, gains = self._best_dns()
        self.outputs, signal_of = senses.joined(read)
        self._reading = np.eye(_SENSES)[signal_of] * gains / np.bincount(signal_of)  # outputs × signals
        self.sensor_names, self.dn_names = senses.group_names(graph, driven), senses.group_names(graph, read)

    def reset(self) -> None:
        self._units.h[:] = self._rest[:, None]

    def respond(self, sensed: np.ndarray) -> np.ndarray:
        """One step. Returns how far each sense's DN has risen above its rest."""
        _step(self._units, self.inputs, self._sense_of, self._uncovered, sensed)
        return (self.levels - self._rest)[self.outputs] @ self._reading

    def intervene(self, intervention: Intervention) -> None:
        """Rest is found again under a lesion: a silenced cell, at h = 0, would otherwise pass for an excited one."""
        self._uncovered, before = ~np.isin(self.inputs, intervention.covered), self._units.h.copy()
        self._units.reset()
        self._units.intervene(Intervention(silenced=intervention.silenced))
        self._rest, self._units.h[:] = self._settled(np.zeros(_SENSES)), before
        self._units.intervene(intervention)

    def reaching(self, sensed: np.ndarray) -> np.ndarray:
        """Each sense, less the share of its cells that are covered."""
        return sensed * senses.mean_by_sense(self._uncovered, self._sense_of)

    def shared_out(self, by_signal: np.ndarray) -> dict[int, float]:
        """Among the cells of each DN's type."""
        return dict(zip(self.outputs.tolist(), (self._reading @ by_signal).tolist(), strict=True))

    def steady_rises(self) -> np.ndarray:
        """Senses × signals: what `respond` comes to under each sense alone, at full strength."""
        return self._rises_by_cell()[:, self.outputs] @ self._reading

    def _rises_by_cell(self) -> np.ndarray:
        rises = []
        for sensed in np.eye(_SENSES):
            self.reset()
            rises.append(self._settled(sensed) - self._rest)
        return np.array(rises)

    def _settled(self, sensed: np.ndarray) -> np.ndarray:
        for _ in range(_SETTLING_STEPS):
            _step(self._units, self.inputs, self._sense_of, self._uncovered, sensed)
        return self.levels.copy()

    def _best_dns(self) -> tuple[list[np.ndarray], np.ndarray]:
        """For each sense, the DN that answers it most and the others least, and the gain that makes its answer 1.

        We chose the named DNs knowing the measured wiring. This gives a rewired graph that chance, and more.
        """
        dns = np.arange(self.graph.size)[self.graph.descending]
        rises, chosen = self._rises_by_cell()[:, dns], list[int]()
        for sense, rise in enumerate(rises):
            selectivity = rise - np.abs(np.delete(rises, sense, axis=0)).max(axis=0)
            selectivity[chosen] = -np.inf
            chosen.append(int(selectivity.argmax()))
        return list(dns[chosen, None]), 1 / rises[range(_SENSES), chosen].clip(min=1 / _MOST_GAIN)
