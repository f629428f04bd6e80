"""One small brain, in the layouts of other projects and as spreadsheets save it."""

import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fruitfly
from fruitfly.cli.main import main
from fruitfly.connectome.sources.user_tables.build import read_tables
from fruitfly.errors import FruitFlyError
from fruitfly.progress import Progress

A, B, C = 720575940621039145, 720575940630233916, 720575940612345677
WIRING = {(A, B): 1_207, (B, C): -4, (C, A): 2}
CELLS = f"root_id,type,nt_type,side\n{A},LC4,ACH,left\n{B},PVLP010,GABA,right\n{C},DNp01,GLUT,left\n".replace(
    "GLUT", "DA"
)
EDGES = (
    f"pre_root_id,post_root_id,neuropil,syn_count\n{A},{B},LO_L,1200\n{A},{B},PVLP_L,7\n{B},{C},GNG,4\n{C},{A},GNG,2\n"
)


def wiring(graph):
    edges, body = graph.matrix().tocoo(), graph.cells.body.tolist()
    return {(body[pre], body[post]): count for pre, post, count in zip(edges.row, edges.col, edges.data, strict=True)}


@pytest.fixture
def imported(tmp_path):
    def read(cells=CELLS, edges=EDGES):
        for name, text in (("cells.csv", cells), ("edges.csv", edges)):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else (text or "").encode())
        return read_tables([tmp_path / "cells.csv"] * bool(cells), tmp_path / "edges.csv", "mine", Progress()).graph

    return read


