import csv
import json

import numpy as np
import openpyxl
import pytest
from pyarrow import parquet
from scipy import stats

import fruitfly
from fruitfly.cli.main import main
from fruitfly.errors import Cancelled
from fruitfly.lab.activation.experiment import activate
from fruitfly.lab.activation.records import Protocol
from fruitfly.progress import Progress
from tests.graphs import random_graph


def activated(out, *arguments):
    assert main(["activate", *arguments, "--out", str(out)]) == 0
    with (out / "rates.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file)), json.loads((out / "activation.json").read_text("utf-8"))


def test_the_rates_and_intervals_are_those_of_the_spikes(tmp_path, capsys):
    rates, summary = activated(tmp_path, "LC4,", "lplc2", "--brain", "circuit80", "--trials", "6", "--seconds", "0.5")
    spikes = parquet.read_table(tmp_path / "spikes.parquet").to_pandas()
    assert {int(row["body"]) for row in rates} == set(spikes.body) and 0.49 < spikes.t.max() < 0.5
    giant = next(row for row in rates if row["type"] == "DNp01")
    own = spikes[spikes.body == int(giant["body"])].groupby("trial").t
    hz = own.size() / 0.5
    expected = [hz.mean(), *stats.t.interval(0.95, 5, hz.mean(), stats.sem(hz)), 1_000 * own.min().mean()]
    assert [float(giant[name]) for name in ("rate_hz", "low_hz", "high_hz", "latency_ms")] == pytest.approx(expected)
    assert [row["activated"] for row in rates[-9:]] == ["0", *"1" * 8] and rates[0]["type"] == "DNp04"
    assert summary["responders"][0]["body"] == rates[0]["body"] and "measured MaleCNS" in capsys.readouterr().out


def test_pursuit_needs_the_measured_wiring_and_silencing_ends_it(tmp_path):
    rates, summary = activated(tmp_path / "a", "Pursuit", "--trials", "4")
    assert [row["type"] for row in rates[:2]] == ["DNp09"] * 2 and summary["rank"]["p"] == 0.05
    rates, _ = activated(tmp_path / "b", "pursuit", "--trials", "4", "--silence", "LC9 L", "--rewired", "0")
    assert [row["side"] for row in rates if row["type"] in ("DNp09", "LC9")] == ["R"] * 3
    assert main(["report", str(tmp_path)]) == 0 and "ranks 1 of 20" in (tmp_path / "index.html").read_text("utf-8")


def test_threads_and_a_cluster_change_nothing(small, tmp_path):
    distributed = pytest.importorskip("distributed")
    asked = ["projection", "--brain", "small", "--trials", "9", "--seconds", "0.1", "--rewired", "1"]
    settings = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings, silence_logs=50) as cluster:
        ways = {"one": ["--threads", "1"], "two": ["--threads", "2"], "far": ["--scheduler", cluster.scheduler_address]}
        for name, way in ways.items():
            rates, _ = activated(tmp_path / name, *asked, *way)
    for file in ("rates.csv", "spikes.parquet"):
        assert len({(tmp_path / name / file).read_bytes() for name in ways}) == 1
    assert rates[0]["activated"] == "0" and abs(float(rates[-1]["rewired_mean_hz"]) - float(rates[-1]["rate_hz"])) < 90


def test_runaway_is_stopped_and_told_from_a_strong_response():
    exciting = random_graph(0, size=3_000, density=0.02, inhibiting=0)
    found = activate(exciting, Protocol(cells="1 2 3 4 5", seconds=100), 2, Progress())
    assert (found.summary.runaway, found.summary.complete, found.summary.trials) == (True, False, 1)
    assert found.first_trial.length <= 3_000 and "Runaway" in found.summary.notes[0].text

    calm = random_graph(0, size=300, density=0.03, strongest=30)
    asked = Protocol(cells=" ".join(map(str, range(1, 150))), trials=2, rewired=0)
    assert activate(calm, asked, 2, Progress()).summary.complete
    limited = activate(calm, asked.model_copy(update={"spike_limit": 100}), 2, Progress()).summary
    assert (limited.runaway, limited.complete, limited.notes[0].key) == (False, False, "over_limit")


def test_a_small_network_that_excites_itself_is_flagged():
    asked = Protocol(cells="1 2 3", trials=1, rewired=0)
    found = activate(random_graph(0, strongest=200, inhibiting=0), asked, 1, Progress()).summary
    assert (
        found.complete
        and found.runaway
        and found.notes[0].key == "persists"
        and found.responders[0].rate_hz.low is None
    )


def test_a_long_trial_can_be_cancelled(circuit80):
    progress = Progress(lambda _: progress.fraction and progress.cancel())
    with pytest.raises(Cancelled):
        activate(circuit80, Protocol(cells="LC4", trials=1_000, seconds=10), 2, progress)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("LC44", "Nearest: LC4"),
        ("LC4 --hz 0", "hz: Input should be greater than 0"),
        ("LC4 --seconds nan", "seconds"),
        ("LC4 --silence LC4", "no cell"),
        ("input,bridge --hz 5000 --seconds 100", "the limit is 20,000,000"),
    ],
)
def test_bad_settings_are_refused_and_write_nothing(arguments, cause, tmp_path, capsys):
    assert main(["activate", *arguments.split(), "--brain", "circuit80", "--out", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.glob("[!.]*"))


def test_other_results_are_never_overwritten(tmp_path, capsys):
    quick = ["--brain", "circuit80", "--trials", "2", "--rewired", "0"]
    first = activated(tmp_path, "LC4", *quick)
    assert (
        main(["activate", "LC9", *quick, "--out", str(tmp_path)]) == 1 and "other settings" in capsys.readouterr().err
    )
    assert activated(tmp_path, "LC4", *quick) == first
    (tmp_path / "activation.json").unlink()
    assert main(["activate", "LC4", *quick, "--out", str(tmp_path)]) == 1


def test_exports_keep_ids_whole_and_names_as_text(own_data, tmp_path):
    ids = 720_575_940_600_000_001 + np.arange(2)
    cells, edges = {"id": ids, "type": ["a", "=1+1"]}, {"pre": ids[:1], "post": ids[1:], "weight": [500]}
    fruitfly.import_brain("long", cells=cells, edges=edges)
    rates, _ = activated(tmp_path, str(ids[0]), "--brain", "long", "--trials", "2")
    assert (rates[0]["body"], rates[0]["type"]) == (str(ids[1]), "'=1+1")
    body, name, *_ = openpyxl.load_workbook(tmp_path / "rates.xlsx").active[2]
    assert (body.value, name.value, name.data_type) == (str(ids[1]), "=1+1", "s")
