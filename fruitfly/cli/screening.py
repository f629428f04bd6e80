"""The command that lesions many groups in turn."""

from pathlib import Path

from fruitfly.cli.console import print_table, watched
from fruitfly.cli.measuring import write_report
from fruitfly.lab.planning import Request, plan, with_saved_runs
from fruitfly.lab.provenance import describe_brain
from fruitfly.lab.screen import experiment as screening
from fruitfly.lab.screen.tables import method, text_rows


def screen(cells: str, request: Request, run: str | None, out: Path, threads: int, scheduler: str | None) -> None:
    request = screening.on_the_screening_game(request)
    experiment, given, said = with_saved_runs(watched(lambda progress: plan(request, progress)), request, run)
    for sentence in said:
        print(sentence)
    learned = next(iter(given.values()), None)
    found = watched(lambda progress: screening.screen(experiment, cells, out, threads, progress, scheduler, learned))
    print(describe_brain(found.brain), *found.brain.notes, sep="\n")
    heading, *rows = text_rows(found)
    print_table(heading, rows)
    print(method(found), *(caveat.text for caveat in found.caveats), sep="\n")
    write_report(out)
