"""The commands that train a line and list its runs."""

from dataclasses import replace

from fruitfly.cli.console import print_table, watched
from fruitfly.cli.games import print_results
from fruitfly.errors import FruitFlyError
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.playing import setup_for
from fruitfly.lab.practice import Practice
from fruitfly.lab.provenance import describe_brain
from fruitfly.lab.run import run_in_memory
from fruitfly.lab.saved_runs import latest_run, run_path, saved_runs
from fruitfly.lines.learned import POOR_READOUT, Learned
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.stopping import retrying


def train(request: Request, run_name: str | None, new: bool, evaluate: bool, threads: int) -> None:
    experiment = watched(lambda progress: plan(request, progress))
    if len(experiment.lines) > 1:
        raise FruitFlyError(f"Train one line at a time: {', '.join(experiment.lines)}.")
    task, spec = experiment.declared, experiment.spec(experiment.lines[0])
    setup = setup_for(experiment, experiment.trainings()[0], threads, Progress())
    print(describe_brain(setup.graph.summary))
    if spec.practises:
        practice = watched(lambda progress: _opened(experiment, request, setup, run_name, new, progress))
        _practise(practice, request.practice_games)
        learned: Learned | None = practice.checkpoint()
        as_trained = {**request.options, **practice.setup.options}
        request = replace(request, training_seed=practice.setup.training_seed, options=as_trained)
    elif run_name or new or request.practice_games is not None:
        learners = task.line_names(lambda line: line.practises)
        raise FruitFlyError(f"--run, --new and --games are for the lines that learn from reward: {learners}.")
    else:
        learned = watched(lambda progress: spec.trained(setup, progress))
        print(_self_check(spec.name, learned) if learned else f"The line {spec.name} has nothing to learn.")
    if evaluate:
        scored = plan(request, Progress())
        readouts = dict.fromkeys(scored.trainings(), learned)
        print_results(watched(lambda progress: run_in_memory(scored, readouts, threads, progress)))


def _self_check(line: str, learned: Learned) -> str:
    training = learned.training
    last = training.curve[-1].items() if training.curve else ()
    figures = "".join(f" {name} {value:,.{2 * isinstance(value, float)}f};" for name, value in last)
    said = [f"{line} is trained.{figures.removesuffix(';')}"]
    said += [f"Tried {t.change}: regret {t.regret:.2f} in a short trial{', kept' * t.kept}." for t in training.tried]
    return "\n".join(said + [POOR_READOUT] * training.poor)


def _opened(
    experiment: Experiment, request: Request, setup: Setup, name: str | None, new: bool, progress: Progress
) -> Practice:
    task, spec = experiment.declared, experiment.spec(experiment.lines[0])
    if not (name or new):
        name, skipped = latest_run(task, spec, setup.graph, task.parse(request.options))
        print(*skipped, sep="\n", end="\n" * bool(skipped))
    if name and run_path(name).exists() and not new:
        practice = Practice.load(task, spec, setup, name)
        practice.about.require(request.training_seed, task.parse(request.options), "Pass --new to start such a run.")
    else:
        practice = Practice.new(task, spec, setup, progress)
        practice.keep_as(name)
    return practice


def _practise(practice: Practice, games: int | None) -> None:
    advice = "Ctrl+C saves and stops; --games trains further."
    print(f"The run {practice.name!r} has {len(practice.games)} games. {advice}", flush=True)
    try:
        watched(lambda progress: practice.train(games, progress))
    except FruitFlyError:
        if not practice.unsaved_games:
            raise
        retrying(practice.save)
    score = practice.task.score
    recent = [game[score.name] for game in practice.games[-10:]]
    print(f"Saved {practice.name!r} at {len(practice.games)} games. The last games' {score.title}: {recent}")


def list_runs() -> None:
    columns = ("name", "task", "line", "brain", "seed", "games", "error")
    print_table(columns, ([getattr(run, column, "") for column in columns] for run in saved_runs()))
