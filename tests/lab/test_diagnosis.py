import json

import numpy as np

from fruitfly.connectome.subcircuit import subcircuit
from fruitfly.lab.diagnosis.experiment import diagnose
from fruitfly.lab.diagnosis.eye import survey_eyes
from fruitfly.lab.diagnosis.records import Plan
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.report import find_results, render_report
from fruitfly.lab.run import run
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress


def test_diagnosis_and_report(small, own_data, tmp_path):
    short, parts = Plan(boards=60, ticks_a_board=24, moves=200, ceiling_samples=(60, 200)), []
    found = diagnose(Setup(small, threads=2), tmp_path / "d", Progress(lambda p: parts.append(p.result)), short)
    eye = found.pure.rates["photoreceptors"]
    assert eye.seeing.low > eye.blind.high
    assert found.pure.decoding["photoreceptors"]["heights"] > 0.5
    assert all(scores["null"] < 0.1 for scores in found.pure.decoding.values())
    assert found.ceiling["200"]["cells"] > found.ceiling["60"]["cells"]
    wave = found.glance.ranking
    assert wave["photoreceptors"][0] > 0.5 and wave["descending_input"][0] == 0 < max(wave["descending_input"]) - 0.5
    assert [each.key for each in found.verdict[-2:]] == ["glance_arrives", "eyes"]
    assert any(shared.glance.ranking and not shared.pure.rates for shared in parts)
    used = Progress()  # as in `reproduce`, where one experiment follows another
    run(plan(Request(brain="small", episodes=2, max_steps=20), used), tmp_path / "a&b", 2, used)
    alone = diagnose(Setup(small), tmp_path / "e", used, short)
    assert not {"summary", "settings"} & json.loads((tmp_path / "e" / "information_flow.json").read_text()).keys()
    assert (alone.pure, alone.glance) == (found.pure, found.glance)

    page = render_report(find_results(tmp_path))
    assert found.verdict[1].values["eye"] in page and "Games: a&amp;b" in page and "not known to be measured" in page
    assert "row by row: " in page and "http" not in page and "<script" not in page


def test_the_survey_shows_a_hole_in_the_eyes_and_what_each_mapping_makes_of_it(small):
    x, y = small.eye_xy.T
    in_hole = np.flatnonzero((abs(x - 2) < 6) & (abs(y - 20) < 6))
    holed = subcircuit(small, np.setdiff1d(np.arange(small.size), in_hole), "holed", keep_normalisation=True)
    whole, found = survey_eyes(small), survey_eyes(holed)
    assert not any(count for x, y, count in found.left + found.right if abs(x - 2) < 5 and abs(y - 20) < 5)
    assert sum(count for *_, count in found.left + found.right) + found.unplaced == len(holed.eye_xy)
    for mapping, coverage in found.coverage.items():
        middle, before = (np.array(each.receptors)[9:11, 4:6].sum() for each in (coverage, whole.coverage[mapping]))
        assert middle < 0.7 * before and coverage.covered < whole.coverage[mapping].covered
    assert found.coverage["with_acceptance"].covered > found.coverage["bounding_box"].covered
