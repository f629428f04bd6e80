"""Trains the `cem` readout by the cross-entropy method, on short stretches of the scored game at its hardest."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg

from fruitfly.arrays import aligned
from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.learning.cem import CrossEntropy
from fruitfly.lines.learned import Learned
from fruitfly.lines.seeds import Purpose, private_seed
from fruitfly.lines.setup import Setup
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.tasks.dodge import cards
from fruitfly.tasks.dodge.controller import ACTIONS, DANGER, HIDDEN, HITS, SHOOTING, Controller, trial
from fruitfly.tasks.dodge.sky import Sky

CANDIDATES, KEPT = 2 * WIDTH, 16
GAMES, FRAMES = len(cards.SCORED_CARDS), 1_000  # for each candidate in each generation: a new game on every card
_FIRST_SPREAD = 0.3
_LEAST_SPREADS = (0.15, 0.03)  # in the first generation and in the last
_SHOOTING_BONUS = 1.0
_REFIT_GENERATIONS = 80
_REPORT_EVERY = 5  # generations
_SAMPLES, _FRAMES_A_SAMPLE = 120, 5  # of each game from which the DNs are whitened


def train(setup: Setup, progress: Progress) -> Iterator[Learned]:
    return _evolve(setup, setup.options["generations"], Intervention(), progress)


def refit(setup: Setup, learned: Learned, lesion: Intervention, progress: Progress) -> Learned:
    """A new readout, from few generations, of the same circuit under a lesion."""
    *_, last = _evolve(setup, min(_REFIT_GENERATIONS, setup.options["generations"]), lesion, progress)
    return last


def _evolve(setup: Setup, generations: int, lesion: Intervention, progress: Progress) -> Iterator[Learned]:
    seed = setup.training_seed
    progress.report("training")
    controllers = [Controller.of(setup) for _ in range(setup.threads)]
    for controller in controllers:
        controller.intervene(lesion)
    features = len(controllers[0].features)
    # A network and its negative act alike, so a search that began at zero would stay there.
    start = np.append(np.zeros(HIDDEN * features), np.random.default_rng([seed, 1]).normal(0, 0.3, ACTIONS * HIDDEN))
    search = CrossEntropy(start, _FIRST_SPREAD, seed)
    whitening = 0.1 * np.eye(features)
    for _ in range(2):  # the second time on flies that move as the first candidates will
        whitening = _whitening(controllers[0], _weights(search.sample(WIDTH), whitening), seed)

    means, unhit, curve = [], [], list[dict[str, float]]()
    for generation, least_spread in enumerate(np.geomspace(*_LEAST_SPREADS, generations), start=1):
        candidates = search.sample(CANDIDATES)
        totals = _try_out(controllers, _weights(candidates, whitening), seed, generation, progress)
        fitness = (_SHOOTING_BONUS * totals[:, SHOOTING] / FRAMES - np.sqrt(totals[:, DANGER])).sum(axis=0)
        search.update(candidates, fitness, KEPT, least_spread)
        means.append(search.mean)
        unhit.append((totals[:, HITS] == 0).mean())
        progress.report("training", generation / generations, f"generation {generation}")
        if generation in (1, generations) or generation % _REPORT_EVERY == 0:
            curve = [*curve, {"generation": generation, "unhit": round(float(np.mean(unhit[-_REPORT_EVERY:])), 2)}]
            settled = np.mean(means[-max(generation // 10, 1) :], axis=0, keepdims=True)
            header = {"options": dict(setup.options), "curve": curve, "training_games": generation * GAMES * CANDIDATES}
            yield Learned(header, {"weights": _weights(settled, whitening)[0]})


def _weights(candidates: np.ndarray, whitening: np.ndarray) -> np.ndarray:
    """The search sees whitened inputs. Folding that into the first layer leaves a plain readout, with no bias."""
    first, second = np.hsplit(candidates, [HIDDEN * len(whitening)])
    first = first.reshape(len(candidates), HIDDEN, -1) @ whitening
    return np.hstack([first.reshape(len(candidates), -1), second]).astype(np.float32)


def _hardest_stretch(seed: int, frames: int) -> np.ndarray:
    return cards.scored_script(seed, cards.FULL_DIFFICULTY_FRAME + np.arange(frames))[2]


def _begin(controller: Controller, weights: np.ndarray, script: np.ndarray) -> tuple[Sky, np.ndarray]:
    controller.units.reset()
    controller.use(weights)
    return Sky.empty(script, cards.FULL_DIFFICULTY_FRAME), aligned((3, WIDTH), np.float32)


def _whitening(controller: Controller, weights: np.ndarray, seed: int) -> np.ndarray:
    """DNs mostly move together, and what tells threats apart is faint. This gives each direction a like size."""
    samples = []
    for game in range(GAMES):
        script = _hardest_stretch(private_seed(Purpose.calibration, seed, game), _SAMPLES * _FRAMES_A_SAMPLE)
        sky, totals = _begin(controller, weights, script)
        for _ in range(_SAMPLES):
            trial(controller, sky, _FRAMES_A_SAMPLE, totals)
            samples.append(controller.features.T.astype(float))
    rows = np.concatenate(samples)
    powers, directions = linalg.eigh(rows.T @ rows / len(rows))
    floor = 1e-3 * powers[-2] + 1e-9  # the strongest direction is only the DNs' mean
    return 0.5 * (directions / np.sqrt(powers.clip(0) + floor)).T


def _try_out(
    controllers: list[Controller], weights: np.ndarray, seed: int, generation: int, progress: Progress
) -> np.ndarray:
    """Totals shaped (games, DANGER to SHOOTING, candidates)."""

    def play(controller: Controller, job: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        sky, totals = _begin(controller, *job)
        for _ in range(4):  # in parts, so that a large circuit can be cancelled
            progress.check()
            trial(controller, sky, FRAMES // 4, totals)
        return totals

    seeds = (private_seed(Purpose.practice, seed, generation * GAMES + game) for game in range(GAMES))
    scripts = (_hardest_stretch(game_seed, FRAMES) for game_seed in seeds)
    jobs = ((some, script) for script in scripts for some in np.split(weights, CANDIDATES // WIDTH))
    totals = np.reshape(list(in_order(play, controllers, jobs)), (GAMES, -1, 3, WIDTH))
    return totals.swapaxes(1, 2).reshape(GAMES, 3, CANDIDATES)
