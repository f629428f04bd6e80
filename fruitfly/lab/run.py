"""Runs an experiment into a folder: results are written as they come, and a second call resumes."""

import csv
import io
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from fruitfly.brain.model import Intervention
from fruitfly.connectome.store import load_brain
from fruitfly.errors import FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.experiment import Experiment, Pupil, Task
from fruitfly.lab.statistics import Episode, summarise
from fruitfly.lab.workers import Local, Workers, workers_for
from fruitfly.lines.catalogue import Learned
from fruitfly.lines.practice import LEARNERS, Checkpoint
from fruitfly.lines.training import Trained
from fruitfly.progress import Progress
from fruitfly.storage import exclusive, read_json, to_json, write_bytes, write_json

FORMAT = 1
MANIFEST, RESULTS, EPISODES = "run_manifest.json", "results.json", "episodes.csv"
_COLUMNS = {
    "line": str,
    "control": str,
    "seed": int,
    "pieces": int,
    "lines": int,
    "score": int,
    "topped_out": int,
    "seconds": float,
    "censored": int,
    "training_seed": int,
    "graph": str,
}
_WRITE_SHARE = 50  # summaries are redone this many times at most


def read_manifest(path: Path) -> tuple[Experiment, dict[Pupil, Learned]]:
    """An earlier run's settings, and the readouts stored beside them."""
    try:
        experiment = TypeAdapter(Experiment).validate_python(read_json(path, FORMAT)["settings"]).checked()
    except (KeyError, ValidationError) as error:
        raise FruitFlyError(f"{path} is not a run manifest ({error!r}).") from error
    paths = {task.pupil: _readout_path(path.parent, task.pupil) for task in experiment.tasks()}
    stored = {pupil: path for pupil, path in paths.items() if path.exists()}
    return experiment, {
        pupil: (Checkpoint if pupil.line in LEARNERS else Trained).load(p) for pupil, p in stored.items()
    }


def _readout_path(out: Path, pupil: Pupil) -> Path:
    return out / "readouts" / f"{pupil.line}-{pupil.wiring}-{pupil.training_seed}.npz"


def run(
    experiment: Experiment,
    out: Path,
    threads: int,
    progress: Progress,
    scheduler: str | None = None,
    given: Mapping[Pupil, Learned] | None = None,
) -> dict[str, Any]:
    """`given` holds readouts to use in place of training. Returns what `results.json` holds."""
    experiment, learned = experiment.checked(), dict(given or {})
    brain = load_brain(experiment.brain, progress).summary
    with exclusive(out / MANIFEST, progress), workers_for(experiment, threads, scheduler, progress) as workers:
        episodes = _resume(experiment, out, learned)
        manifest = {"format": FORMAT, **provenance.environment(), "brain": brain, "settings": asdict(experiment)}
        manifest |= {
            "seeds": sorted({task.seed for task in experiment.tasks()}),
            "approximations": provenance.ENGINEERED,
        }
        write_json(out / MANIFEST, manifest)
        _learn_missing(experiment, workers, learned, out)
        readouts = {_readout_path(out, pupil).stem: known.report for pupil, known in learned.items() if known}
        write_json(out / MANIFEST, manifest | {"readouts": readouts})
        return _play(experiment, brain, workers, learned, episodes, out, progress)


def run_in_memory(
    experiment: Experiment, learned: Learned, operated: Intervention | None, threads: int, progress: Progress
) -> dict[str, Any]:
    """For one line that is ready to play. The control "operated" applies the intervention of that name."""
    workers, brain = Local(experiment, threads, progress, operated), load_brain(experiment.brain, progress).summary
    tasks = experiment.tasks()
    return _play(experiment, brain, workers, {task.pupil: learned for task in tasks}, [], None, progress)


def _resume(experiment: Experiment, out: Path, learned: dict[Pupil, Learned]) -> list[Episode]:
    if not (out / MANIFEST).exists():
        if taken := [name for name in (EPISODES, RESULTS) if (out / name).exists()]:
            raise FruitFlyError(f"{out} holds {taken[0]} but no manifest. Choose another folder.")
        return []
    earlier, stored = read_manifest(out / MANIFEST)
    changed = [key for key, value in asdict(experiment).items() if to_json(value) != to_json(asdict(earlier)[key])]
    both = [(known, given) for pupil, known in stored.items() if known and (given := learned.get(pupil))]
    changed += ["readout" for known, given in both if known.report["fingerprint"] != given.report["fingerprint"]]
    if changed:
        raise FruitFlyError(f"{out} holds a run with other settings ({', '.join(changed)}). Choose another folder.")
    learned |= stored
    if not (out / EPISODES).exists():
        return []
    try:
        with (out / EPISODES).open(encoding="utf-8-sig", newline="") as file:
            return [{key: kind(row[key]) for key, kind in _COLUMNS.items()} for row in csv.DictReader(file)]
    except (KeyError, TypeError, ValueError) as error:
        raise FruitFlyError(
            f"{out / EPISODES} has been changed ({error!r}), so the run cannot resume from it."
        ) from error


def _learn_missing(experiment: Experiment, workers: Workers, learned: dict[Pupil, Learned], out: Path) -> None:
    def keep(pupil: Pupil, known: Learned) -> None:
        learned[pupil] = known
        if known and not _readout_path(out, pupil).exists():
            known.save(_readout_path(out, pupil))

    for pupil, known in list(learned.items()):
        keep(pupil, known)
    missing = dict.fromkeys(task.pupil for task in experiment.tasks() if task.pupil not in learned)
    for pupil, known in workers.learn(list(missing)):
        keep(pupil, known)


def _play(
    experiment: Experiment,
    brain: dict[str, Any],
    workers: Workers,
    learned: Mapping[Pupil, Learned],
    earlier: list[Episode],
    out: Path | None,
    progress: Progress,
) -> dict[str, Any]:
    tasks = experiment.tasks()
    done = {Task(*(episode[key] for key in Task._fields)): episode for episode in earlier}

    def publish() -> dict[str, Any]:
        episodes = [done[task] for task in tasks if task in done]
        results = {"format": FORMAT, "brain": brain, "settings": asdict(experiment)}
        results |= {"complete": len(episodes) == len(tasks), "summary": summarise(episodes)}
        if out:
            write_bytes(out / EPISODES, _as_csv(episodes))
            write_json(out / RESULTS, results)
        progress.share(**results)
        return results

    progress.report("playing", len(done) / len(tasks))
    try:
        for episode in workers.play([task for task in tasks if task not in done], learned):
            done[Task(*(episode[key] for key in Task._fields))] = episode
            if episode["seconds"] > 1 or len(done) % -(-len(tasks) // _WRITE_SHARE) == 0:
                publish()
            progress.report("playing", len(done) / len(tasks))
    finally:
        results = publish()
    return results


def _as_csv(episodes: list[Episode]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(_COLUMNS), lineterminator="\n")
    writer.writeheader()
    writer.writerows(episodes)
    return text.getvalue().encode()
