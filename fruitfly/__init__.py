"""A fly's nervous system, simulated cell by cell. Importing this registers its games with Gymnasium."""

from importlib import import_module
from typing import TYPE_CHECKING

from fruitfly.errors import FruitFlyError
from fruitfly.tasks.discovery import register_environments
from fruitfly.version import __version__ as __version__

__all__ = ["Brain", "FruitFlyError", "Recording", "Responses", "Simulation", "import_brain", "load_brain"]

if TYPE_CHECKING:
    from fruitfly.api import Brain, Recording, Responses, Simulation, import_brain, load_brain
else:

    def __getattr__(name: str) -> object:
        """The engine is loaded when it is first wanted, so that the command starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'fruitfly' has no attribute {name!r}")
        return getattr(import_module("fruitfly.api"), name)


def __dir__() -> list[str]:
    return __all__


register_environments()
