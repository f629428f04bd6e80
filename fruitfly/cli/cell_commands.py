"""The flags and help of the experiments on chosen cells."""

from typing import Annotated

import typer

from fruitfly import limits
from fruitfly.cli import flags
from fruitfly.cli.flags import whole


def activate(
    cells: flags.Cells,
    out: flags.Out,
    brain: flags.WholeBrain = None,
    hz: Annotated[
        float, typer.Option(metavar="RATE", help="Of the Poisson input to each cell.")
    ] = limits.ACTIVATION_HZ,
    seconds: Annotated[float, typer.Option(metavar="S", help="Of a trial.")] = 1.0,
    trials: Annotated[int, whole(1, limits.MAX_TRIALS, "Each starts from rest.")] = limits.TRIALS,
    silence: Annotated[list[str] | None, typer.Option(metavar="CELLS", help="Cells that fire no spikes.")] = None,
    seed: Annotated[int, whole(0, limits.MAX_SEED, "Of the input.")] = 0,
    rewired: Annotated[
        int | None, whole(0, limits.MAX_TRAININGS, "Rewired graphs to compare. Default: 19 up to 1,000 cells, else 0.")
    ] = None,
    expect: Annotated[str, typer.Option(metavar="CELLS", help="Ranks their rate among the rewired graphs.")] = "",
    synapse_mv: Annotated[float, typer.Option(metavar="MV", help="What one synapse adds.")] = limits.SYNAPSE_MV,
    spike_limit: Annotated[
        int, whole(1, limits.MAX_SPIKE_LIMIT, "Spikes a second, of the other cells, at which it stops.")
    ] = limits.SPIKE_LIMIT,
    scheduler: flags.Scheduler = None,
    threads: flags.Threads = None,
) -> None:
    """Drive some cells under Shiu's model, and rank those that respond. Try the ready-made looming or pursuit."""
    from fruitfly.cli import activating
    from fruitfly.parallel import own_threads

    activating.activate(
        brain,
        out,
        own_threads(threads),
        scheduler,
        cells=flags.joined(cells),
        silence=", ".join(silence or []),
        expect=expect,
        hz=hz,
        seconds=seconds,
        trials=trials,
        seed=seed,
        rewired=rewired,
        synapse_mv=synapse_mv,
        spike_limit=spike_limit,
    )


def screen(
    cells: flags.Cells,
    out: flags.Out,
    task: flags.TaskName = limits.DEFAULT_TASK,
    line: flags.LineName = None,
    brain: flags.Brain = None,
    episodes: Annotated[int, whole(2, limits.MAX_EPISODES, "Games of each kind.")] = limits.LESION_EPISODES,
    max_steps: Annotated[int | None, whole(1, limits.MAX_STEPS, "A game's cap.", "--max-steps", "--max-pieces")] = None,
    seed: flags.Seed = 0,
    training_seed: flags.TrainingSeed = None,
    run: flags.SavedRun = None,
    scheduler: flags.Scheduler = None,
    threads: flags.Threads = None,
    **options: object,
) -> None:
    """Lesion each named group in turn, and rank what that costs. A pattern names each of its types. It resumes."""
    from fruitfly.cli import screening
    from fruitfly.lab.planning import Request
    from fruitfly.parallel import own_threads

    request = Request(
        task=task,
        lines=(line,) if line else (),
        brain=brain,
        episodes=episodes,
        max_steps=max_steps,
        seed=seed,
        training_seed=training_seed,
        options=options,
    )
    screening.screen(flags.joined(cells), request, run, out, own_threads(threads), scheduler)
