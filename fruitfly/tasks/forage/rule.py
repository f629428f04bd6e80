"""The reference player, and the teacher of the lines that imitate: turn to the food, and away from what is near.

Its numbers come from a search for the most food with the fewest collisions.
"""

import numpy as np

from fruitfly.tasks.forage.environment import ForageObservation, action_of, senses_of

_PURSUIT, _AVOIDANCE, _BRAKING = 1.15, 5.0, 0.85
_DISTRACTION = 0.6  # how much of the pursuit an obstacle takes away
_CORNERING, _SHARP_BEARING = 0.35, 1.5  # it slows by that share for food this many radians off, or more


def rule_action(observation: ForageObservation) -> np.ndarray:
    food_left, food_right, left, right = senses_of(observation).tolist()
    threat, away = max(left, right), 1 if left > right else -1
    turn = _PURSUIT * (food_right - food_left) * (1 - _DISTRACTION * threat) + _AVOIDANCE * threat * away
    cornering = _CORNERING * min(abs(float(observation["bearing"])) / _SHARP_BEARING, 1)
    return action_of(turn, (1 - _BRAKING * threat) * (1 - cornering))