def test_codex_downloads_are_joined_and_the_import_says_what_it_understood(own_data, tmp_path, capsys):
    files = {
        "neurons": f"root_id,group,nt_type,nt_type_score\n{A},LO,ACH,0.9\n{B},PVLP,,0\n{C},GNG,DA,0.5\n",
        "classification": f"root_id,flow,super_class,class,side\n{A},intrinsic,visual_projection,,left\n"
        f"{C},efferent,descending,,center\n",
        "consolidated_cell_types": f'root_id,primary_type,additional_type(s)\n{A},LC4,"a, b"\n',
        "coordinates": f"root_id,position,supervoxel_id\n{A},[ 10 20 30],1\n{A},[40 50 60],2\n",
        "connections": "pre_root_id,post_root_id,neuropil,syn_count,nt_type\n"
        f"{A},{B},LO_L,1200,GABA\n{A},{B},PVLP_L,7,ACH\n{B},{C},GNG,3,GLUT\n{B},{C},SAD,1,ACH\n{C},{A},GNG,2,DA\n",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.csv.gz").write_bytes(gzip.compress(text.encode()))
    flags = [f"--{'edges' if name == 'connections' else 'cells'}={tmp_path / name}.csv.gz" for name in files]
    assert main(["import", *flags, "--name", "Codex"]) == 0
    said, brain = capsys.readouterr().out, fruitfly.load_brain("codex")
    assert "synapses from 'syn_count'" in said and "5 rows make 3 edges" in said and "Games need photoreceptors" in said
    assert wiring(brain.graph) == WIRING and brain.cells("descending")["body"].to_pylist() == [C]
    looming = brain.cells("LC4 L").to_pylist()[0]
    assert (looming["layer"], looming["y"], looming["transmitter"]) == ("projection", 20, "acetylcholine")


@pytest.mark.parametrize("kind", ["frames", "parquet", "feather", "csv"])
def test_the_tables_of_neuprint(kind, tmp_path):
    cells = pd.DataFrame(
        {"bodyId": [A, B, C], "instance": ["LC4_L", None, "DNp01(GF)_R"], "type": ["LC4", None, "DNp01"]}
    )
    cells = cells.assign(predictedNt="gaba", consensusNt=["acetylcholine", "gaba", np.nan])
    cells["somaLocation"] = [[1, 2, 3], None, [7, 8, 9]]
    edges = pd.DataFrame([(*pair, "LO(L)", abs(count)) for pair, count in WIRING.items()])
    edges = edges.set_axis(["bodyId_pre", "bodyId_post", "roi", "weight"], axis=1).astype({"roi": "category"})
    if kind != "frames":
        for name, frame in (("cells", cells), ("edges", edges)):
            getattr(frame, f"to_{kind}")(tmp_path / f"{name}.{kind}")
        cells, edges = tmp_path / f"cells.{kind}", tmp_path / f"edges.{kind}"
    graph = read_tables([cells], edges, "mine", Progress()).graph
    assert wiring(graph) == WIRING and graph.notes[0].startswith("1 of 3 cell(s) with outputs have no transmitter")
    assert fruitfly.Brain(graph).cells("descending R").select(["body", "z"]).to_pylist() == [{"body": C, "z": 9}]


@pytest.mark.parametrize("with_ids", [True, False])
def test_shius_two_files(with_ids, tmp_path):
    pd.DataFrame({"Completed": True}, index=[B, A, C]).to_csv(tmp_path / "Completeness.csv")
    edges = {"Presynaptic_Index": [1, 0, 2], "Postsynaptic_Index": [0, 2, 1], "Connectivity": [1_207, 4, 2]}
    edges |= {"Excitatory": [1, -1, 1], "Excitatory x Connectivity": [1_207, -4, 2]}
    edges |= {"Presynaptic_ID": [A, B, C], "Postsynaptic_ID": [B, C, A]} if with_ids else {}
    pd.DataFrame(edges).to_parquet(tmp_path / "Connectivity.parquet")
    graph = read_tables([tmp_path / "Completeness.csv"], tmp_path / "Connectivity.parquet", "shiu", Progress()).graph
    assert wiring(graph) == WIRING


def test_plain_edge_lists(imported):
    assert wiring(imported(None, "1 2 5\n2 3 -1\n")) == {(1, 2): 5, (2, 3): -1}
    assert wiring(imported(None, "Source,Target\n1,2\n1,2\n2,1\n")) == {(1, 2): 2, (2, 1): 1}
    assert wiring(imported(None, "pre,post,weight,excitatory\n1,2,5,1\n2,3,7,0\n")) == {(1, 2): 5, (2, 3): -7}
    worm = fruitfly.Brain(imported(None, "from;to;weight\nAVAL;AVBR;3\nASH;AVAL;1.009\nGrand Total;;12\n"))
    assert worm.edges("ash", "AVAL")["synapses"].to_pylist() == [1_009] and len(worm) == 3


SAVINGS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title": lambda text: 'My export\n"made on 2 May, by hand",,,\n\n' + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "spaces": lambda text: text.replace(",", " , "),
    "quoted": lambda text: text.replace(",GABA", ', "GABA"'),
    "headings": lambda text: text.replace("root_id", "Root ID").replace("syn_count", "SYN-COUNT"),
    "thousands": lambda text: text.replace("1200", '"1,200"'),
    "decimals": lambda text: text.replace(",7\n", ",7.00\n"),
    "total": lambda text: text + "Total,,,1213\nSource: Codex\n",
    "protected ids": lambda text: text.replace(str(A), f"'{A}"),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_table_as_a_spreadsheet_saves_it_gives_the_same_brain(saving, imported):
    clean, saved = imported(), imported(SAVINGS[saving](CELLS), SAVINGS[saving](EDGES))
    assert wiring(clean) == WIRING and fruitfly.Brain(saved).cells() == fruitfly.Brain(clean).cells()
    assert (saved.fingerprint, saved.notes) == (clean.fingerprint, ())


@pytest.mark.parametrize(
    ("cells", "edges", "cause"),
    [
        (CELLS.replace(str(A), "7.20576E+17"), EDGES, "7.20576E\\+17 has been rounded"),
        (None, "pre,post\n720575940621039000,720575940630233000\n", "have been rounded"),
        (CELLS, EDGES.replace(f"{C},{A}", f"720575940612345000,{A}"), "720575940612345000 has been rounded"),
        (CELLS + f"{A},LC6,ACH,left\n", EDGES, "both 'LC4' and 'LC6'"),
        (CELLS, EDGES.replace("syn_count", "strength"), "Call that column 'weight'"),
        (CELLS, EDGES.replace("pre_root_id", "a"), "needs columns for the two cells"),
        (CELLS, EDGES.replace(",7\n", ",0.5\n"), "'0.5' is not a whole number"),
        (None, "pre,post,weight\n1,2,1.250\n2,1,2\n", "'1.250' is not a whole number"),
        (None, "pre,post,weight\nAVAL,AVAR,5\nAVAR,,7\n", "a row has no id"),
        ("1,LC4\n2,LC4\n", "pre,post\n1,2\n", "it has no heading"),
        (CELLS, EDGES.replace(",7\n", ",\n"), "'' is not a whole number"),
        (CELLS, EDGES.replace(",7\n", ",-7\n"), "edges of both signs"),
        (CELLS, EDGES.replace(",7\n", ",7000\n"), "8,200 synapses; the limit"),
        (CELLS, EDGES.replace(",7\n", "\n"), "Expected 4 columns, got 3"),
        (CELLS, EDGES.replace(f"{B},{C}", f"{B},"), "a row has no id"),
        (CELLS, EDGES.encode("utf-16"), "Save it as CSV in UTF-8"),
        (CELLS, "pre,post\n1,2\n", "no edge between two listed cells"),
        (CELLS, "Presynaptic_Index,Postsynaptic_Index\n0,3\n", "names row 3"),
        (CELLS, "", "it is empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(cells, edges, cause, imported):
    with pytest.raises(FruitFlyError, match=cause):
        imported(cells, edges)


def test_ids_that_went_through_a_float_are_refused():
    ids = A + 1_001 * np.arange(6)
    for column in (ids.astype(float), ids.astype(float).astype(np.int64)):
        with pytest.raises(FruitFlyError, match="been rounded"):
            read_tables([], {"pre": column, "post": ids}, "mine", Progress())


def test_edges_to_unlisted_cells_are_left_out_and_that_is_said(imported):
    graph = imported(edges=EDGES + f"{A},5,GNG,9\n")
    assert wiring(graph) == WIRING and "1 of 5 rows" in graph.notes[0]


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8), st.integers(1, 99)), min_size=1, max_size=40))
def test_rows_of_one_pair_add_up(rows):
    expected = {}
    for pre, post, count in rows:
        expected[pre, post] = expected.get((pre, post), 0) + count
    edges = dict(zip(("pre", "post", "weight"), map(list, zip(*rows, strict=True)), strict=True))
    assert wiring(read_tables([], edges, "mine", Progress()).graph) == expected


