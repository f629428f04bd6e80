"""Activations and screens on the page."""

from playwright.sync_api import expect

from tests.browser.conftest import go


def test_a_ready_made_activation_spreads_in_the_3d_view_and_gives_it_back(visit):
    page = visit("#operate/activation")
    expect(page.locator("#brain-view[data-drawn]")).to_be_visible()
    own = page.get_attribute("#brain-view", "data-drawn")
    page.get_by_role("button", name="Pursuit → DNp09").click()
    expect(page.locator("#tab-activation tbody th").first).to_have_text("DNp09 L")
    expect(page.locator("#tab-activation .rank")).to_contain_text("ranks 1 of 20")
    expect(page.locator(".raster path").nth(4)).not_to_have_attribute("d", "")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", "80")
    expect(page.locator("#brain-says")).to_contain_text("circuit80")
    page.click("#spread-stop")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", own)
    expect(page.locator("#brain-says")).not_to_contain_text("circuit80")

    page.click("#activation-form [name=silence]")
    page.keyboard.type("lc9 left\n")
    expect(page.locator("#tab-activation tbody th").first).to_have_text("DNp09 R")
    expect(page.locator("#spread-stop")).to_be_visible()
    page.click("[data-tab=why]")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", own)


def test_a_screen_is_typed_in_and_ranked(visit):
    page = visit()
    page.get_by_role("button", name="Forage").click()
    expect(page.locator("#senses small")).to_have_count(4)
    go(page, "lab", "screen")
    page.click("#screen-form [name=cells]")
    page.keyboard.type("LC21, lc9")
    page.keyboard.press("Tab")
    page.keyboard.type("8\n")
    expect(page.locator("#screen-result .finding")).to_have_text("Groups with a clear cost: 1 of 2.")
    expect(page.locator("#screen-result tbody th")).to_have_text(["LC9", "LC21"])
    expect(page.locator("#screen-result .verdict")).to_contain_text("matter in particular")
