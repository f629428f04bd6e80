"""Tetris in real time, in headless Chromium."""

from playwright.sync_api import expect

from tests.helpers import PILOT_OPTIONS, post, state_of, until_ready, wait_for


def test_a_pool_rises_tick_by_tick_and_lights_its_key(visit, app, pilot):
    page = visit()
    post(app, "control", line="pilot", **PILOT_OPTIONS)
    until_ready(app)
    post(app, "control", paused=True, seed=0)
    levels = page.locator("#pools output")
    expect(levels).to_have_text(["0.00"] * 4)
    page.keyboard.press(".")
    expect(levels).to_have_text(["2.00"] * 4)  # nothing seen has reached the DNs yet
    expect(page.locator("#keys .down")).to_have_count(0)
    (key,) = post(app, "step", ticks=5)["keys"]
    expect(page.locator("#keys .down")).to_have_attribute("data-key", key)
    page.click("[data-tab=why]")
    expect(page.locator("#why-places figure")).to_have_count(4)
    expect(page.locator("#why-places figure").first).to_have_class("chosen")


def test_a_duel_starts_with_the_persons_first_key(visit, app, pilot):
    page = visit()
    post(app, "control", paused=False, **PILOT_OPTIONS)
    page.select_option("#line", "duel")
    until_ready(app)
    expect(page.locator("#board-message")).to_contain_text("arrow key")
    assert state_of(app)["rival"]["falling"] == state_of(app)["game"]["falling"]
    page.keyboard.press("Enter")
    wait_for(lambda: state_of(app)["rival"]["pieces"] >= 1 and state_of(app)["game"]["pieces"] == 1)
