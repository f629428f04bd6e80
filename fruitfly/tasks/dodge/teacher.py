"""The short-sighted teacher that the `glance` readout learns from. It is never consulted in play."""

import numpy as np

from fruitfly.compiled import kernel
from fruitfly.tasks.dodge.pictures import WALL_SIGHT
from fruitfly.tasks.dodge.sky import ARENA_HEIGHT, ARENA_WIDTH, FIRE, FOCUS, SPEED, X, Y

MOVES = np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)
MOVE_NAMES = ("·", "←", "→", "↑", "↓", "↖", "↗", "↙", "↘")
STAY, SHOOT = 0, len(MOVES)  # places among the values
MOVE_FRAMES = 3
_FORESIGHT = 6  # frames
_SIGHT, _DANGER_RADIUS = 80.0, 8.0
_WALL_COST = 0.8
_DOWNWARD = 0.01  # bullets thin out away from the boss
_SAFE = 0.1  # the danger below which it shoots


@kernel
def _judge(fly: np.ndarray, bullets: np.ndarray, moves: np.ndarray, values: np.ndarray) -> None:
    for move, (dx, dy) in enumerate(moves):
        danger = 0.0
        for x, y, vx, vy in bullets:
            if abs(x - fly[X]) < _SIGHT and abs(y - fly[Y]) < _SIGHT:
                for frame in range(1, _FORESIGHT + 1):
                    flown = SPEED * min(frame, MOVE_FRAMES)
                    apart = (x + frame * vx - fly[X] - flown * dx) ** 2 + (y + frame * vy - fly[Y] - flown * dy) ** 2
                    danger += np.exp(-apart / (2 * _DANGER_RADIUS**2)) / _FORESIGHT
        end_x, end_y = fly[X] + SPEED * MOVE_FRAMES * dx, fly[Y] + SPEED * MOVE_FRAMES * dy
        for to_wall in (end_x, ARENA_WIDTH - end_x, end_y, ARENA_HEIGHT - end_y):
            danger += _WALL_COST * max(1 - to_wall / WALL_SIGHT, 0) ** 2
        values[move] = _DOWNWARD * dy - danger


def teacher_values(fly: np.ndarray, bullets: np.ndarray) -> np.ndarray:
    """Each move's value above their mean, and then a value that is positive when it is safe to stay and shoot."""
    values = np.empty(len(MOVES))
    _judge(np.ascontiguousarray(fly), np.ascontiguousarray(bullets), MOVES, values)
    return np.append(values - values.mean(), _SAFE + values[STAY])


def actions_for(values: np.ndarray) -> np.ndarray:
    """From rows of values. Where all are zero, as in a silenced brain, the fly does nothing."""
    actions = np.zeros((len(values), 4), np.float32)
    actions[:, :FOCUS] = MOVES[values[:, :SHOOT].argmax(axis=1)]
    actions[:, FIRE] = values[:, SHOOT] > 0
    return actions
