import pytest

from fruitfly.cli.main import main
from fruitfly.connectome.importing import import_folder
from fruitfly.connectome.queries import Index
from fruitfly.connectome.selection import select
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress
from tests import releases

DN, LONG = 1_571_863_634, 720_575_940_600_000_005


@pytest.fixture
def named(own_data, tmp_path):
    release = releases.tiny()
    cells = release["annotations"]
    cells["flywireType"] = [{12: "Mi01", 14: "L1"}.get(body) for body in cells["bodyId"]]
    cells["type"][cells["bodyId"].index(23)] = "MNad01, MNad02"
    cells["instance"][cells["bodyId"].index(DN)] = "DNa02(turn)_L"
    cells["bodyId"][cells["bodyId"].index(22)] = LONG
    return import_folder(releases.write(tmp_path / "named", release), "named", Progress()).graph


NAMED = {
    "10": [10],
    "10, 12": [10, 12],
    "[10, '12']": [10, 12],
    "10\r\n12\r\n": [10, 12],
    "10 12;13": [10, 12, 13],
    str(LONG): [LONG],
    " dna02 ": [DN],
    "DNa02 L": [DN],
    "DNa02 (left)": [DN],
    "DNa02 R": [],
    "DNa02 L · 1571863634": [DN],
    "dna02(turn)_l": [DN],
    "T4a_R": [13],
    "Nerve cord": [23],
    "腹神经索": [23],
    "Central brain, lamina": [10, 11, 21, LONG],
    "R7*": [1, 4],
    "L? L Mi1": [10, 11, 12],
    "photoreceptors & R?d": [4],
    "Mi01": [12],
    "L1": [10],
    "flywireType:L1": [14],
    "MNad01, MNad02": [23],
    "MNad01*": [23],
    "MNad0*, M*": [6, 12, 23],
}


def test_cells_as_people_name_them(named):
    assert {text: sorted(named.cells.body[select(named, text)]) for text in NAMED} == NAMED
    assert {text: Index(named).search(text).selected for text in NAMED} == {text: len(v) for text, v in NAMED.items()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("10, 77", "body id '77'"), ("DNa20, L1", "Nearest: DNa02"), ("AOTU*", "aotu"), (" , ", "Name some")],
)
def test_a_part_that_names_nothing_is_an_error(named, text, cause):
    with pytest.raises(FruitFlyError, match=cause):
        select(named, text)


def test_the_command_lists_them_and_json_keeps_a_long_id_whole(named, capsys):
    assert main(["cells", "DNa02", "L,", str(LONG), "--brain", "named"]) == 0
    assert f"{LONG}" in (said := capsys.readouterr().out) and "2 cell(s)" in said
    assert f'"body":"{LONG}"' in Index(named).search(str(LONG)).model_dump_json()
