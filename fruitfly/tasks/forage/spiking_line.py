"""What `imitation` and `dqn` share: each step is one tick of the whole brain, which those who watch can see."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.lines.activity import Activity, Ports
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line
from fruitfly.lines.setup import Setup
from fruitfly.tasks.forage.environment import ForageObservation, action_of, senses_of
from fruitfly.tasks.forage.pools import key_pools
from fruitfly.tasks.forage.spiking import BrainReading, make_reading


class SpikingLine(Line[ForageObservation, np.ndarray]):
    def __init__(self, setup: Setup, learned: Learned) -> None:
        self.reading = make_reading(setup.graph, learned, setup.threads)
        self.brain = self.reading if isinstance(self.reading, BrainReading) else None

    def start(self, seed: int, observation: ForageObservation) -> None:
        self.reading.start(seed)
        self.action = action_of(0, 0)

    def tick(self, observation: ForageObservation) -> np.ndarray:
        return self.reading.read(senses_of(observation))

    def intervene(self, intervention: Intervention) -> None:
        self.reading.intervene(intervention)

    def ports(self) -> Ports:
        return self.brain.ports() if self.brain else Ports()

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        return replace(self.brain.activity(watched), pools=key_pools(self.action)) if self.brain else None
