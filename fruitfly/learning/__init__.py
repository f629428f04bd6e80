"""Readouts and their learners. Nothing here knows which game is played."""
