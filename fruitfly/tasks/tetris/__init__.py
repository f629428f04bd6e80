"""Tetris as a task: its environment, pictures, teacher and lines. The rules are in `fruitfly.tetris`."""
