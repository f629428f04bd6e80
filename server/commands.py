"""What each `fruitfly` command does."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import orjson

from fruitfly.connectome import store
from fruitfly.connectome.graph import Graph
from fruitfly.errors import FruitFlyError
from fruitfly.lab import benchmark, diagnosis, report, reproduce
from fruitfly.lab.experiment import Experiment, Pupil
from fruitfly.lab.provenance import describe_brain
from fruitfly.lab.run import read_manifest, run, run_in_memory
from fruitfly.lines import catalogue
from fruitfly.lines.catalogue import Learned
from fruitfly.lines.practice import LEARNERS, Practice, latest_run, run_exists, saved_runs
from fruitfly.lines.senses import Recipe
from fruitfly.lines.training import Trained
from fruitfly.progress import Progress
from fruitfly.server.console import print_results, print_table, watched
from fruitfly.server.serve import serve
from fruitfly.server.serving_benchmark import measure_serving
from fruitfly.server.session import Options
from fruitfly.storage import to_json, write_bytes, write_json


def _recipe(args: Namespace) -> Recipe:
    return Recipe.default(args.readout, args.training_seed)


def _graph(args: Namespace) -> Graph:
    return watched(lambda progress: store.load_brain(args.brain, progress))


def _serve(args: Namespace) -> None:
    line = catalogue.named([args.line], catalogue.LINES, "line")[0]
    options = Options(store.resolve_brain(args.brain), line, args.seed, args.paused, _recipe(args), args.threads)
    serve(options, args.host, args.port, not args.no_browser)


def _built(graph: Graph) -> None:
    print(f"Built {describe_brain(graph.summary)}.")
    print_table([("photoreceptors placed by", "count"), *graph.summary["placed_by"].items()])
    if graph.measured:
        rows = [(what, f"{a:,}", f"{b:,}", "" if a == b else "differs") for what, a, b in store.beside_published(graph)]
        print_table([("", "ours", "published", ""), *rows])


def _train(args: Namespace) -> None:
    line = catalogue.named([args.line], catalogue.GROUPS["all"], "line that plays by itself")[0]
    graph, recipe = _graph(args), _recipe(args)
    print(describe_brain(graph.summary))
    if line in LEARNERS:
        learned: Learned = watched(lambda progress: _practise(args, graph, line, progress))
    elif args.run or args.new or args.games is not None:
        raise FruitFlyError(f"--run, --new and --games are for the lines {' and '.join(LEARNERS)}.")
    else:
        learned = watched(lambda progress: catalogue.learn(graph, line, recipe, None, args.threads, progress))
        print(_self_check(learned) if isinstance(learned, Trained) else f"The line {line} has nothing to learn.")
    if args.evaluate:
        experiment = Experiment(graph.name, graph.fingerprint, (line,), recipe=recipe)
        print_results(watched(lambda progress: run_in_memory(experiment, learned, None, args.threads, progress)))


def _self_check(trained: Trained) -> str:
    last = trained.curve[-1]
    said = [
        f"glance is trained on {last['moves']:,} moves.",
        f"On held-out moves: R2 {last['r2']:.2f} within a move, regret {trained.regret:.2f}.",
    ]
    said += [
        f"Tried {t['change']}: regret {t['regret']:.2f} in a short trial{', kept' * t['kept']}." for t in trained.tried
    ]
    if trained.poor:
        said.append(
            "The ranking is still poor, so expect weak play. `fruitfly diagnose` shows where the picture is lost."
        )
    return "\n".join(said)


def _practise(args: Namespace, graph: Graph, line: str, progress: Progress) -> Learned:
    name = args.run or (None if args.new else latest_run(graph, line))
    if name and run_exists(name) and not args.new:
        practice = Practice.load(graph, name, args.threads, line)
        if args.training_seed not in (0, practice.header["seed"]) or args.readout not in ("input", practice.readout):
            raise FruitFlyError(f"The run {name!r} has another training seed or readout. Pass --new to start one.")
    else:
        practice = Practice.new(graph, line, _recipe(args), args.threads, progress)
        practice.keep_as(name)
    print(
        f"The run {practice.name!r} has {len(practice.games)} games. Ctrl+C saves and stops; --games trains further.",
        flush=True,
    )
    practice.train(practice.line.default_games if args.games is None else args.games, progress)
    recent = [game["lines"] for game in practice.games[-10:]]
    print(f"\nSaved {practice.name!r} at {len(practice.games)} games. Lines in the last practice games: {recent}")
    return practice.checkpoint()


def _runs(_: Namespace) -> None:
    columns = ("name", "line", "brain", "games", "error")
    print_table([columns, *([saved.get(key, "") for key in columns] for saved in saved_runs())])


def _run(args: Namespace) -> None:
    if args.manifest:
        experiment, given = read_manifest(args.manifest)
    else:
        graph = _graph(args)
        experiment = Experiment(
            graph.name,
            graph.fingerprint,
            lines=args.line,
            controls=args.control,
            episodes=args.episodes,
            max_pieces=args.max_pieces,
            seed=args.seed,
            pieces=args.pieces,
            training_seeds=args.training_seeds,
            recipe=_recipe(args),
            practice_games={} if args.games is None else dict.fromkeys(LEARNERS, args.games),
        ).checked()
        experiment, given = _with_saved_runs(experiment, graph, args.run)
    print_results(watched(lambda progress: run(experiment, args.out, args.threads, progress, args.scheduler, given)))


def _with_saved_runs(experiment: Experiment, graph: Graph, name: str | None) -> tuple[Experiment, dict[Pupil, Learned]]:
    """A learning line plays its saved run, unless the settings ask for training. Its controls get as many games."""
    lines = [line for line in experiment.lines if line in LEARNERS]
    afresh = bool(experiment.practice_games) or experiment.training_seeds > 1
    if name and (afresh or len(lines) != 1):
        raise FruitFlyError("--run needs exactly one learning line, and neither --games nor --training-seeds.")
    given: dict[Pupil, Learned] = {}
    budgets = {}
    for line in [] if afresh else lines:
        if saved := name or latest_run(graph, line):
            practice = Practice.load(graph, saved, 1, line)
            if practice.readout not in (None, experiment.recipe.readout):
                raise FruitFlyError(
                    f"The run {saved!r} has another readout. Pass its --readout, or --games to train afresh."
                )
            print(f"{line} plays the saved run {saved!r} ({len(practice.games)} games).")
            given[Pupil(line, "intact", experiment.recipe.seed)], budgets[line] = (
                practice.checkpoint(),
                len(practice.games),
            )
    return replace(experiment, practice_games=experiment.practice_games | budgets), given


def _diagnose(args: Namespace) -> None:
    graph = _graph(args)
    found = watched(lambda progress: diagnosis.diagnose(graph, args.out, _recipe(args), args.threads, progress))
    print(describe_brain(graph.summary), *(sentence["text"] for sentence in found["verdict"]), sep="\n")
    print(f"{found['ticks']:,} ticks in {found['seconds']:.0f} s. Wrote {args.out / diagnosis.FILE}")


def _report(args: Namespace) -> None:
    if not args.folder.is_dir() or not any(report.find_results(args.folder).values()):
        raise FruitFlyError(f"{args.folder} holds no results. `fruitfly run` and `fruitfly diagnose` write them.")
    write_bytes(args.folder / "index.html", report.render_report(args.folder).encode())
    print(f"Wrote {args.folder / 'index.html'}")


def _measure(args: Namespace, full: bool) -> dict[str, Any]:
    graph = _graph(args)
    found = watched(lambda progress: benchmark.measure(graph, _recipe(args), args.threads, full, progress))
    if full:
        found["rows"] += watched(lambda progress: measure_serving(graph, args.threads, progress))
    return found


def _bench(args: Namespace) -> None:
    found = _measure(args, args.full)
    if args.json:
        print(to_json(found, orjson.OPT_INDENT_2).decode())
    else:
        print(describe_brain(found["brain"]), found["machine"], sep="\n")
        print_table(report.benchmark_rows(found))


def _reproduce(args: Namespace) -> None:
    graph = _graph(args)
    watched(lambda progress: reproduce.reproduce(graph, args.out, args.threads, progress))
    write_json(args.out / benchmark.FILE, _measure(args, full=True))
    _report(Namespace(folder=args.out))


COMMANDS: dict[str, Callable[[Namespace], None]] = {
    "serve": _serve,
    "fetch": lambda _: _built(watched(store.fetch_brain)),
    "import": lambda args: _built(
        watched(lambda progress: store.import_brain(args.folder, args.name, progress, args.replace))
    ),
    "train": _train,
    "runs": _runs,
    "run": _run,
    "diagnose": _diagnose,
    "report": _report,
    "bench": _bench,
    "reproduce": _reproduce,
}
