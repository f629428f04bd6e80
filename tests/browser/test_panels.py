"""The panels that open on demand, in headless Chromium."""

import re

from playwright.sync_api import expect

from fruitfly.lab import provenance
from tests.helpers import (
    TETRIS,
    post,
    wait_for,
)
from tests.releases import HOSTILE


def test_search_inspect_and_follow_a_partner(visit, app):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type("dna2o")
    expect(page.locator("#search")).to_have_value("dna2o")
    page.keyboard.press("Tab")
    expect(page.locator("#search")).not_to_be_focused()
    page.get_by_role("button", name="DNa02", exact=True).click()
    page.get_by_role("button", name="DNa02 L").click()
    expect(page.locator("#neuron-facts")).to_contain_text("Descending · left")
    post(app, "step", ticks=5)
    expect(page.locator("#voltage")).not_to_have_attribute("data-samples", "0")
    page.locator("#upstream button").first.click()
    expect(page.locator("#neuron-name")).not_to_contain_text("DNa02 L")
    name = page.inner_text("#neuron-name")
    page.reload()
    expect(page.locator("#neuron-name")).to_have_text(name)
    page.click("#silence-cell")
    assert wait_for(lambda: app.get("/api/state").json()["interventions"])[0]["cells"] == 1


def test_a_name_from_a_file_stays_text(visit):
    page = visit()
    page.click("[data-tab=inspect]")
    page.keyboard.type("onerror")
    page.keyboard.press("Enter")
    expect(page.locator("#neuron-name")).to_contain_text(HOSTILE)


def test_the_3d_view_draws_every_placed_cell_and_can_be_clicked(visit, app):
    page = visit()
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", str(app.get("/api/graph").json()["drawn"]))
    whole = page.locator("#brain-view").screenshot()
    page.click("#extent")
    expect(page.locator("#extent")).to_have_text("Whole CNS")
    wait_for(lambda: page.locator("#brain-view").screenshot() != whole)
    box = page.locator("#brain-view").bounding_box()
    page.mouse.click(box["x"] + 0.42 * box["width"], box["y"] + 0.45 * box["height"])
    expect(page.locator("#neuron-name")).to_contain_text("·")


def test_operating_and_a_guided_experiment(visit):
    page = visit()
    page.click("[data-tab=operate]")
    page.locator("#operation [name=name]").press_sequentially("t4a")
    page.click("#apply")
    page.click("#cover-L")
    expect(page.locator("#interventions li")).to_have_count(2)
    page.locator("#interventions button").first.click()
    expect(page.locator("#interventions")).to_have_text(re.compile(r"^Cover eye \(left\)"))
    page.click("[data-guided=projection]")
    expect(page.locator("#job-measure")).to_contain_text("A short refit does not undo it")
    page.click("#undo-all")
    expect(page.locator("#interventions")).to_contain_text("intact")


def test_why_this_move_and_what_is_engineered(visit, app):
    post(app, "step", ticks=300)
    page = visit()
    page.click("[data-tab=why]")
    expect(page.locator("#why-places figure").first).to_have_class("chosen")
    expect(page.locator("#why-cells button")).to_have_count(12)
    page.keyboard.press("?")
    expect(page.locator("#engineered li")).to_have_text(list(provenance.engineered(TETRIS).values()))


def test_a_slider_changes_the_dynamics(visit, app):
    page = visit()
    page.click("[data-tab=settings]")
    page.select_option("#line", "pure")
    page.locator("[name=tonic]").press("Home")
    wait_for(lambda: app.get("/api/state").json()["options"]["tonic"] == 0 and app.get("/api/health").json()["ready"])
    assert post(app, "step", ticks=150)["rates"]["cord"] == 0
    page.click("#reset-options")
    expect(page.locator("[name=tonic]")).to_have_value("0.18")


def test_learning_on_the_page(visit):
    page = visit()
    page.click("[data-tab=learning]")
    page.click("#go-dqn")
    page.click("#pause")
    expect(page.locator("#learning-status")).to_have_text(re.compile(r"is learning: [1-9]"))
    page.click("#learning-stop")
    page.click("#evaluate-start")
    expect(page.locator("#job-evaluate")).to_contain_text("over 8 games")
    first = page.inner_text("#learning-status").split()[0]
    page.click("#learning-new")
    page.locator("#runs li", has_text=first).get_by_role("button").click()
    expect(page.locator("#learning-status")).to_contain_text(f"{first} plays frozen")


def test_controls_diagnosis_and_report(visit):
    page = visit()
    page.click("[data-tab=controls]")
    page.fill("[name=max_steps]", "40")
    page.click("#controls-start")
    expect(page.locator("#job-controls tbody tr")).to_have_count(6)
    page.click("[data-tab=diagnosis]")
    page.click("#diagnosis-start")
    expect(page.locator("#job-diagnosis .verdict li")).to_have_count(4)
    with page.expect_download() as download:
        page.click("#tab-diagnosis a")
    report = download.value.path().read_text("utf-8")
    assert "Games: controls-small" in report and "Diagnosis: diagnosis-small" in report
