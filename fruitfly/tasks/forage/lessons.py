"""The games in which a readout learns from the rule."""

from collections.abc import Callable, Sequence

import numpy as np

from fruitfly.lines.imitation import Lesson
from fruitfly.lines.spec import Curve
from fruitfly.lines.vision import examples_option
from fruitfly.progress import Progress
from fruitfly.tasks.forage.environment import SPEED, TURN, Forage, ForageObservation, action_of
from fruitfly.tasks.forage.rule import rule_action

EXAMPLES = examples_option(48_000)
CURVE = Curve(x="examples", y="r2", says="How well the readout gives the rule's action in unseen games (R²).")
_BLUNDERS, _BLUNDER_STEPS = 0.15, 12  # they bring the fly to places that a good player keeps out of
_TURN_GAIN = 1.5  # a regression on noisy spikes shrinks its answers


def read_action(values: np.ndarray) -> np.ndarray:
    """From a readout's estimate of the rule's action."""
    return action_of(_TURN_GAIN * values[TURN], values[SPEED])


def lesson(
    see: Callable[[Sequence[ForageObservation]], np.ndarray],
    seed: int,
    weights: np.ndarray | None,
    progress: Progress,
    *,
    flies: int,
    looks: int,
    steps_a_look: int,
) -> Lesson:
    """Each fly has an arena of its own. Without `weights`, the rule steers."""
    rng, arenas = np.random.default_rng([seed, 1]), [Forage() for _ in range(flies)]
    # A fly's number goes above the bits of any private seed, so that no two lessons share an arena.
    seen = [arena.reset(seed=number << 56 | seed)[0] for number, arena in enumerate(arenas)]
    features, targets = [], []
    for look in range(looks):
        progress.check()
        features.append(see(seen))
        targets.append([rule_action(observation) for observation in seen])
        actions = targets[-1] if weights is None else [read_action(values) for values in features[-1] @ weights]
        if look * steps_a_look % _BLUNDER_STEPS == 0:
            blunders = {k: action_of(rng.uniform(-1, 1), 1) for k in range(flies) if rng.random() < _BLUNDERS}
        for _ in range(steps_a_look):
            seen = [arena.step(blunders.get(k, actions[k]))[0] for k, arena in enumerate(arenas)]
    return Lesson(np.concatenate(features), np.concatenate(targets))
