"""A fly's whole nervous system, simulated spike by spike, plays Tetris."""

__version__ = "0.1.0"
