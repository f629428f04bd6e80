import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.cli.flags import joined
from fruitfly.cli.main import main
from fruitfly.errors import Cancelled, FruitFlyError
from fruitfly.lab.intervals import holm
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.screen.experiment import groups_of, screen
from fruitfly.lab.screen.records import read_screen
from fruitfly.progress import Progress
from tests.helpers import episodes


@given(st.lists(st.floats(0, 1), min_size=1, max_size=12))
def test_holm_rejects_just_what_stepping_down_does(p_values):
    rejected = set()
    for done, test in enumerate(np.argsort(p_values)):
        if p_values[test] * (len(p_values) - done) >= 0.05:
            break
        rejected.add(test)
    assert set(np.flatnonzero(holm(np.array(p_values)) < 0.05)) == rejected


def test_each_part_is_a_group_and_a_pattern_is_one_for_each_type(small):
    groups = groups_of(small, "l1 mi1; T4* left, Medulla, L1\nlamina & C?")
    assert list(groups) == ["L1", "Mi1", "T4a L", "T4b L", "T4c L", "T4d L", "medulla", "C2", "C3"]
    assert len(groups["L1"]) == small.cells.type.among("L1").sum() > len(groups["T4a L"])
    with pytest.raises(FruitFlyError, match="names no cell"):
        groups_of(small, "L1, lamina & Mi1")
    assert list(groups_of(small, joined(["C? L & lamina", "C2", "R"]))) == ["C2 L", "C3 L", "C2 R"]


def test_a_screen_finds_the_pathway_that_the_reflex_needs(tmp_path, capsys):
    arguments = "screen LC9 LC21 DNp09 --task forage --episodes 8 --max-steps 900 --out"
    assert main([*arguments.split(), str(tmp_path)]) == 0
    found = read_screen(tmp_path / "screen.json")
    verdicts = {group.name: group.against_intact.verdict for group in found.groups}
    assert verdicts == {"LC9": "worse", "DNp09": "worse", "LC21": "unclear"} and found.groups[-1].name == "LC21"
    worst = found.groups[0]
    assert worst.against_intact.p_corrected >= 1.9 * worst.against_intact.p and worst.refit is None
    assert [each.key for each in worst.findings] == ["specific"]
    assert sum(row["control"] == "intact" for row in episodes(tmp_path)) == 8 and len(episodes(tmp_path)) == 7 * 8
    with (tmp_path / "screen.csv").open() as file:
        assert [row["group"] for row in csv.DictReader(file)] == list(verdicts)
    assert "Holm" in capsys.readouterr().out and "◆ random cells" in (tmp_path / "index.html").read_text("utf-8")


def test_it_refits_resumes_and_gives_the_same_on_a_cluster(own_data, tmp_path):
    distributed = pytest.importorskip("distributed")
    request = Request(brain="small", episodes=4, max_steps=25, options={"examples": 200, "rows": 8})
    experiment, cells = plan(request, Progress()), "L1, lamina"
    stopping = Progress(lambda progress: progress.stage == "playing" and progress.fraction > 0.3 and progress.cancel())
    with pytest.raises(Cancelled):
        screen(experiment, cells, tmp_path / "near", 1, stopping)
    early = (tmp_path / "near" / "episodes.csv").read_text().splitlines()
    assert not read_screen(tmp_path / "near" / "screen.json").complete and 8 < len(early) < 28
    near = screen(experiment, cells, tmp_path / "near", 2, Progress())
    assert set(early) < set((tmp_path / "near" / "episodes.csv").read_text().splitlines())

    settings = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings, silence_logs=50) as cluster:
        far = screen(experiment, cells, tmp_path / "far", 1, Progress(), cluster.scheduler_address)
    assert far == near and near.complete and episodes(tmp_path / "far") == episodes(tmp_path / "near")
    by_name = {group.name: group for group in near.groups}
    assert by_name["lamina"].random is None and by_name["L1"].random and by_name["L1"].after_refit

    with pytest.raises(FruitFlyError, match=r"other settings \(cells\)"):
        screen(experiment, "L1", tmp_path / "near", 2, Progress())


def test_a_line_with_no_brain_and_a_folder_of_other_games_are_refused(tmp_path, capsys):
    assert main(["screen", "LC9", "--task", "forage", "--line", "rule", "--out", str(tmp_path)]) == 1
    assert "runs a brain" in capsys.readouterr().err
    (tmp_path / "episodes.csv").write_text("mine")
    assert main(["screen", "LC9", "--task", "forage", "--out", str(tmp_path)]) == 1
    assert (tmp_path / "episodes.csv").read_text() == "mine"
