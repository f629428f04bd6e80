"""Turns a request, as people type it, into an experiment with every choice made."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from fruitfly import limits
from fruitfly.connectome.store import load_brain
from fruitfly.errors import FruitFlyError, known_name
from fruitfly.lab.controls import CONTROLS, INTACT, applies
from fruitfly.lab.experiment import Entrant, Experiment, Training
from fruitfly.lab.saved_runs import latest_run, read_run
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Options, values_of
from fruitfly.lines.spec import LineSpec
from fruitfly.progress import Progress
from fruitfly.tasks.registry import task_named
from fruitfly.tasks.task import Task


@dataclass(frozen=True)
class Request:
    """None, or nothing, leaves a choice to the task's and the lines' defaults."""

    task: str = limits.DEFAULT_TASK
    lines: tuple[str, ...] = ()
    controls: tuple[str, ...] = (INTACT,)
    brain: str | None = None
    brains: Mapping[str, str] = field(default_factory=dict)  # by line, in place of `brain`
    episodes: int = limits.DEFAULT_EPISODES
    max_steps: int | None = None
    seed: int = 0
    training_seed: int | None = None
    training_seeds: int = 1
    options: Options = field(default_factory=dict)
    practice_games: int | None = None


def line_groups(task: Task) -> dict[str, list[LineSpec]]:
    """Each line that plays by itself, and the groups of them, by name."""
    players = [line for line in task.lines if not line.by_hand]
    groups = {"baseline": [line for line in players if line.deterministic], "all": players}
    return {line.name: [line] for line in players} | groups


def named_lines(task: Task, names: Iterable[str]) -> list[LineSpec]:
    groups, what = line_groups(task), "line that plays by itself"
    chosen = [line for name in names if name.strip() for line in groups[known_name(name, groups, what)]]
    return list({line.name: line for line in chosen}.values()) or [task.line()]


def plan(request: Request, progress: Progress) -> Experiment:
    task = task_named(request.task)
    lines, options = named_lines(task, request.lines), task.parse(request.options)
    controls = _controls(request.controls, lines)
    first_training = request.training_seed or 0
    if request.seed + request.episodes - 1 > limits.MAX_SEED:
        raise FruitFlyError(f"Game seeds end at {limits.MAX_SEED}: choose a lower seed.")
    if first_training + request.training_seeds - 1 > limits.MAX_TRAINING_SEED:
        raise FruitFlyError(f"Training seeds end at {limits.MAX_TRAINING_SEED}: choose a lower one.")
    for rule in task.rules:
        if not rule.scored and options.get(rule.name, rule.default) != rule.default:
            raise FruitFlyError(f"{options[rule.name]} has no score to compare. Use the {rule.name} {rule.default}.")
    # Any refusal comes before any slow loading.
    brains = [task.brain_for(line, request.brains.get(line.name, request.brain)) for line in lines]
    entrants = {}
    for line, brain in zip(lines, brains, strict=True):
        graph = load_brain(brain, progress)
        line.caveats(graph)  # which refuses a brain that lacks what the line needs
        entrants[line.name] = Entrant(
            brain=brain,
            fingerprint=graph.fingerprint,
            training_seed=first_training,
            options=values_of(line.options, options),
            practice_games=request.practice_games if line.practises else None,
        )
    return Experiment(
        task=task.name,
        lines=tuple(entrants),
        controls=controls,
        episodes=request.episodes,
        max_steps=request.max_steps or task.max_steps,
        seed=request.seed,
        training_seeds=request.training_seeds,
        rules=task.rule_values(options),
        entrants=entrants,
    )


def _controls(names: Iterable[str], lines: list[LineSpec]) -> tuple[str, ...]:
    asked = [known_name(name, [*CONTROLS, "all"], "control") for name in names if name.strip()] or [INTACT]
    for control in asked:
        if control != "all" and not any(applies(control, line) for line in lines):
            raise FruitFlyError(f"The control {control!r} does not apply to {', '.join(line.name for line in lines)}.")
    return tuple(CONTROLS if "all" in asked else dict.fromkeys(asked))


def with_saved_runs(
    experiment: Experiment, request: Request, name: str | None
) -> tuple[Experiment, dict[Training, Learned], list[str]]:
    """A learning line plays its saved run, unless the request asks for training. Its controls get as many games.

    Also returns what the user should be told about that.
    """
    task = experiment.declared
    learners = [line for line in map(task.line, experiment.lines) if line.practises]
    afresh = request.practice_games is not None or request.training_seeds > 1
    if name and (afresh or len(learners) != 1):
        raise FruitFlyError("--run needs exactly one learning line, and neither --games nor --training-seeds.")
    entrants, given, said = dict(experiment.entrants), {}, []
    for line in [] if afresh else learners:
        graph = load_brain(entrants[line.name].brain)
        saved_name, skipped = (name, []) if name else latest_run(task, line, graph, task.parse(request.options))
        said += skipped
        if saved_name:
            saved, learned = read_run(saved_name, task, line, graph)
            saved.require(request.training_seed, task.parse(request.options), "Pass --games to train afresh.")
            as_trained = {"training_seed": saved.seed, "practice_games": saved.games}
            as_trained_with = {"options": entrants[line.name].options | saved.options}
            entrants[line.name] = entrants[line.name].model_copy(update=as_trained | as_trained_with)
            given[Training(line.name, INTACT, saved.seed)] = learned
            said.append(f"{line.name} plays the saved run {saved.name!r} ({saved.games} games).")
    return experiment.model_copy(update={"entrants": entrants}), given, said
