"""Tetris on a 10×20 board: rules, reachable placements and classic players. Standard library only."""
