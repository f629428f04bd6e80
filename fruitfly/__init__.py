"""A fly's nervous system, simulated cell by cell, plays games. Importing this registers them with Gymnasium."""

from fruitfly.tasks.discovery import register_environments

__version__ = "0.3.0"

register_environments()
