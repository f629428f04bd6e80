"""Keeps the games that anything learns from apart from the games that users and evaluations play."""

from enum import IntEnum

MAX_SEED = 2**32 - 1
MAX_TRAINING_SEED = 2**16 - 1


class Purpose(IntEnum):
    calibration = 1
    teaching = 2
    held_out = 3
    practice = 4
    diagnosis = 5


def private_seed(purpose: Purpose, training_seed: int, index: int) -> int:
    """Different for any two arguments, and far above MAX_SEED."""
    return purpose << 48 | training_seed << 32 | index
