"""Runs an experiment into a folder: results are written as they come, and a second call resumes."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from fruitfly.connectome.store import load_brain
from fruitfly.errors import FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.controls import INTACT
from fruitfly.lab.experiment import Condition, Experiment, Training
from fruitfly.lab.operations import Operation
from fruitfly.lab.outcomes import EpisodeTable, Outcome
from fruitfly.lab.playing import Batch
from fruitfly.lab.publishing import publish_as_they_come
from fruitfly.lab.results import EPISODES, MANIFEST, RESULTS, AboutRun, Manifest, Results, read_manifest
from fruitfly.lab.statistics import summarise
from fruitfly.lab.workers import Local, Workers, workers_for
from fruitfly.lines.learned import POOR_READOUT, Learned
from fruitfly.progress import Progress
from fruitfly.storage import exclusive, write_record

Readouts = Mapping[Training, Learned | None]
Store = Callable[[list[Outcome], Results], None]


def stored_readouts(experiment: Experiment, folder: Path) -> dict[Training, Learned]:
    paths = {training: readout_path(folder, training) for training in experiment.trainings()}
    return {training: Learned.load(path) for training, path in paths.items() if path.exists()}


def readout_path(folder: Path, training: Training) -> Path:
    return folder / "readouts" / f"{training.name}.npz"


def run(
    experiment: Experiment,
    out: Path,
    threads: int,
    progress: Progress,
    scheduler: str | None = None,
    given: Readouts | None = None,
) -> Results:
    """`given` holds readouts to use in place of training."""
    about, table = _about(experiment, progress), EpisodeTable(experiment, out / EPISODES)
    manifest = Manifest(
        **dict(about),
        **dict(provenance.this_machine()),
        seeds=list(experiment.seeds),
        approximations=provenance.engineered(experiment.declared),
    )

    def store(outcomes: list[Outcome], results: Results) -> None:
        progress.result = results
        table.write(outcomes)
        write_record(out / RESULTS, results)

    with exclusive(out / MANIFEST, progress), workers_for(experiment, threads, scheduler, progress) as workers:
        readouts = _resumed(experiment, out, given or {})
        earlier = table.read()
        write_record(out / MANIFEST, manifest)
        _learn_missing(experiment, workers, readouts, out)
        described = {training.name: learned.description for training, learned in readouts.items() if learned}
        write_record(out / MANIFEST, manifest.model_copy(update={"readouts": described}))
        return _Games(about, readouts, earlier, store, {}).play(workers, progress)


def run_in_memory(
    experiment: Experiment,
    readouts: Readouts,
    threads: int,
    progress: Progress,
    operations: Mapping[str, Operation] | None = None,
    store: Store | None = None,
) -> Results:
    """For lines that are ready to play. The results so far go to `store`, or else into `progress`."""

    def share(outcomes: list[Outcome], results: Results) -> None:
        progress.result = results

    games = _Games(_about(experiment, progress), readouts, [], store or share, operations or {})
    return games.play(Local(experiment, threads, progress), progress)


def _about(experiment: Experiment, progress: Progress) -> AboutRun:
    running = [line for line in experiment.lines if experiment.spec(line).needs] or experiment.lines
    graphs = {line: load_brain(experiment.entrants[line].brain, progress) for line in running}
    brains = list({graph.name: graph.summary for graph in graphs.values()}.values())
    caveats = [caveat for line, graph in graphs.items() for caveat in experiment.spec(line).caveats(graph)]
    return AboutRun(brain=brains[0], brains=brains, settings=experiment, caveats=caveats)


def _resumed(experiment: Experiment, out: Path, given: Readouts) -> dict[Training, Learned | None]:
    """The readouts so far, if the folder is new or holds this very run."""
    if not (out / MANIFEST).exists():
        if taken := [name for name in (EPISODES, RESULTS) if (out / name).exists()]:
            raise FruitFlyError(f"{out} holds {taken[0]} but no manifest. Choose another folder.")
        return dict(given)
    earlier = read_manifest(out / MANIFEST).settings
    changed, stored = differences(experiment, earlier), stored_readouts(earlier, out)
    if any(learned.fingerprint != ours.fingerprint for key, learned in stored.items() if (ours := given.get(key))):
        changed.append("readout")
    if changed:
        raise FruitFlyError(f"{out} holds a run with other settings ({', '.join(changed)}). Choose another folder.")
    return {**given, **stored}


def differences(ours: Experiment, theirs: Experiment) -> list[str]:
    def settings(experiment: Experiment) -> dict[str, object]:
        found = experiment.model_dump(exclude={"rules", "entrants"}) | experiment.rules
        found["controls"] = {condition.control for condition in experiment.conditions()}  # "all" may come to name more
        for line, entrant in experiment.entrants.items():
            of_line = entrant.model_dump(exclude={"options"}) | entrant.options
            found |= {f"{line}'s {name}": value for name, value in of_line.items()}
        return found

    earlier = settings(theirs)
    return [name for name, value in settings(ours).items() if earlier.get(name, value) != value]


def _learn_missing(
    experiment: Experiment, workers: Workers, readouts: dict[Training, Learned | None], out: Path
) -> None:
    missing = [training for training in experiment.trainings() if training not in readouts]
    for training, learned in chain(list(readouts.items()), workers.learn(missing)):
        readouts[training] = learned
        if learned and not readout_path(out, training).exists():
            learned.save(readout_path(out, training))


class _Games:
    """Plays what is still to be played, and hands the results so far to `store` as they come."""

    def __init__(
        self,
        about: AboutRun,
        readouts: Readouts,
        earlier: list[Outcome],
        store: Store,
        operations: Mapping[str, Operation],
    ) -> None:
        self._operations = operations
        self._about, self._experiment, self._readouts, self._store = about, about.settings, readouts, store
        self._done: dict[Condition, dict[int, Outcome]] = {condition: {} for condition in about.settings.conditions()}
        self._total, self._played = len(self._done) * about.settings.episodes, 0
        self._add(earlier)

    def play(self, workers: Workers, progress: Progress) -> Results:
        progress.report("playing", self._played / self._total)
        games = workers.play(self._batches(workers.threads), self._total - self._played)
        return publish_as_they_come(games, self._add, self._publish, progress)

    def _add(self, outcomes: list[Outcome]) -> float:
        for outcome in outcomes:
            self._done[outcome.condition][outcome.seed] = outcome
        self._played += len(outcomes)
        return self._played / self._total

    def _batches(self, threads: int) -> Iterator[Batch]:
        for condition, games in self._done.items():
            seeds = [seed for seed in self._experiment.seeds if seed not in games]
            operation = self._operations.get(condition.control)
            learned = operation.learned if operation else self._readouts[condition.training]
            at_once = 1 if operation and operation.at_random else self._experiment.spec(condition.line).games_at_once
            count = min(max(-(-len(seeds) // at_once), threads // len(self._done)), len(seeds))
            for first in range(count):
                yield Batch(condition, seeds[first::count], learned, operation)

    def _publish(self) -> Results:
        outcomes = [games[seed] for games in self._done.values() for seed in sorted(games)]
        measures, readouts = self._experiment.declared.measures, self._readouts.items()
        poor = {key.line for key, learned in readouts if key.control == INTACT and learned and learned.training.poor}
        fixed = [line for line in self._experiment.lines if self._experiment.spec(line).fixed]
        results = Results(
            **dict(self._about),
            complete=self._played == self._total,
            measures=measures,
            summary=summarise(outcomes, measures, fixed),
            warnings=[f"{line}: {POOR_READOUT}" for line in sorted(poor)],
        )
        self._store(outcomes, results)
        return results
