"""A screen's sets of games. Each is played whole by one worker, with the refit that it needs."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.connectome.graph import Graph
from fruitfly.lab.controls import INTACT
from fruitfly.lab.experiment import Condition, Experiment
from fruitfly.lab.lesions import INTACT_REFIT, OPERATED, RANDOM, REFIT, refit
from fruitfly.lab.operations import Operation, takes_whole_layers
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.playing import Batch, Player, setup_for
from fruitfly.lines.learned import Learned
from fruitfly.lines.spec import LineSpec
from fruitfly.progress import Progress

Groups = Mapping[str, np.ndarray]


class GameSet(NamedTuple):
    control: str  # as in episodes.csv
    lesion: Intervention
    kind: str  # one of a lesion's rows


def control_of(kind: str, group: str) -> str:
    """The intact games are shared by all groups."""
    return kind if kind in (INTACT, INTACT_REFIT) else f"{kind}: {group.lower()}"


def game_sets(graph: Graph, spec: LineSpec, groups: Groups) -> Iterator[GameSet]:
    """The bare lesions come first, so that a ranking shows early."""
    lesions = {name: Intervention(silenced=cells) for name, cells in groups.items()}
    kinds = [INTACT, OPERATED, RANDOM, *([INTACT_REFIT, REFIT] if spec.refit or spec.practises else [])]
    for kind in kinds:
        if kind in (INTACT, INTACT_REFIT):
            yield GameSet(kind, Intervention(), kind)
            continue
        for name, lesion in lesions.items():
            if kind != RANDOM or not takes_whole_layers(graph, lesion):
                yield GameSet(control_of(kind, name), lesion, kind)


def play_set(
    experiment: Experiment, learned: Learned | None, work: tuple[GameSet, list[int]], progress: Progress
) -> list[Outcome]:
    """`work` also has the seeds that are still to be played."""
    (games, seeds), (training,) = work, experiment.trainings()
    if learned and games.kind in (REFIT, INTACT_REFIT):
        learned = refit(
            experiment, setup_for(experiment, training, 1, progress), learned, games.lesion, progress.quiet()
        )
    operation = Operation(games.lesion, learned, at_random=games.kind == RANDOM)
    condition, player = Condition(training.line, games.control, training.training_seed), Player()
    at_once = 1 if operation.at_random else experiment.spec(training.line).games_at_once
    batches = (Batch(condition, seeds[k : k + at_once], learned, operation) for k in range(0, len(seeds), at_once))
    return [outcome for batch in batches for outcome in player.play(experiment, batch, 1, progress)]
