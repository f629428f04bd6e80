import json

from fruitfly.lab.diagnosis.experiment import diagnose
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
    assert found.verdict[-1].key == "glance_arrives"
    assert any(shared.glance.ranking and not shared.pure.rates for shared in parts)
    used = Progress()  # as in `reproduce`, where one experiment follows another
    run(plan(Request(brain="small", episodes=2, max_steps=20), used), tmp_path / "a&b", 2, used)
    alone = diagnose(Setup(small), tmp_path / "e", used, short)
    assert not {"summary", "settings"} & json.loads((tmp_path / "e" / "information_flow.json").read_text()).keys()
    assert (alone.pure, alone.glance) == (found.pure, found.glance)

    page = render_report(find_results(tmp_path))
    assert found.verdict[1].values["eye"] in page and "Games: a&amp;b" in page and "not known to be measured" in page
    assert "<svg" in page and "http" not in page and "<script" not in page
