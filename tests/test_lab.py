import csv
import json
from dataclasses import replace

import numpy as np
import pytest

from fruitfly.connectome.store import load_rewired
from fruitfly.errors import Cancelled, FruitFlyError
from fruitfly.lab import provenance
from fruitfly.lab.decoding import decode
from fruitfly.lab.diagnosis import Plan, diagnose
from fruitfly.lab.experiment import Experiment, Pupil
from fruitfly.lab.report import render_report
from fruitfly.lab.run import read_manifest, run
from fruitfly.lab.statistics import bootstrap, summarise
from fruitfly.lines import catalogue, training
from fruitfly.lines.senses import Recipe
from fruitfly.progress import Progress
from tests.test_lines import played


def episodes(folder):
    with (folder / "episodes.csv").open() as file:
        return [{key: value for key, value in row.items() if key != "seconds"} for row in csv.DictReader(file)]


@pytest.fixture
def experiment(small, own_data):
    return Experiment("small", small.fingerprint, ("glance", "random"), ("intact", "blind"), episodes=3, max_pieces=50)


def test_every_control(experiment, small, tmp_path, monkeypatch):
    monkeypatch.setitem(training.POOR_REGRET, "input", 100)
    results = run(replace(experiment, controls=("all",), recipe=Recipe(moves=800)), tmp_path, 2, Progress())
    summary = {entry["control"]: entry for entry in results["summary"] if entry["line"] == "glance"}
    assert list(summary) == list(catalogue.CONTROLS)
    assert all(
        summary[name]["against_intact"]["verdict"] == "worse" for name in ("blind", "silenced", "shuffled-readout")
    )

    def outcomes(line, control):
        rows = (row for row in episodes(tmp_path) if (row["line"], row["control"]) == (line, control))
        return [(int(row["pieces"]), int(row["lines"]), int(row["score"]), row["graph"]) for row in rows]

    assert [row[:3] for row in outcomes("glance", "silenced")] == [row[:3] for row in outcomes("random", "intact")]

    # The rewired rows must come from the rewired graph, and could not have come from the real one.
    rewired, readout = load_rewired(small, 0, Progress()), read_manifest(tmp_path / "run_manifest.json")[1]
    for graph in (rewired, small):
        line = catalogue.build(graph, "glance", readout[Pupil("glance", "rewired", 0)], 1)
        games = [played(line, seed, 50) for seed in range(3)]
        replayed = [(game.pieces, game.lines, game.score, rewired.fingerprint) for game in games]
        assert (replayed == outcomes("glance", "rewired")) == (graph is rewired)

    manifest = json.loads((tmp_path / "run_manifest.json").read_text())
    assert manifest["approximations"] == provenance.ENGINEERED
    assert (manifest["brain"]["measured"], manifest["seeds"], len(manifest["readouts"])) == (False, [0, 1, 2], 3)


def test_an_interrupted_run_resumes_and_its_manifest_repeats_it(experiment, tmp_path):
    def cancel_half_way(progress):
        if progress.stage == "playing" and progress.fraction > 0.4:
            progress.cancel()

    with pytest.raises(Cancelled):
        run(experiment, tmp_path / "a", 1, Progress(cancel_half_way))
    early = (tmp_path / "a" / "episodes.csv").read_text().splitlines()
    assert 4 < len(early) < 10
    assert run(experiment, tmp_path / "a", 1, Progress())["complete"]
    assert set(early) < set((tmp_path / "a" / "episodes.csv").read_text().splitlines())

    again, readouts = read_manifest(tmp_path / "a" / "run_manifest.json")
    run(again, tmp_path / "b", 4, Progress(), given=readouts)
    assert episodes(tmp_path / "a") == episodes(tmp_path / "b")
    with pytest.raises(FruitFlyError, match=r"other settings \(seed\)"):
        run(replace(experiment, seed=1), tmp_path / "a", 1, Progress())
    assert len(episodes(tmp_path / "a")) == 9


def test_a_cluster_gives_the_same_results_even_if_it_loses_a_worker(experiment, tmp_path):
    distributed = pytest.importorskip("distributed")
    experiment = replace(experiment, episodes=6)
    run(experiment, tmp_path / "local", 2, Progress())
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings, silence_logs=50) as cluster:
        alive = list(cluster.workers.values())

        def kill_one(progress):
            if progress.stage == "playing" and progress.fraction > 0 and len(alive) == 2:
                alive.pop().process.process._process.kill()

        run(experiment, tmp_path / "cluster", 1, Progress(kill_one), cluster.scheduler_address)
    assert len(alive) == 1
    assert episodes(tmp_path / "local") == episodes(tmp_path / "cluster")


def test_bootstrap_intervals_cover_the_mean_and_widen_with_retraining():
    rng = np.random.default_rng(0)
    intervals = [bootstrap(rng.normal(size=(1, 40))) for _ in range(100)]
    assert 88 <= sum(interval["low"] < 0 < interval["high"] for interval in intervals) <= 99
    assert bootstrap(rng.normal(size=(3, 40)) + [[-5], [0], [5]])["high"] > 3


def test_two_sides_at_the_cap_cannot_be_told_apart():
    same = {"line": "glance", "training_seed": 0, "pieces": 400, "score": 200, "topped_out": 0, "censored": 1}
    rows = [
        same | {"control": c, "seed": s, "lines": n} for c, n in (("intact", 158), ("pixels", 156)) for s in range(4)
    ]
    comparison = summarise(rows)[1]["against_intact"]
    assert (comparison["verdict"], comparison["lines"]["mean"]) == ("capped", -2)
    assert "uniform pieces" in comparison["says"]


def test_the_decoder_finds_signal_and_nothing_in_noise():
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=(200, 3))
    features = 50 + hidden @ rng.normal(size=(3, 900)) + rng.normal(size=(200, 900))
    scores = decode(features, {"signal": hidden + 100, "noise": rng.normal(100, 1, (200, 3))})
    assert scores["signal"] > 0.98 and abs(scores["noise"]) < 0.02


def test_diagnosis_and_report(small, own_data, experiment, tmp_path):
    plan, parts = Plan(boards=60, ticks_a_board=24, moves=200, ceiling_samples=(60, 200)), []
    found = diagnose(small, tmp_path / "d", Recipe(), 2, Progress(lambda p: parts.append(set(p.partial))), plan)
    eye = found["pure"]["rates"]["photoreceptors"]
    assert eye["seeing"]["low"] > eye["blind"]["high"]
    assert found["pure"]["decoding"]["photoreceptors"]["heights"] > 0.5
    assert all(scores["null"] < 0.1 for scores in found["pure"]["decoding"].values())
    assert found["ceiling"]["200"]["cells"] > found["ceiling"]["60"]["cells"]
    wave = found["glance"]["ranking"]
    assert wave["photoreceptors"][0] > 0.5 and wave["descending_input"][0] == 0 < max(wave["descending_input"]) - 0.5
    assert found["verdict"][-1]["key"] == "glance_arrives"
    assert any("glance" in shared and "pure" not in shared for shared in parts)
    alone = diagnose(small, tmp_path / "e", Recipe(), 1, Progress(), plan)
    assert (alone["pure"], alone["glance"]) == (found["pure"], found["glance"])

    run(experiment, tmp_path / "a&b", 2, Progress())
    page = render_report(tmp_path)
    assert (
        found["verdict"][1]["values"]["eye"] in page and "Games: a&amp;b" in page and "not known to be measured" in page
    )
    assert "<svg" in page and "http" not in page and "<script" not in page