def test_a_brains_own_tables_import_as_the_same_wiring(small):
    brain = fruitfly.Brain(small)
    again = read_tables([brain.cells()], brain.edges(), "again", Progress()).graph
    assert wiring(again) == wiring(small) and again.summary.layers == small.summary.layers


def test_other_names_on_the_same_wiring_are_another_brain(own_data):
    edges = {"pre": [1, 2, 3], "post": [2, 3, 1]}
    first = fruitfly.import_brain("mine", cells={"id": [1, 2, 3], "type": ["a", "b", "c"]}, edges=edges)
    assert (
        "excite" in first.rewired().notes[0] and "excite" in first.subcircuit("a b", keep_normalisation=True).notes[0]
    )
    renamed = {"id": [1, 2, 3], "type": ["x", "y", "z"]}
    with pytest.raises(FruitFlyError, match="--replace"):
        fruitfly.import_brain("mine", cells=renamed, edges=edges)
    assert len(fruitfly.import_brain("mine", cells=renamed, edges=edges, replace=True).rewired().cells("x")) == 1


@pytest.mark.parametrize("row", ['1,"12,345.5",-2.25,"3,000"', "1;12.345,5;-2,25;3.000", "1;12 345,5;−2,25;3000"])
def test_positions_as_spreadsheets_write_them(row, imported):
    separator = row[1]
    graph = imported("id,x,y,z\n{}\n2,1,n/a,3\n".replace(",", separator).format(row), "pre,post\n1,2\n")
    assert graph.cells.position[graph.cells.has_soma].tolist() == [[12_345.5, -2.25, 3_000]]
    assert "1 cell(s) have a position that is not recognised" in graph.notes[-1]
