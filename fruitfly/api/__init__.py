"""The Python API. Its names are stable, and are imported from `fruitfly` itself."""

from fruitfly.api.brain import Brain, Responses, import_brain, load_brain
from fruitfly.api.simulation import Recording, Simulation

__all__ = ["Brain", "Recording", "Responses", "Simulation", "import_brain", "load_brain"]
