"""Keeps the games that anything learns from apart from the games that users and evaluations play."""

from enum import IntEnum


class Purpose(IntEnum):
    calibration = 1
    teaching = 2
    held_out = 3
    practice = 4
    diagnosis = 5


def private_seed(purpose: Purpose, training_seed: int, index: int) -> int:
    """Different for any two arguments, and far above any seed that a user can ask for."""
    return purpose << 48 | training_seed << 32 | index
