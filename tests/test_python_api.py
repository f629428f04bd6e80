import re

import numpy as np
import pytest

import fruitfly
from fruitfly import FruitFlyError
from fruitfly.connectome.subcircuit import synapse_growth
from tests.helpers import ROOT, code_blocks


@pytest.fixture(scope="module")
def brain(small):
    return fruitfly.load_brain("small")


@pytest.fixture(scope="module")
def measured():
    return fruitfly.load_brain("circuit80")


def test_the_tutorials_run_and_are_short(brain, tmp_path, monkeypatch, capsys):
    load = fruitfly.load_brain
    monkeypatch.setattr(fruitfly, "load_brain", lambda name="small": load(name), raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    for program in code_blocks("tutorials.md", "python"):
        assert len([line for line in program.splitlines() if line]) <= 20 and "fruitfly._" not in program
        exec(program, {})
    balanced, reward = re.search(r"up for (\d+).*Reward: (-?\d+)", capsys.readouterr().out, re.S).groups()
    assert (tmp_path / "looming.png").stat().st_size > 10_000 and int(balanced) > 200 and int(reward) > 0


def test_the_reference_has_every_name_and_its_example_runs(capsys):
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    kinds = (fruitfly.Brain, fruitfly.Simulation, fruitfly.Recording, fruitfly.Responses)
    members = [name for kind in kinds for name in (*vars(kind), *vars(kind).get("__annotations__", ()))]
    assert [
        name for name in (*fruitfly.__all__, *members) if name[0] != "_" and not re.search(rf"[`.]{name}\b", page)
    ] == []
    exec(code_blocks("python.md", "python")[0], {})
    assert "DNp01" in capsys.readouterr().out


def test_cells_are_chosen_by_text_ids_or_a_table(measured):
    looming = measured.cells("lc4, LPLC2")
    ids = looming["body"].to_pylist()
    for chosen in (looming, looming.to_pandas(), looming["body"], ids, np.array(ids), set(ids), ["LC4", "lplc2"]):
        assert measured.cells(chosen) == looming
    assert len(measured.cells(ids[0])) == 1 and not len(measured.edges("DNp01 R"))
    assert sum(map(abs, measured.edges()["synapses"].to_pylist())) == 26_029
    for wrong in ([*ids, 7], np.ones(80, bool), [], [10010.0]):
        with pytest.raises(FruitFlyError):
            measured.cells(wrong)


def test_a_simulation_under_shius_model_is_an_activations_first_trial(measured):
    simulation = measured.simulate("Shiu", seed=4)
    simulation.stimulate("LC4", hz=100)
    simulation.silence("DNp04")
    run = simulation.run(0.3, probe="DNp01")
    trial = measured.activate("LC4", hz=100, seconds=0.3, trials=1, silence="DNp04", seed=4)
    assert run.spikes == trial.spikes.select(["t", "body"]) and run.rates("DNp04")["spikes"].to_pylist() == [0]
    voltage = run.probes["voltage"].to_numpy()
    assert len(voltage) == 3_000 and voltage[0] == -52 and -45.1 < voltage.max() <= -45
    simulation.release()
    assert simulation.run(0.1).spikes["t"].to_numpy().min(initial=1) >= 0.3 and not len(simulation.run(0.1).spikes)


@pytest.mark.parametrize("dynamics", ["fly64", "glance"])
def test_a_rate_can_be_imposed_in_either_direction(dynamics, brain):
    simulation = brain.simulate(dynamics)
    for cells, hz in (("Mi1", 30), ("L1", 0), ("Tm3", 50)):
        simulation.stimulate(cells, hz=hz)
    simulation.stimulate("T4a", current=5)
    simulation.silence("Tm3 L")
    run = simulation.run(1)
    means = [run.rates(cells)["rate_hz"].to_numpy().mean() for cells in ("Mi1", "L1", "Tm3 L", "Tm3 R")]
    assert means == pytest.approx([30, 0, 0, 50], abs=1) and run.rates("T4a")["rate_hz"].to_numpy().mean() > 25


@pytest.mark.parametrize("dynamics", ["glance", "glance-spikes"])
def test_a_glance_is_a_run_from_the_start(dynamics, brain):
    simulation, pictures = brain.simulate(dynamics), np.random.default_rng(0).random((3, 5, 9))
    simulation.silence("Mi1")
    answers = simulation.glance(pictures)
    simulation.show(pictures[2])
    probes = simulation.run(0.14, probe="descending").probes
    by_run = probes["input"].to_numpy() if dynamics == "glance" else probes["voltage"].to_numpy() == 1
    assert np.array_equal(answers[2].ravel(), by_run) and not np.array_equal(answers[0], answers[2])


def test_each_eye_sees_its_own_picture_of_any_size_the_right_way_up(brain):
    simulation, sky = brain.simulate("rate"), np.zeros((480, 640, 3), np.uint8)
    sky[:240] = 255
    simulation.show(left=sky, right=[[0.0]])
    level = simulation.run(0.02, probe="photoreceptors").probes["level"].to_numpy()
    height, left = brain.graph.eye_xy[:, 1], np.array(brain.cells("photoreceptors")["side"]) == "L"
    assert level[left & (height > 25)].mean() > 0.4 > 0.1 > abs(level[left & (height < 14)]).mean()
    assert abs(level[~left]).mean() < 0.1 and simulation.run(0.02, probe="L1 L").probes["level"].to_numpy().min() < -0.2


@pytest.mark.parametrize("dynamics", ["rate", "fly64"])
def test_a_subcircuit_that_keeps_its_normalisation_is_its_parent_with_the_rest_silenced(dynamics, measured, own_data):
    def giant_fibre(brain, *silenced):
        simulation = brain.simulate(dynamics, **{"noise_hz": 0} if dynamics == "fly64" else {})
        simulation.stimulate("LC4", current=0.7)
        for cells in silenced:
            simulation.silence(cells)
        return simulation.run(0.4, probe="DNp01").probes.column(2).to_numpy()

    kept = measured.subcircuit("LC4, output", keep_normalisation=True).save("part")
    grown = measured.subcircuit("LC4, output", keep_normalisation=False)
    rest = set(measured.cells()["body"].to_pylist()) - set(kept.cells()["body"].to_pylist())
    np.testing.assert_allclose(giant_fibre(fruitfly.load_brain("part")), giant_fibre(measured, rest), atol=1e-6)
    assert not np.allclose(giant_fibre(grown), giant_fibre(kept), atol=0.01) and "extract of the measured" in repr(kept)
    assert synapse_growth(kept.graph, measured.graph) == 1 < synapse_growth(grown.graph, measured.graph)
    assert len(kept.rewired(1)) == len(kept) == 20


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda brain: brain.simulate(), "Try the dynamics 'shiu'"),
        (lambda brain: brain.simulate("hodgkin"), "Choose from: glance"),
        (lambda brain: brain.simulate("shiu", gain=2), "Choose from: synapse_mv"),
        (lambda brain: brain.simulate("shiu").stimulate("LC4", current=1), "takes no current"),
        (lambda brain: brain.simulate("rate").stimulate("LC4", hz=1), "do not spike"),
        (lambda brain: brain.simulate("fly64").stimulate("LC4", hz=150), "from 0 to 50 Hz"),
        (lambda brain: brain.simulate("shiu").stimulate("LC4", hz=[1, 2]), "each of the 4 cells"),
        (lambda brain: brain.simulate("shiu").show([[1.0]]), "no photoreceptors"),
        (lambda brain: brain.simulate("shiu").run(100, probe="*"), "Probe fewer cells"),
        (lambda brain: brain.simulate("shiu").run(float("nan")), "A run lasts"),
        (lambda brain: brain.activate("LC4", trials=0), "trials"),
        (lambda brain: brain.activate("LC4", silence="DNp01 R"), "names no cell"),
        (lambda brain: brain.cells(brain.edges()), "the column 'body'"),
        (lambda brain: brain.rewired(-1), "A seed is"),
    ],
)
def test_misuse_is_explained(misuse, cause, measured):
    with pytest.raises(FruitFlyError, match=cause):
        misuse(measured)
