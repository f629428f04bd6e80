"""What earlier releases stored must open, and replay exactly."""

import json
import os
import re
import shutil
from datetime import datetime

import numpy as np
import pytest

from fruitfly.cli.main import main
from fruitfly.connectome import store
from fruitfly.connectome.selection import select
from fruitfly.lab.practice import Practice
from fruitfly.lab.report import find_results, render_report
from fruitfly.lines.learned import Learned
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from tests.helpers import ROOT, TETRIS, episodes


@pytest.fixture
def stored(own_data, tmp_path):
    return shutil.copytree(ROOT / "tests" / "stored", tmp_path / "stored")


def replayed(folder, out):
    assert main(["run", "--manifest", str(folder / "run_manifest.json"), "--out", str(out)]) == 0
    return [{key: row[key] for key in episodes(folder)[0]} for row in episodes(out)]


@pytest.mark.parametrize("run", ["format-1/run", "format-1/learners", "format-2/dodge", "format-2/pilot"])
def test_a_run_replays_exactly(run, stored, tmp_path):
    assert replayed(stored / run, tmp_path / "again") == episodes(stored / run)


def test_an_interrupted_format_1_run_resumes_under_the_same_command(stored):
    folder = stored / "format-1" / "learners"
    whole, table = episodes(folder), folder / "episodes.csv"
    early = table.read_text().splitlines()[:4]
    table.write_text("\n".join(early) + "\n")
    arguments = "run --brain tiny --line dqn,plastic,pure --control intact,shuffled-readout --episodes 2 --games 2"
    assert main([*arguments.split(), "--max-pieces", "20", "--pieces", "uniform", "--out", str(folder)]) == 0
    assert [{key: row[key] for key in whole[0]} for row in episodes(folder)] == whole
    assert [row.removesuffix(",") for row in table.read_text().splitlines()[1:4]] == early[1:]


@pytest.mark.parametrize("line", ["dqn", "plastic"])
def test_a_format_1_checkpoint_goes_on_as_it_would_have(line, tiny, stored, own_data):
    runs = stored / "format-1" / "runs"
    shutil.copytree(runs, own_data / "runs")
    practice = Practice.load(TETRIS, TETRIS.line(line), Setup(tiny), line)
    np.testing.assert_equal(practice.checkpoint().arrays, Learned.load(runs / f"{line}.npz").arrays)
    practice.train(4, Progress())
    released = json.loads((stored / "format-1" / "games.json").read_text())[line]
    assert practice.games == [pytest.approx(game, rel=1e-3) for game in released]


def test_stored_brains_open(tiny, stored, own_data):
    for path in stored.glob("*/*.graph"):
        shutil.copy(path, own_data / "brains")
    old, cut = store.load_brain("old"), store.load_brain("cut")
    assert old.fingerprint == tiny.fingerprint and old.cells.type[old.size - 1] == "DNa02"
    assert (old.matrix() != tiny.matrix()).nnz == 0
    assert (
        cut.measured
        and cut.fingerprint == store.cut_circuit(store.load_brain("circuit80"), 20, "x", Progress()).fingerprint
    )


def test_a_format_3_brain_opens_with_its_added_photoreceptors_and_names(stored, own_data):
    shutil.copy(stored / "format-3" / "filled.graph", own_data / "brains")
    graph = store.load_brain("filled")
    assert graph.summary.added_receptors == 162 and graph.cells.column.shape == (graph.size, 2)
    assert [len(select(graph, name)) for name in ("bitter", "MDN", "giant_fiber")] == [2, 2, 2]


def test_the_report_shows_every_format(stored):
    assert main(["report", str(stored)]) == 0
    page = (stored / "index.html").read_text("utf-8")
    assert all(
        text in page
        for text in (
            "Diagnosis: format-1",
            "Benchmark: format-1",
            "95% bootstrap",
            "Games: format-2",
            "Screen: format-1",
            "Activation: format-1",
        )
    )
    assert "-2.0 [-2.0, -2.0]" in page and "Left out" not in page


def test_an_activation_repeats_and_a_screen_resumes(stored):
    activation, screen = stored / "format-1" / "activation", stored / "format-1" / "screen"
    rates, games = (activation / "rates.csv").read_text(), episodes(screen)
    assert (
        main(
            [*["activate", "pursuit", "--trials", "2", "--seconds", "0.1", "--rewired", "2", "--out"], str(activation)]
        )
        == 0
    )
    assert (
        main(
            [
                *["screen", "LC9", "LC16", "--task", "forage", "--episodes", "2", "--max-steps", "300", "--out"],
                str(screen),
            ]
        )
        == 0
    )
    assert (activation / "rates.csv").read_text() == rates
    assert all(game in episodes(screen) for game in games) and len(episodes(screen)) == len(games) + 4


def test_a_report_is_dated_and_has_the_newest_first(tmp_path):
    stored = next((ROOT / "tests" / "stored").rglob("results.json"))
    for name, year in (("a", 2025), ("b", 2027), ("c", 2026)):
        (tmp_path / name).mkdir()
        os.utime(shutil.copy(stored, tmp_path / name), 2 * (datetime(year, 3, 4, 5, 6).timestamp(),))
    headings = re.findall(r"Games: (\w) <time[^>]*>([^<]*)", render_report(find_results(tmp_path)))
    assert headings == [("b", "2027-03-04 05:06"), ("c", "2026-03-04 05:06"), ("a", "2025-03-04 05:06")]
