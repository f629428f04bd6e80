"""The second game, and a game from outside, in headless Chromium."""

import re

from playwright.sync_api import expect

from fruitfly.lab.benchmark.serving import launched
from tests.browser.conftest import choose_player, go, in_both_browsers, picture, rewind
from tests.helpers import post, state_of, until_ready, wait_for

COUNT_SOUNDS = """window.sounds = 0; const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.sounds++; start.call(this, when); };"""


def dodging(visit, app, **options):
    page = visit(**options)
    page.get_by_role("button", name="Dodge").click()
    expect(page.locator("#circuit-view")).to_have_attribute("data-cells", "80")
    until_ready(app)
    return page


def test_one_click_starts_a_fly_dodging_and_silence_stops_its_keys(visit, app):
    page = dodging(visit, app, script=COUNT_SOUNDS)
    expect(page.locator("#brain-kind")).to_have_text("Measured: an extract of MaleCNS v1.0")
    expect(page.locator("#credit")).to_contain_text("Mert Cobanov")
    expect(page.locator("#senses small")).to_have_text(["LC4", "LC11", "LC9", "LC15", "LC16", "LC17", "LC21", "LPLC2"])
    expect(page.locator("#fly")).to_have_attribute("data-down", re.compile("fire"))
    arena = picture(page, "#arena")
    wait_for(lambda: picture(page, "#arena") != arena and state_of(app)["game"]["arcade"]["boss_health"] < 1)
    assert page.evaluate("sounds") == 0
    page.click("#sound")
    wait_for(lambda: page.evaluate("sounds") > 1)

    page.keyboard.press("s")
    expect(page.locator("#operated")).to_have_text("1 intervention")
    expect(page.locator("#fly")).to_have_attribute("data-down", "")
    assert state_of(app)["rates"]["descending"] == 0
    dark, senses = picture(page, "#circuit-view"), page.inner_text("#senses")
    page.dblclick("#faster")
    wait_for(lambda: page.inner_text("#senses") != senses)
    assert picture(page, "#circuit-view") == dark


def test_the_boss_falls_with_a_report(visit, app):
    page = dodging(visit, app)
    while post(app, "step", ticks=100)["game"]["arcade"]["phase"] == "fight":
        pass
    expect(page.locator("#boss-report")).to_have_text(re.compile(r"falls: \d rounds?, \d+(\.\d)? s"))
    page.click("#mode-scored")
    expect(page.locator("#dodge-frames")).to_have_text("0")


def test_a_cell_of_the_diagram_can_be_inspected_and_silenced_during_a_replay(visit, app):
    page = dodging(visit, app)
    wait_for(lambda: state_of(app)["tick"] > 30)
    go(page, "operate", "inspect")
    rewind(page)
    box = page.locator("#circuit-view").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 81, box["y"] + box["height"] / 2)
    expect(page.locator("#neuron-facts")).to_contain_text("output")
    page.click("#silence-cell")
    expect(page.locator("#silence-cell")).to_have_attribute("aria-pressed", "true")
    (lesion,) = state_of(app)["interventions"]
    assert lesion["neuron"]["body"] in page.inner_text("#neuron-name")
    page.click("#silence-cell")
    wait_for(lambda: not state_of(app)["interventions"])


@in_both_browsers
def test_a_person_dodges_with_real_keys(visit, app):
    page = dodging(visit, app)
    choose_player(page, "human")
    expect(page.locator("#board-message")).to_have_text("Press an arrow key to start")
    for key in ("ArrowLeft", "z"):
        page.keyboard.down(key)
    wait_for(lambda: (game := state_of(app)["game"])["fly"][0] == 8 and game["arcade"]["shots"])
    for key in ("ArrowLeft", "z"):
        page.keyboard.up(key)
    expect(page.locator("#pad .down")).to_have_count(0)
    expect(page.locator("#rival-score")).to_contain_text("The fly")


def test_a_brain_that_cannot_play_this_game_says_so(visit):
    page = visit()
    page.click("#brain-kind")
    expect(page.locator("#brains [value=circuit80]")).to_be_disabled()
    expect(page.locator("#brains [value=circuit80]")).to_contain_text("No player of this game can use it")


def test_a_game_from_outside_appears_on_the_page(visit, toy_game, own_data):
    with launched("--brain", "small", "--line", "greedy", PYTHONPATH=toy_game) as (_, client):
        page = visit(client=client)
        page.get_by_role("button", name="Catch").click()
        expect(page.locator("#scene")).to_contain_text(re.compile(r"caught: [1-9]"))
        go(page, "operate", "settings")
        expect(page.locator("#tab-settings")).to_contain_text("Of the field.")
