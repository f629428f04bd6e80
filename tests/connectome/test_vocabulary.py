"""Other data sets' words for the same things."""

import numpy as np
import pytest

from fruitfly.errors import FruitFlyError
from tests.connectome.test_import import read

CODEX = {"glutamate": "GLUT", "gaba": "GABA", "acetylcholine": "ACH", "histamine": "Hist", "dopamine": "DA"}
FLYWIRE = {"descending_neuron": "descending", "ol_intrinsic": "optic", "vnc_motor": "motor neuron"}


def reworded(table, column, words):
    def change(release):
        release[table][column] = [words.get(value, value) for value in release[table][column]]

    return change


def as_text(form):
    def change(release):
        points = release["annotations"]["somaLocation"]
        release["annotations"]["somaLocation"] = [point and form.format(*point) for point in points]

    return change


@pytest.mark.parametrize(
    "change",
    [
        reworded("transmitters", "consensus_nt", CODEX),
        reworded("annotations", "somaSide", {"L": "left", "R": "right", "M": "center"}),
        reworded("annotations", "somaSide", {"L": "LHS", "R": "RHS", "M": "Midline"}),
        reworded("annotations", "superclass", FLYWIRE),
        as_text("[{} {} {}]"),
        as_text("{}, {}, {}"),
        as_text("{{'x': {}.0, 'y': {}, 'z': {}}}"),
    ],
)
def test_it_gives_the_same_brain(change, tiny, tmp_path):
    graph = read(tmp_path, change)
    assert (graph.fingerprint, graph.notes) == (tiny.fingerprint, tiny.notes)
    np.testing.assert_equal(graph.cells.position, tiny.cells.position)


def test_every_guess_is_counted(tiny, tmp_path):
    assert tiny.notes[0] == "2 cell(s) have no transmitter, or an unclear one, and excite."
    assert "1 cell(s) have a superclass that is not recognised" in tiny.notes[1] and "something_new" in tiny.notes[1]

    def change(release):
        reworded("transmitters", "consensus_nt", {"glutamate": "glycine"})(release)
        reworded("annotations", "somaSide", {"M": "both ways"})(release)
        as_text("[{} {}]")(release)

    notes = " ".join(read(tmp_path, change).notes)
    assert "2 cell(s) have a consensus_nt that is not recognised, and excite: 'glycine' (2)" in notes
    assert "'both ways' (1)" in notes and "7 cell(s) have a somaLocation" in notes


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r["transmitters"].update(body=[10**6 + body for body in r["transmitters"]["body"]]), "ids match 0"),
        (lambda r: r["transmitters"].update(consensus_nt=["0.93"] * len(r["transmitters"]["body"])), "'0.93'"),
        (lambda r: r["annotations"].update(assignedOlHex1=["far"] * 16), "column 'assignedOlHex1'"),
    ],
)
def test_what_cannot_be_understood_is_refused(change, cause, tmp_path):
    with pytest.raises(FruitFlyError, match=cause):
        read(tmp_path, change)
