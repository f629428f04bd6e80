"""Resuming from an `episodes.csv` that a user, or a spreadsheet, has been at."""

import csv
import io

import pytest

from fruitfly.errors import FruitFlyError
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.report import find_results, render_report
from fruitfly.lab.run import run
from fruitfly.progress import Progress
from tests.helpers import episodes


@pytest.fixture
def resume(own_data, tmp_path):
    """Runs four games, has the table of the first three edited, and resumes. Returns all rows, before and after."""
    experiment = plan(Request(lines=("greedy",), brain="tiny", episodes=4, max_steps=40), Progress())
    table = tmp_path / "episodes.csv"

    def after(edit):
        run(experiment, tmp_path, 1, Progress())
        whole, rows = episodes(tmp_path), list(csv.reader(io.StringIO(table.read_text())))[:4]
        for row in rows[1:]:
            row[7] = "9.5"  # seconds, by which a kept game can be told from one played again
        table.write_bytes(edit(rows).encode(errors="surrogateescape"))
        run(experiment, tmp_path, 1, Progress())
        with table.open(errors="replace") as file:
            return whole, list(csv.DictReader(file))

    return after


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


RESAVED = {
    "semicolons": lambda rows: joined(rows, ";", "\r\n").replace("9.5", "9,5"),
    "tabs and a byte order mark": lambda rows: "\ufeff" + joined(rows, "\t"),
    "a title, blank rows and a total": lambda rows: (
        f"My games,,\n\n{joined(rows[:2])},,,\n{joined(rows[2:])}Total,,,120\n"
    ),
    "headings in capitals": lambda rows: joined(
        [[f" {name.upper().replace('_', ' ')}" for name in rows[0]], *rows[1:]]
    ),
    "sorted and moved": lambda rows: joined([row[::-1] for row in (rows[0], *rows[:0:-1])]),
    "whole numbers with decimals": lambda rows: joined(rows).replace(",40,", ",40.0,"),
    "three decimals": lambda rows: joined(rows).replace(",40,", ",40.000,"),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_table_saved_again_gives_the_clean_result(resume, how, tmp_path):
    whole, found = resume(RESAVED[how])
    assert episodes(tmp_path) == whole and [row["seconds"] == "9.5" for row in found] == [True, True, True, False]
    assert "9" in next(tmp_path.glob("episodes-as-found-*.csv")).read_text()


@pytest.mark.parametrize(
    ("score", "seconds", "read"),
    [("1,262", "9.5", 1262), ("1.262", "9,5", 1262), ("3\u00a0000", "9,5", 3000), ("3,000", "9.5", 3000)],
)
def test_a_mark_between_thousands_is_no_decimal_point(resume, score, seconds, read):
    def edit(rows):
        rows[1][rows[0].index("score")], rows[1][7] = score, seconds
        return joined(rows, ";")

    assert resume(edit)[1][0]["score"] == str(read)


@pytest.mark.parametrize("seed", ["77", "0"])
def test_a_row_that_is_no_game_of_this_run_is_kept_in_a_copy(resume, seed, tmp_path):
    _, found = resume(lambda rows: joined([*rows, [*rows[2][:2], seed, *rows[2][3:7], "1.25", *rows[2][8:]]]))
    assert len(found) == 4 and next(tmp_path.glob("episodes-as-found-*.csv")).read_text().count("greedy") == 4


def test_a_column_that_the_user_added_is_kept(resume, tmp_path):
    notes = ["My notes", "first", '"odd, this one"', "caf\udce9"]
    _, found = resume(lambda rows: joined([[*row, note] for row, note in zip(rows, notes, strict=True)]))
    assert [row["My notes"][:3] for row in found] == ["fir", "odd", "caf", ""]
    assert b"caf\xe9" in (tmp_path / "episodes.csv").read_bytes()


@pytest.mark.parametrize("cut", [2, 9, 30])
def test_a_row_that_was_cut_short_is_played_again(resume, cut, tmp_path):
    whole, found = resume(lambda rows: joined(rows)[:-cut])
    assert episodes(tmp_path) == whole and [row["seconds"] == "9.5" for row in found] == [True, True, False, False]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda rows: joined(rows).replace(",40,", ",many,", 1), "row 2: 'many' is not a number"),
        (lambda rows: joined([row[:4] + row[5:] for row in rows]), "lost its column 'lines'"),
        (lambda rows: joined(rows).replace(",40,", ",NaN,", 1), "row 2: 'NaN' is not a number"),
        (lambda rows: joined(rows).replace(",40,", ",40.5,", 1), "row 2: '40.5' in pieces is not a whole number"),
        (lambda rows: joined(rows).replace(",40,", ",1.262,", 1), "row 2: '1.262' in pieces is not a whole number"),
        (lambda rows: "something else\n", "no heading"),
    ],
)
def test_an_edit_that_cannot_be_read_is_named_and_left_alone(resume, edit, cause, tmp_path):
    with pytest.raises(FruitFlyError, match=cause):
        resume(edit)
    assert "intact,3" not in (tmp_path / "episodes.csv").read_text()


def test_one_bad_result_does_not_block_the_report(resume, tmp_path):
    resume(joined)
    for name, content in (("empty", ""), ("foreign", '{"accuracy": 0.9}'), ("list", "[1]"), ("half", '{"format": 1}')):
        (tmp_path / name).mkdir()
        (tmp_path / name / "results.json").write_text(content)
    page = render_report(find_results(tmp_path))
    assert page.count("Left out: ") == 4 and "foreign/results.json" in page and "greedy, intact" in page
