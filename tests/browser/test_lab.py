"""Lab: training, controls, the diagnosis and the history, across restarts and changes of brain."""

import re

from playwright.sync_api import expect

from fruitfly.connectome import store
from fruitfly.lab.benchmark.serving import launched
from fruitfly.progress import Progress
from tests.browser.conftest import choose_brain, choose_player, go, type_into
from tests.helpers import ON_GLANCE, finished, post, until_ready


def test_runs_are_evaluated_loaded_under_a_slow_click_and_deleted(visit, own_data):
    with launched(*ON_GLANCE) as (_, client):
        page = visit("#lab/training", client=client, tolerate="WebSocket")
        page.click("#go-dqn")
        page.click("#pause")
        expect(page.locator("#learning-status")).to_have_text(re.compile(r"dqn-1 is learning: [1-9]"))
        go(page, "operate", "settings")
        expect(page.locator("#seed-note")).to_contain_text("a seed of its own")
        go(page, "lab")
        page.click("#learning-stop")
        page.click("#evaluate-start")
        expect(page.locator(".result h3")).to_have_text("Evaluation: Tetris · dqn · dqn-1 · small")
        expect(page.locator("#history .choice")).to_have_count(1)
        page.click("#learning-new")
        expect(page.locator("#learning-status")).to_have_text(re.compile(r"dqn-2 is learning: [1-9]"))
        expect(page.locator(".result")).to_have_count(0)
        page.click("[data-run=dqn-1] .load", delay=1_500)  # the list is fetched again meanwhile
        expect(page.locator("#learning-status")).to_contain_text("dqn-1 plays frozen")
        expect(page.locator("[data-run=dqn-1] .load")).to_have_text("Load it again")
        expect(page.locator(".result h3")).to_contain_text("dqn-1")
        page.click("[data-run=dqn-2] .delete")
        page.click("[data-run=dqn-2] .confirm")
        expect(page.locator("#runs li")).to_have_count(1)
    assert [path.name for path in (own_data / "runs").glob("*.npz")] == ["dqn-1.npz"]


def test_results_keep_to_their_brain_and_outlast_a_cancel_and_a_restart(visit, own_data):
    with launched(*ON_GLANCE) as (_, client):
        page = visit("#lab/controls", client=client, tolerate="WebSocket|ERR_CONNECTION")
        type_into(page, "[name=max_steps]", "40\n")
        expect(page.locator("#controls-result tbody tr")).to_have_count(6)
        page.click("[data-tab=diagnosis]")
        page.click("#diagnosis-start")
        expect(page.locator("#history .choice")).to_have_count(2, timeout=240_000)  # a whole diagnosis, on busy cores
        page.click("#diagnosis-start")
        page.click("#diagnosis-cancel")
        expect(page.locator("#job-diagnosis")).to_contain_text("Cancelled")
        expect(page.locator("#diagnosis-result .verdict li")).to_have_count(5)
        choose_player(page, "pure")
        choose_brain(page, "tiny")
        expect(page.locator("#diagnosis-result .result")).to_have_count(0)
    with launched("--line", "pure", "--port", str(client.base_url.port)):
        page.reload()
        expect(page.locator("#tab-diagnosis .says")).to_contain_text("the brain tiny")
        expect(page.locator("#history time").first).to_have_text(re.compile(r"20\d\d, \d+:\d\d"))
        page.locator("#history .choice").last.click()
        expect(page.locator("#tab-entry h3")).to_have_text("Controls: Tetris · glance · small")
        with page.expect_download() as download:
            page.click("#report")
        report = download.value.path().read_text("utf-8")
        assert "Games: controls-small" in report and "Diagnosis: diagnosis-small" in report
        intact = page.locator("#tab-entry tbody tr").first.locator("td").nth(1).inner_text()
        assert " ".join(intact.split()).replace("−", "-") in report


def test_an_unfinished_result_counts_the_games_that_were_played(visit, app):
    page = visit("#lab/controls")
    post(app, "controls", controls=["intact"], episodes=10_000, max_steps=20)
    expect(page.locator("#controls-result")).to_contain_text("it has not finished")
    expect(page.locator("#controls-result tbody tr")).to_have_count(1)
    games = int(page.inner_text("#controls-result tbody td >> nth=3").replace(",", ""))
    page.click("#games [data-task=forage]")
    expect(page.locator("#job-controls")).to_contain_text("Busy with glance (tetris)")
    expect(page.locator("#controls-result")).not_to_contain_text("Tetris")
    page.click("#controls-cancel")
    assert 0 < games <= finished(app, "controls")["result"]["summary"][0]["episodes"] < 10_000


def test_a_brain_that_is_imported_or_replaced_meanwhile_is_noticed(visit, own_data):
    with launched("--brain", "tiny", "--line", "pure") as (_, client):
        until_ready(client)
        page = visit(client=client, tolerate="WebSocket")
        page.click("#brain-kind")
        store.store_brain(store.load_brain("tiny"), "newcomer", Progress())
        expect(page.locator("#brains [value=newcomer]")).to_be_visible()
        page.keyboard.press("Escape")
        store.store_brain(store.load_brain("small"), "tiny", Progress(), replace=True)
        expect(page.locator("#notices")).to_contain_text("has been replaced")
        expect(page.locator("#brain-size")).to_have_text("15 neurons")
        page.get_by_role("button", name="Load the new one").click()
        expect(page.locator("#brain-size")).to_have_text(re.compile(r"1\d,\d+ neurons"))
        expect(page.locator("#notices")).to_be_hidden()
