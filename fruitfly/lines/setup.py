"""What a line is trained and built from."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from fruitfly.connectome.graph import Graph
from fruitfly.lines.options import Options

Bypass = Literal["pixels", "random-features", "stimulated-cells"]
Variant = Literal["mixed-sides", "retuned"]


@dataclass(frozen=True)
class Setup:
    graph: Graph
    options: Options = field(default_factory=dict)  # a value for each that the line declares
    training_seed: int = 0
    threads: int = 1
    bypass: Bypass | None = None  # a control: what the readout gets in place of the DNs
    shuffled: bool = False  # a control: whether its weights go to the wrong inputs
    variant: Variant | None = None  # a control of a line that drives and reads named cells; see `lab.controls`

    def shuffled_if_asked(self, weights: np.ndarray) -> np.ndarray:
        """These weights, given to other DNs if the readout is to be shuffled."""
        shuffler = self.shuffler()
        return shuffler.permutation(weights) if shuffler else weights

    def shuffler(self) -> np.random.Generator | None:
        return np.random.default_rng(self.training_seed) if self.shuffled else None
