"""On FlyWire itself, if FRUITFLY_FLYWIRE names a folder of Codex's files for release 783."""

import os
from pathlib import Path

import numpy as np
import pytest

import fruitfly
from fruitfly.connectome import store
from fruitfly.connectome.cells import LEFT, RIGHT, Layer
from fruitfly.connectome.importing import import_folder
from fruitfly.connectome.layout import lay_out
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.run import run
from fruitfly.progress import Progress
from tests.helpers import FORAGE, episodes

FOLDER = os.environ.get("FRUITFLY_FLYWIRE")
pytestmark = pytest.mark.skipif(not FOLDER, reason="Set FRUITFLY_FLYWIRE to a folder of Codex's files.")


@pytest.fixture(scope="module")
def brain(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRUITFLY_DATA", str(tmp_path_factory.mktemp("flywire")))
        import_folder(Path(FOLDER), "flywire", Progress())
        yield fruitfly.load_brain()


def scores(out, task, line, measure, **request):
    run(plan(Request(task, (line,), seed=500, **request), Progress()), out, 2, Progress())
    return [float(row[measure]) for row in episodes(out)]


def test_it_is_known_credited_and_the_default(brain):
    assert (brain.name, len(brain), brain.measured) == ("flywire", 139_255, True)
    assert "CC BY-NC 4.0" in brain.credit and "classification.csv.gz" in brain.graph.summary.files
    assert set(brain.cells("photoreceptors")["sign"].to_pylist()) == {-1}
    assert np.mean(brain.cells("L1, Mi9")["sign"]) < -0.98


@pytest.mark.parametrize(
    ("name", "types", "least"),
    [
        ("MDN", {"DNp50"}, 4),
        ("MN9", {"CB0701"}, 2),
        ("giant fibre", {"DNp01"}, 2),
        ("HS", {"HSE", "HSN", "HSS"}, 6),
        ("T4", {"T4a", "T4b", "T4c", "T4d"}, 6_000),
    ],
)
def test_names(brain, name, types, least):
    cells = brain.cells(name)
    assert set(cells["type"].to_pylist()) == types and len(cells) >= least


def test_tastes(brain):
    sugar, bitter = brain.cells("sugar/water"), brain.cells("bitter")
    assert set(sugar["class"].to_pylist() + bitter["class"].to_pylist()) == {"gustatory"}
    assert len(sugar) > 100 > len(bitter) > 30


def test_a_lit_pixel_moves_a_dn_nearly_everywhere(brain):
    simulation, pixels = brain.simulate("glance"), np.eye(256).reshape(256, 16, 16)
    dark = simulation.glance(np.zeros((1, 16, 16)))
    for eye in ("left", "right"):
        assert (simulation.glance(**{eye: pixels}) != dark).any(axis=(1, 2)).mean() >= 0.9


def test_it_is_drawn_as_a_brain(brain):
    positions, cells = lay_out(brain.graph).positions, brain.graph.cells
    width, height, depth = np.ptp(positions[~cells.added], axis=0)
    assert width > 1.8 * height > 1.8 * depth
    left, right = (positions[(cells.layer == Layer.medulla) & (cells.side == side), 0] for side in (LEFT, RIGHT))
    assert np.median(left) - np.median(right) > 0.5 * width


def test_looming_drives_the_giant_fibre(brain):
    rates = brain.activate("LC4, LPLC2", trials=2).rates.to_pandas()
    assert rates[rates.type == "DNp01"].rate_hz.min() > 100


def test_a_circuit_cut_from_it_carries_its_licence(brain):
    circuit = store.cut_circuit(brain.graph, 80, "cut", Progress())
    assert circuit.size == 80 and circuit.measured and circuit.summary.credit == brain.credit


def test_reflex_says_why_it_finds_little(brain):
    assert "leak" in [caveat.key for caveat in FORAGE.line("reflex").caveats(store.load_brain("flywire.pathways"))]


def test_glance_plays(brain, tmp_path):
    assert min(scores(tmp_path, "tetris", "glance", "lines", episodes=4, max_steps=100)) >= 35


@pytest.mark.slow
def test_pilot_plays(brain, tmp_path):
    assert np.median(scores(tmp_path, "tetris", "pilot", "lines", episodes=8, max_steps=100)) >= 35
