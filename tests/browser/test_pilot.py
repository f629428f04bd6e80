"""Tetris in real time, in headless Chromium."""

from playwright.sync_api import expect

from tests.browser.conftest import choose_player, go, picture
from tests.helpers import PILOT_OPTIONS, post, state_of, until_ready, wait_for


def test_a_pool_rises_tick_by_tick_and_lights_its_key(visit, app, pilot):
    page = visit()
    post(app, "control", line="pilot", **PILOT_OPTIONS)
    until_ready(app)
    post(app, "control", paused=True, seed=0)
    levels = page.locator("#pools data")
    expect(levels).to_have_text(["0.0"] * 4)
    page.keyboard.press(".")
    expect(levels).to_have_text(["2.0"] * 4)  # nothing seen has reached the DNs yet
    expect(page.locator("#fly")).to_have_attribute("data-down", "")
    resting = picture(page, "#fly")
    (key,) = post(app, "step", ticks=5)["keys"]
    expect(page.locator("#fly")).to_have_attribute("data-down", key)
    wait_for(lambda: picture(page, "#fly") != resting)
    go(page, "operate", "why")
    expect(page.locator("#why-places figure")).to_have_count(4)
    expect(page.locator("#why-places figure").first).to_have_class("chosen")


def test_a_duel_starts_with_the_persons_first_key(visit, app, pilot):
    page = visit()
    post(app, "control", paused=False, **PILOT_OPTIONS)
    choose_player(page, "duel")
    until_ready(app)
    expect(page.locator("#board-message")).to_contain_text("arrow key")
    assert state_of(app)["rival"]["falling"] == state_of(app)["game"]["falling"]
    page.keyboard.press("Enter")
    wait_for(lambda: state_of(app)["rival"]["pieces"] >= 1 and state_of(app)["game"]["pieces"] == 1)


def test_the_flys_loss_is_shown_and_the_person_wins(visit, app, pilot):
    post(app, "control", line="duel", silenced=True, **PILOT_OPTIONS)
    until_ready(app)
    page = visit()
    page.keyboard.press("ArrowUp")
    wait_for(lambda: not state_of(app)["waiting"])
    moved = 0
    while not (state := post(app, "step", ticks=100))["winner"]:
        if state["game"]["pieces"] > moved:  # the person spreads the pieces out, and lets them fall
            moved = state["game"]["pieces"]
            post(app, "control", paused=False)
            for key in (["left"] * 4, ["right"] * 4, [])[moved % 3]:
                post(app, "key", key=key)
    expect(page.locator("#winner")).to_contain_text("You win!")
    expect(page.locator("#rival-score")).to_contain_text("The fly topped out")
