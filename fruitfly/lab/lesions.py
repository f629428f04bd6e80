"""What an intervention costs, set against the two things that make a bare lesion mislead.

Any damage upsets a readout that was trained without it. So the lesion is compared with random cells of the same layers,
and played again after a short refit. That refit is weaker than full training, so the intact fly gets one too.
"""

from collections.abc import Callable

from fruitfly.brain.model import Intervention
from fruitfly.lab.controls import INTACT
from fruitfly.lab.experiment import Experiment
from fruitfly.lab.operations import Operation, takes_whole_layers
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.playing import setup_for
from fruitfly.lab.practice import Practice
from fruitfly.lab.results import Results
from fruitfly.lab.run import run_in_memory
from fruitfly.lab.statistics import Verdict, compare
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.sentences import Sentence, sentence

OPERATED, RANDOM, REFIT, INTACT_REFIT = "operated", "random-cells", "operated-refit", "intact-refit"
_PRACTICE_SHARE = 0.15  # of its default games, for the refit of a line that learns from reward

SENTENCES = {
    "no_cost": "It has no clear cost at this number of games, so there is no evidence that play needs these cells.",
    "capped": "Both sides reach the cap, so any cost is hidden. Try a harder game.",
    "helps": "The fly plays better with it.",
    "specific": "It costs more than random cells of the same layers do, so these cells matter in particular.",
    "unspecific": "It is not clearly worse than random cells of the same layers: no sign that these are special.",
    "unsure": "It has a cost, but these games cannot tell whether random cells of the same layers cost as much.",
    "whole_layers": "It has a cost. It affects every cell of its layers, so there are no others to compare it with.",
    "lasting": "A short refit does not undo it, so the DNs seem to have lost something that play needs.",
    "partly": "A short refit undoes part of it: the readout was brittle, and something is lost besides.",
    "undone": "A short refit undoes it, as far as these games can tell: the readout was brittle, not the brain.",
    "refit_unsure": "These games cannot tell whether a short refit undoes it.",
}


class LesionResults(Results):
    findings: list[Sentence]  # what follows, once all games are played


def measure_lesion(
    experiment: Experiment,
    learned: Learned | None,
    intervention: Intervention,
    threads: int,
    progress: Progress,
    share: Callable[[LesionResults], None],
) -> None:
    """`experiment` has one line, which has `learned` this. The results so far go to `share`."""
    (training,) = experiment.trainings()
    setup = setup_for(experiment, training, threads, progress)
    operations = {OPERATED: Operation(intervention, learned)}
    if not takes_whole_layers(setup.graph, intervention):
        operations[RANDOM] = Operation(intervention, learned, at_random=True)
    for name, damage in ((REFIT, intervention), (INTACT_REFIT, Intervention())):
        if learned and (refitted := refit(experiment, setup, learned, damage, progress)):
            operations[name] = Operation(damage, refitted)

    def store(outcomes: list[Outcome], results: Results) -> None:
        def verdict(control: str, against: str) -> Verdict | None:
            comparison = compare(outcomes, control, against, results.measures)
            return comparison.verdict if comparison else None

        share(LesionResults(**dict(results), findings=findings(verdict) if results.complete else []))

    paired = experiment.model_copy(update={"controls": (INTACT, *operations)})
    run_in_memory(paired, {training: learned}, threads, progress, operations, store)


def refit(
    experiment: Experiment, setup: Setup, learned: Learned, damage: Intervention, progress: Progress
) -> Learned | None:
    spec = experiment.spec(experiment.lines[0])
    refitting = Progress(lambda part: progress.report("refitting", part.fraction))
    if not spec.practises:
        return spec.refit(spec.completed(setup), learned, damage, refitting) if spec.refit else None
    practice = Practice(experiment.declared, spec, setup, learned)
    practice.line.intervene(damage)
    practice.train(len(practice.games) + round(_PRACTICE_SHARE * practice.line.default_games), refitting)
    return practice.checkpoint()


def findings(verdict: Callable[[str, str], Verdict | None]) -> list[Sentence]:
    """From the verdict on each row against another, which is None if either was not played."""
    cost = verdict(OPERATED, INTACT)
    if cost != "worse":
        return [sentence(SENTENCES, {"better": "helps", "capped": "capped"}.get(cost or "", "no_cost"))]
    keys = ["whole_layers"]
    if against_random := verdict(OPERATED, RANDOM):
        alike = against_random == "better" or verdict(RANDOM, INTACT) == "worse"
        keys = ["specific" if against_random == "worse" else "unspecific" if alike else "unsure"]
    if left := verdict(REFIT, INTACT_REFIT):
        recovers = verdict(REFIT, OPERATED) == "better"
        keys.append(
            ("partly" if recovers else "lasting") if left == "worse" else "undone" if recovers else "refit_unsure"
        )
    return [sentence(SENTENCES, key) for key in keys]
