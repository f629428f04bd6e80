"""Runs a screen into a folder: results are written as they come, and a second call resumes."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from fruitfly.connectome.graph import Graph
from fruitfly.connectome.selection import Selector
from fruitfly.errors import FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.outcomes import EpisodeTable, Outcome
from fruitfly.lab.planning import Request, named_lines
from fruitfly.lab.playing import learn, setup_for
from fruitfly.lab.pool import pool_for
from fruitfly.lab.publishing import publish_as_they_come
from fruitfly.lab.results import EPISODES
from fruitfly.lab.run import differences, readout_path
from fruitfly.lab.screen.games import Groups, game_sets, play_set
from fruitfly.lab.screen.ranking import ranked
from fruitfly.lab.screen.records import FILE, TABLE, Screen, Screened, read_screen
from fruitfly.lab.screen.tables import figure_rows
from fruitfly.limits import MAX_SCREENED
from fruitfly.lines.learned import Learned
from fruitfly.progress import Progress
from fruitfly.spreadsheets import write_csv
from fruitfly.storage import exclusive, write_record
from fruitfly.tasks.registry import task_named


def on_the_screening_game(request: Request) -> Request:
    """With the task's game for screens, wherever the request leaves that open."""
    task = task_named(request.task)
    lines = named_lines(task, request.lines)
    if len(lines) != 1 or not lines[0].needs:
        with_brains = task.line_names(lambda line: line.needs)
        raise FruitFlyError(f"A screen needs one line that runs a brain: {with_brains}.")
    options = {**task.screen_rules, **lines[0].screen_rules, **task.parse(request.options)}
    return replace(request, options=options, max_steps=request.max_steps or task.screen_steps)


def groups_of(graph: Graph, cells: str) -> Groups:
    groups = Selector(graph, with_added=True).groups(cells)
    if len(groups) > MAX_SCREENED:
        raise FruitFlyError(f"That names {len(groups):,} groups; the limit is {MAX_SCREENED:,}.")
    return groups


def screen(
    experiment: Experiment,
    cells: str,
    out: Path,
    threads: int,
    progress: Progress,
    scheduler: str | None = None,
    learned: Learned | None = None,
) -> Screen:
    """`experiment` has one line. It is trained first, unless `learned` is given."""
    (training,) = experiment.trainings()
    spec, graph = experiment.spec(training.line), setup_for(experiment, training, threads, progress).graph
    groups = groups_of(graph, cells)
    sets = list(game_sets(graph, spec, groups))
    table = EpisodeTable(
        experiment.model_copy(update={"controls": tuple(each.control for each in sets)}), out / EPISODES
    )
    found = Screen(
        **dict(provenance.this_machine()),
        brain=graph.summary,
        settings=experiment,
        caveats=spec.caveats(graph),
        score=experiment.declared.score,
        groups=[Screened(name=name, cells=len(members)) for name, members in groups.items()],
    )
    played: dict[str, list[Outcome]] = {each.control: [] for each in sets}
    total = len(sets) * experiment.episodes

    def add(outcomes: list[Outcome]) -> float:
        for outcome in outcomes:
            played[outcome.condition.control].append(outcome)
        return sum(map(len, played.values())) / total

    def publish() -> Screen:
        every = [game for games in played.values() for game in sorted(games, key=lambda game: game.seed)]
        progress.result = so_far = ranked(found, played, complete=len(every) == total)
        write_record(out / FILE, so_far)
        table.write(every)
        write_csv(out / TABLE, *figure_rows(so_far))
        return so_far

    with exclusive(out / FILE, progress), pool_for(threads, scheduler, progress) as pool:
        readout = readout_path(out, training)
        learned = _resumed(out, found, readout, learned)
        done = add(table.read())
        publish()
        if (learned := learned or learn(experiment, training, threads, progress)) and not readout.exists():
            learned.save(readout)
        progress.report("playing", done)
        missing = [(each, sorted({*experiment.seeds} - {game.seed for game in played[each.control]})) for each in sets]
        work = ((games, seeds) for games, seeds in missing if seeds)
        return publish_as_they_come(
            pool.finishing(partial(play_set, experiment, learned), work), add, publish, progress
        )


def _resumed(out: Path, ours: Screen, readout: Path, given: Learned | None) -> Learned | None:
    """The readout so far, if the folder is new or holds this very screen."""
    if not (out / FILE).exists():
        if taken := [name for name in (EPISODES, TABLE, readout.parent.name) if (out / name).exists()]:
            raise FruitFlyError(f"{out} holds {taken[0]}, but no screen. Choose another folder.")
        return given
    earlier, stored = read_screen(out / FILE), Learned.load(readout) if readout.exists() else None
    changed = differences(ours.settings, earlier.settings)
    if {(group.name, group.cells) for group in earlier.groups} - {(group.name, group.cells) for group in ours.groups}:
        changed.append("cells")  # more may be added, but none dropped with their games
    if stored and given and stored.fingerprint != given.fingerprint:
        changed.append("readout")
    if changed:
        raise FruitFlyError(f"{out} holds a screen with other settings ({', '.join(changed)}). Choose another folder.")
    return stored or given
