"""The third game in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose_brain, choose_player, in_both_browsers, picture
from tests.helpers import post, state_of, until_ready, wait_for


@pytest.fixture
def page(visit, app):
    page = visit()
    page.get_by_role("button", name="Forage").click()
    expect(page.locator("#senses small")).to_have_text(["LC9 L", "LC9 R", "LC16 L", "LC16 R"])
    until_ready(app)
    return page


def on_screen(page, x, y):
    box = page.locator("#field").bounding_box()
    scale = min(box["width"] / 900, box["height"] / 600)
    return box["x"] + box["width"] / 2 + (x - 450) * scale, box["y"] + box["height"] / 2 + (y - 300) * scale


@in_both_browsers
def test_the_mouse_places_food_and_drags_a_stone(page, app):
    scene = post(app, "control", paused=True, seed=0)["game"]
    expect(page.locator("#forage-left")).to_have_text("36")
    page.mouse.click(*on_screen(page, 450, 30))
    expect(page.locator("#game-says")).to_contain_text("neither scored nor learned from")
    assert state_of(app)["game"]["food_at"] == pytest.approx([450, 30], abs=3)

    x, y, _ = scene["discs"][0]
    page.mouse.move(*on_screen(page, x + 10, y))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 210, 120), steps=8)
    page.mouse.up()
    wait_for(lambda: state_of(app)["game"]["discs"][0][:2] == pytest.approx([200, 120], abs=3))
    page.click("#new-scene")
    expect(page.locator("#game-says")).to_contain_text("Click to move the food")


def test_the_switch_rewires_what_is_drawn_and_the_page_says_so(page, app):
    post(app, "control", paused=True)
    page.click("#silence-pursuit-L")
    expect(page.locator("#experiment-says")).to_contain_text("only to the right")
    measured = picture(page, "#circuit-view")
    page.click("#rewire")
    expect(page.locator("#brain-kind")).to_contain_text("Rewired at random")
    wait_for(lambda: picture(page, "#circuit-view") != measured)
    page.click("#rewire")
    expect(page.locator("#brain-kind")).to_contain_text("Measured")
    expect(page.locator("#silence-pursuit-L")).to_have_attribute("aria-pressed", "true")


def test_the_rank_is_shown_for_its_own_brain_only(page, app):
    post(app, "controls", lines=["reflex"], controls=["intact", "rewired"], training_seeds=3, episodes=2)
    expect(page.locator("#ranking")).to_contain_text("ranks 1 of 4, p = 0.25")
    choose_brain(page, "small")
    expect(page.locator("#notices")).to_contain_text("carry no measured circuit")
    expect(page.locator("#ranking")).to_be_hidden()


def test_a_person_steers_with_the_arrows(page, app):
    choose_player(page, "human")
    expect(page.locator("#board-message")).to_have_text(re.compile("arrow key"))
    x, y, heading = state_of(app)["game"]["fly"]
    page.keyboard.down("ArrowLeft")
    wait_for(lambda: state_of(app)["game"]["action"] == [-1, 0])
    assert state_of(app)["game"]["fly"][:2] == [x, y] and state_of(app)["game"]["fly"][2] != heading
    page.keyboard.up("ArrowLeft")
    page.keyboard.down("ArrowUp")
    wait_for(lambda: state_of(app)["game"]["fly"][:2] != [x, y] and state_of(app)["rival"]["steps"])
    page.keyboard.up("ArrowUp")
