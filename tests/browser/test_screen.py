"""The first screen, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from fruitfly.lab.benchmark.serving import launched
from tests.browser.conftest import picture
from tests.helpers import (
    post,
    wait_for,
)


def test_a_visitor_watches_steps_and_blinds_the_fly(visit, app):
    page = visit()
    expect(page.locator("#brain-kind")).to_have_text("Imported, not the official files")
    expect(page.locator("#who")).to_contain_text("DNs' synaptic input")
    expect(page.locator("#notice")).to_contain_text("ranks places poorly")
    page.click("#step")
    page.keyboard.press(".")
    expect(page.locator("#glance-tick")).to_have_text("Tick 2 of this glance")
    eyes, board = picture(page, "#eyes"), picture(page, "#board")
    page.select_option("#speed", "max")
    page.locator("h1").click()
    page.keyboard.press("Space")
    expect(page.locator("#lines")).to_have_text(re.compile(r"\d\d"))
    assert picture(page, "#eyes") != eyes and picture(page, "#board") != board
    wait_for(lambda: app.get("/api/state").json()["evidence"]["seeing"]["samples"] >= 12)
    page.click("#vision")
    expect(page.locator("#pace")).to_contain_text("last game: 0 lines")
    expect(page.locator("#evidence tbody tr").first.locator(".clear")).to_contain_text("−")


def test_two_tabs_agree_and_the_address_holds_line_and_seed(visit):
    one, other = visit("?line=Pure&seed=12"), visit()
    expect(other.locator("#line")).to_have_value("pure")
    expect(other.locator("#pools u").first).to_be_visible()
    other.fill("#seed", "34")
    other.click("#restart")
    expect(one.locator("#seed")).to_have_value("34")
    expect(one).to_have_url(re.compile("line=pure&seed=34&task=tetris"))
    other.select_option("#brain", "tiny")
    expect(one.locator("#brain-size")).to_contain_text("15 neurons")


def test_replay_and_export(visit, app):
    page = visit()
    expect(page.locator("#pace")).to_contain_text("Tick 0")
    first = picture(page, "#board")
    for _ in range(3):
        post(app, "step", ticks=200)
    expect(page.locator("#pace")).to_contain_text("Tick 600")
    page.locator("#scrub").fill("0")
    expect(page.locator("#pace")).to_contain_text("Tick 0")
    assert picture(page, "#board") == first
    page.select_option("#replay-speed", "0.1")
    expect(page.locator("#pace")).to_contain_text("Tick 600")
    page.click("#live")
    expect(page.locator("#live")).to_be_disabled()
    with page.expect_download() as download:
        page.click("#export")
    rows = download.value.path().read_text().splitlines()
    assert rows[0].startswith("tick,line,brain,measured,vision,photoreceptors") and rows[-1].startswith(
        "600,glance,small,0,1,0."
    )


def test_playing_against_the_fly(visit):
    page = visit()
    page.click("#pause")
    page.select_option("#line", "human")
    expect(page.locator("#board-message")).to_have_text("Press an arrow key to start")
    for key in ("ArrowLeft", "ArrowUp", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pieces")).to_have_text("2")
    expect(page.locator("#rival-score")).to_contain_text("The fly")


def test_chinese_follows_the_browser_and_can_be_switched(visit):
    page = visit(locale="zh-CN")
    expect(page.locator("#pause")).to_have_text("继续")
    page.click("#language")
    page.reload()
    expect(page.locator("#pause")).to_have_text("Play")


@pytest.mark.parametrize(("width", "height"), [(360, 740), (1366, 768), (3840, 2160)])
def test_it_fits_without_webgl_and_with_reduced_motion(visit, width, height):
    no_webgl = """const original = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return kind.includes("webgl") ? null : original.call(this, kind, options); };"""
    page = visit(script=no_webgl, reduced_motion="reduce", viewport={"width": width, "height": height})
    expect(page.locator("#brain-message")).to_contain_text("WebGL")
    page.click("#step")
    expect(page.locator("#pace")).to_contain_text("Tick 1")
    page.click("[data-tab=operate]")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert width < 1000 or page.evaluate("document.documentElement.scrollHeight") <= height


def test_a_lost_connection_shows_and_recovers_and_so_does_a_failure(visit, own_data):
    options = "--brain", "small", "--line", "greedy"
    with launched(*options) as (_, client):
        page = visit(client=client, tolerate="WebSocket|400")
    expect(page.locator("#notice")).to_contain_text("connection is lost")
    (own_data / "brains" / "tiny.graph").write_bytes(b"damaged")
    with launched(*options, "--port", str(client.base_url.port)):
        expect(page.locator("#notice")).to_be_hidden()
        page.select_option("#brain", "tiny")
        expect(page.locator("#toast")).to_contain_text("cannot be read")
