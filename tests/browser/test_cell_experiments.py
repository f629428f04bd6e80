"""Activations and screens on the page."""

from playwright.sync_api import expect


def test_a_ready_made_activation_spreads_in_the_3d_view_and_gives_it_back(visit):
    page = visit()
    own = page.get_attribute("#brain-view", "data-drawn")
    page.click("[data-tab=activation]")
    page.get_by_role("button", name="Pursuit → DNp09").click()
    expect(page.locator("#job-activation tbody th").first).to_have_text("DNp09 L")
    expect(page.locator("#job-activation .rank")).to_contain_text("ranks 1 of 20")
    expect(page.locator(".raster path").nth(4)).not_to_have_attribute("d", "")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", "80")
    expect(page.locator("#cns-title")).to_contain_text("circuit80")
    page.click("#spread-stop")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", own)
    expect(page.locator("#cns-title")).to_have_text("Nervous system")

    page.click("#activation-form [name=silence]")
    page.keyboard.type("lc9 left\n")
    expect(page.locator("#job-activation tbody th").first).to_have_text("DNp09 R")
    expect(page.locator("#spread-stop")).to_be_visible()
    page.click("[data-tab=why]")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", own)


def test_a_screen_is_typed_in_and_ranked(visit):
    page = visit()
    page.get_by_role("button", name="Forage").click()
    expect(page.locator("#senses small")).to_have_count(4)
    page.click("[data-tab=screen]")
    page.click("#screen-form [name=cells]")
    page.keyboard.type("LC21, lc9")
    page.keyboard.press("Tab")
    page.keyboard.type("8\n")
    expect(page.locator("#job-screen .finding")).to_have_text("Groups with a clear cost: 1 of 2.")
    expect(page.locator("#job-screen tbody th")).to_have_text(["LC9", "LC21"])
    expect(page.locator("#job-screen .verdict")).to_contain_text("matter in particular")
