import shutil

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fruitfly.connectome import store
from fruitfly.connectome.graph_file import read_graph
from fruitfly.connectome.importing import import_folder
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from tests import releases
from tests.helpers import ROOT

FORMAT_1 = ROOT / "tests" / "stored" / "format-1" / "old.graph"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 1, exclude_max=True), st.binary(min_size=1, max_size=4_096))
def test_damage_anywhere_is_noticed(small, shared_data, tmp_path, where, junk):
    content = bytearray((shared_data / "brains" / "small.graph").read_bytes())
    at = int(where * len(content))
    content[at : at + len(junk)] = bytes(old ^ (new or 1) for old, new in zip(content[at:], junk, strict=False))
    (tmp_path / "damaged.graph").write_bytes(content)
    with pytest.raises(FruitFlyError, match="cannot be read"):
        read_graph(tmp_path / "damaged.graph")


@pytest.mark.parametrize("name", ["starts", "edges", "degrees", "slots", "inputs", "hops", "eye_xy"])
def test_damage_to_format_1_is_noticed_wherever_it_could_change_a_game(name, tmp_path):
    array, content = getattr(read_graph(FORMAT_1), name), FORMAT_1.read_bytes()
    (tmp_path / "damaged.graph").write_bytes(content.replace(array.tobytes(), bytes(array.nbytes)))
    with pytest.raises(FruitFlyError, match="damaged"):
        read_graph(tmp_path / "damaged.graph")


def test_a_format_1_brain_with_a_misread_sign_says_so(tmp_path):
    (tmp_path / "glut.graph").write_bytes(FORMAT_1.read_bytes().replace(b'"glutamate"', b'"glut"     '))
    assert "glut cells wrongly excite" in read_graph(tmp_path / "glut.graph").notes[0]


def test_a_brain_in_use_holds_no_file_open_and_survives_being_replaced(own_data, tmp_path):
    """Windows refuses to replace a file that is open or mapped."""
    release = releases.tiny()
    before, process = store.load_brain("tiny"), psutil.Process()
    held = [file.path for file in (*process.open_files(), *getattr(process, "memory_maps", list)())]
    assert before is store.load_brain("tiny") and not any(path.endswith(".graph") for path in held)
    release["weights"]["weight"][0] += 1
    import_folder(releases.write(tmp_path / "release", release), "tiny", Progress(), replace=True)
    assert store.load_brain("tiny").summary.synapses == before.summary.synapses + 1
    shutil.rmtree(own_data / "brains")
    assert abs(before.matrix()).sum() == before.summary.synapses
