import json
from dataclasses import replace

import pytest

from fruitfly.connectome import store
from fruitfly.connectome.store import load_rewired
from fruitfly.errors import Cancelled, FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.controls import CONTROLS
from fruitfly.lab.experiment import Training
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.report import find_results, render_report
from fruitfly.lab.results import read_manifest
from fruitfly.lab.run import run, stored_readouts
from fruitfly.progress import Progress
from fruitfly.tasks.tetris import training
from tests.helpers import (
    TETRIS,
    Player,
    episodes,
)

GLANCING = Request("tetris", ("glance", "random"), ("intact", "blind"), "small", episodes=3, max_steps=50)
DODGING = Request(
    "dodge", ("cem", "idle"), ("intact", "rewired"), episodes=6, max_steps=900, options={"generations": 3}
)


@pytest.fixture(autouse=True)
def in_own_folder(own_data):
    pass


def planned(request=GLANCING, **changes):
    return plan(replace(request, **changes), Progress())


def test_every_control(small, tmp_path, monkeypatch):
    monkeypatch.setitem(training.POOR_REGRET, "input", 100)
    experiment = planned(controls=("all",), episodes=5, options={"examples": 800})
    results = run(experiment, tmp_path, 2, Progress())
    summary = {entry.control: entry for entry in results.summary if entry.line == "glance"}
    assert list(summary) == ["intact", *TETRIS.line("glance").controls]
    assert all(summary[name].against_intact.verdict == "worse" for name in ("blind", "silenced", "shuffled-readout"))

    def outcomes(line, control):
        rows = (row for row in episodes(tmp_path) if (row["line"], row["control"]) == (line, control))
        return [(int(row["pieces"]), int(row["lines"]), int(row["score"]), row["graph"]) for row in rows]

    assert [row[:3] for row in outcomes("glance", "silenced")] == [row[:3] for row in outcomes("random", "intact")]

    # The rewired rows must come from the rewired graph, and could not have come from the real one.
    rewired, readouts = load_rewired(small, 0, Progress()), stored_readouts(experiment, tmp_path)
    for graph in (rewired, small):
        player = Player(TETRIS, "glance", graph, readouts[Training("glance", "rewired", 0)])
        games = [player.played(seed, 50) for seed in range(5)]
        replayed = [(game.pieces, game.lines, game.score, rewired.fingerprint) for game in games]
        assert (replayed == outcomes("glance", "rewired")) == (graph is rewired)

    features = {
        name: len(readouts[Training("glance", name, 0)].arrays["weights"]) for name in ("intact", "random-features")
    }
    assert features["intact"] == features["random-features"] > 42
    assert summary["random-features"]["lines"].mean > 12 and outcomes("glance", "random-features")[0][3] == ""

    manifest = json.loads((tmp_path / "run_manifest.json").read_text())
    assert manifest["approximations"] == provenance.ENGINEERED | TETRIS.engineered
    assert (manifest["brain"]["measured"], manifest["seeds"]) == (False, [0, 1, 2, 3, 4])
    assert len(manifest["readouts"]) == 1 + sum(CONTROLS[control].retrains for control in summary)


def test_every_control_on_a_circuit(circuit80, tmp_path):
    experiment = planned(DODGING, controls=("all",), training_seeds=2, options={"generations": 20})
    results = run(experiment, tmp_path, 2, Progress())
    frames = {(entry.line, entry.control): entry["frames"].mean for entry in results.summary}
    assert frames["cem", "silenced"] == frames["idle", "intact"] < frames["cem", "intact"]
    assert (
        frames["cem", "shuffled-readout"] < frames["cem", "intact"]
        and frames["cem", "pixels"] > frames["idle", "intact"]
    )
    graphs = {
        control: {row["graph"] for row in episodes(tmp_path) if row["control"] == control} for control in CONTROLS
    }
    assert graphs["blind"] == {circuit80.fingerprint} and graphs["pixels"] == {""}
    assert len(graphs["rewired"] - {circuit80.fingerprint}) == 2
    assert stored_readouts(experiment, tmp_path)[Training("cem", "pixels", 0)].arrays["weights"].shape == (192,)
    assert stored_readouts(experiment, tmp_path)[Training("cem", "random-features", 0)].arrays["weights"].shape == (
        320,
    )
    assert frames["cem", "random-features"] > frames["idle", "intact"]
    assert "an extract of the measured MaleCNS" in (page := render_report(find_results(tmp_path))) and "Cobanov" in page


def test_each_line_takes_the_brain_that_suits_it(small, monkeypatch):
    monkeypatch.setattr(store, "measured_brains", lambda: {"small": "official"})
    experiment = planned(DODGING, lines=("all",))
    brains = {line: entrant.brain for line, entrant in experiment.entrants.items()}
    assert brains == {"cem": "circuit80", "glance": "small", "idle": "circuit80", "random": "circuit80"}
    assert plan(Request("dodge"), Progress()).max_steps == 7_200


def test_an_interrupted_run_resumes_and_its_manifest_repeats_it(tmp_path):
    def cancel_half_way(progress):
        if progress.stage == "playing" and progress.fraction > 0.4:
            progress.cancel()

    with pytest.raises(Cancelled):
        run(planned(), tmp_path / "a", 1, Progress(cancel_half_way))
    early = (tmp_path / "a" / "episodes.csv").read_text().splitlines()
    assert 4 < len(early) < 10
    assert run(planned(), tmp_path / "a", 1, Progress()).complete
    assert set(early) < set((tmp_path / "a" / "episodes.csv").read_text().splitlines())

    again = read_manifest(tmp_path / "a" / "run_manifest.json").settings
    run(again, tmp_path / "b", 4, Progress(), given=stored_readouts(again, tmp_path / "a"))
    assert episodes(tmp_path / "a") == episodes(tmp_path / "b")
    with pytest.raises(FruitFlyError, match=r"other settings \(seed, pieces\)"):
        run(planned(seed=1, options={"pieces": "uniform"}), tmp_path / "a", 1, Progress())
    assert len(episodes(tmp_path / "a")) == 9


def test_a_cluster_gives_the_same_results_even_if_it_loses_a_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings, silence_logs=50) as cluster:
        alive = list(cluster.workers.values())

        def kill_one(progress):
            if progress.stage == "playing" and progress.fraction > 0 and len(alive) == 2:
                alive.pop().process.process._process.kill()

        for experiment in (planned(DODGING), planned(episodes=6)):
            far, near = (tmp_path / f"{experiment.task}-{where}" for where in ("cluster", "local"))
            run(experiment, far, 1, Progress(kill_one), cluster.scheduler_address)
            run(experiment, near, 2, Progress())
            assert episodes(near) == episodes(far)
    assert len(alive) == 1
