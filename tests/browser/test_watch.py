"""Watch, the opening place. The brain is an imported one."""

import re
import time

from playwright.sync_api import expect

from tests.browser.conftest import choose_player, go, in_both_browsers, picture
from tests.helpers import PILOT_OPTIONS, post, state_of, until_ready, wait_for

TOUR = ("step", "play", "blind", "see", "forage", "rewire", "back")
PIXELS = """canvas => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const all = Array.from({ length: data.length / 4 }, (_, k) => data.subarray(4 * k, 4 * k + 3));
    const white = all.filter((rgb) => Math.min(...rgb) > 225).length;
    return { white, lit: all.filter((rgb) => Math.max(...rgb) > 40).length };
}"""


def rate(page, layer):
    return float(page.get_attribute(f"#rates [data-layer={layer}] data", "value"))


@in_both_browsers
def test_a_visitor_watches_steps_and_blinds_the_fly(visit, app):
    page = visit()
    expect(page.locator("#brain-kind")).to_have_text("Imported, not the official files")
    expect(page.locator("#who")).to_contain_text("DNs' synaptic input")
    expect(page.locator("#notices")).to_contain_text("ranks places poorly")
    page.click("#step")
    page.keyboard.press(".")
    expect(page.locator("#tick")).to_have_text("2")
    eyes, board = picture(page, "#eyes"), picture(page, "#board")
    post(app, "control", speed=16)
    expect(page.locator("#speed")).to_have_text("16×")
    page.click("#faster")
    page.keyboard.press("Space")
    expect(page.locator("#lines")).to_have_text(re.compile(r"\d\d"))
    assert picture(page, "#eyes") != eyes and picture(page, "#board") != board
    wait_for(lambda: state_of(app)["evidence"]["seeing"]["samples"] >= 12)
    page.click("#vision")
    expect(page.locator("#last-game")).to_have_text("Last game: 0 lines")
    expect(page.locator("#pairs [data-layer=photoreceptors] .clear")).to_have_text(re.compile(r"^−\d\d%$"))
    expect(page.locator("#finding")).to_contain_text("darkness lets go of a brake")
    expect(page.locator("#timeline")).to_have_attribute("data-spells", "1")
    page.click("#as-table")
    expect(page.locator("#evidence tbody tr").first).to_contain_text("±")


def test_each_step_moves_the_rates_and_the_caused_spikes_start_at_the_eye(visit, app, small):
    page, seen, pools = visit(), [], []
    for tick in range(1, 6):
        page.click("#step")
        expect(page.locator("#glance-tick")).to_have_text(f"Tick {tick} of this look")
        seen.append(rate(page, "medulla"))
        pools.append(page.inner_text("#pools data >> nth=0"))
        if tick == 1:
            lit = int(wait_for(lambda: int(page.get_attribute("#brain-view", "data-lit") or 0)))
            assert lit <= rate(page, "photoreceptors") * len(small.eye_xy) + 1
    assert len(set(seen)) == 5 and float(pools[0]) == 0 and len(set(pools[2:])) == 3
    caused = int(page.get_attribute("#brain-view", "data-lit"))
    page.click("#caused")
    wait_for(lambda: int(page.get_attribute("#brain-view", "data-lit")) > caused)


def test_the_3d_view_never_burns_out_and_survives_the_loss_of_webgl(visit, app, small):
    page = visit()
    page.click("#caused")
    post(app, "interventions", action="stimulate", current=5)
    post(app, "step", ticks=3)
    view = page.locator("#brain-view")
    wait_for(lambda: int(view.get_attribute("data-lit") or 0) > 0.9 * small.size)
    assert wait_for(lambda: (found := view.evaluate(PIXELS))["lit"] > 1_000 and found)["white"] == 0
    time.sleep(1)  # for the pulses to arrive, after which nothing asks for another picture
    view.evaluate("""async canvas => {
        const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
        await Promise.all([event("webglcontextlost"), loss.loseContext()]);
        await Promise.all([event("webglcontextrestored"), loss.restoreContext()]);
    }""")
    wait_for(lambda: view.evaluate(PIXELS)["lit"] > 1_000, 20)


def test_a_player_with_no_brain_offers_nothing_to_blind(visit, app):
    post(app, "control", vision=False)
    page = visit()
    choose_player(page, "greedy")
    expect(page.locator("#vision, #evidence, #brain-kind")).to_have_count(0)
    assert post(app, "step", ticks=500)["evidence"]["blind"]["pieces"] == 0
    go(page, "operate")
    expect(page.locator("#operate [data-tab]")).to_have_text(["Activate", "Settings"])


@in_both_browsers
def test_the_arrows_in_the_list_of_players_choose_nothing(visit, app):
    post(app, "step", ticks=50)
    page = visit()
    page.click("#player")
    expect(page.locator("#players .choice").first).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#players [value=pilot]")).to_be_focused()
    page.keyboard.press("ArrowDown")
    assert (state_of(app)["line"], state_of(app)["tick"]) == ("glance", 50)
    page.keyboard.press("Enter")
    expect(page.locator("#player b")).to_have_text("pure")


@in_both_browsers
def test_a_person_plays_loses_and_plays_again(visit, app):
    page = visit()
    choose_player(page, "human")
    until_ready(app)
    expect(page.locator("#board-message")).to_have_text("Press an arrow key to start")
    for key in ("ArrowLeft", "ArrowUp", "Space", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pieces")).to_have_text("2")
    page.keyboard.press("p")
    expect(page.locator("#board-message")).to_contain_text("Paused")
    page.click("#pad [data-key=hard_drop]")
    expect(page.locator("#pieces")).to_have_text("3")
    while not (game := state_of(app)["game"])["topped_out"]:
        page.keyboard.press("Space")
        wait_for(lambda game=game: state_of(app)["game"] != game)
    expect(page.locator("#winner")).to_contain_text("The fly wins")
    page.click("#again")
    expect(page.locator("#pieces")).to_have_text("0")
    assert state_of(app)["game"]["seed"] == 1


@in_both_browsers
def test_terms_explain_themselves_on_hover_and_focus(visit):
    page = visit()
    page.hover("#who [data-term=readout]")
    expect(page.locator("#tip")).to_contain_text("It is trained; the brain is not.")
    page.focus("#pace .term")
    expect(page.locator("#tip")).to_contain_text("20 ms")
    page.keyboard.press("Escape")
    expect(page.locator("#tip")).to_be_hidden()


@in_both_browsers
def test_the_tour_has_the_visitor_step_blind_and_rewire(visit, app):
    post(app, "control", paused=False)
    page = visit(newcomer=True)
    page.click("#tour-next")
    for stop in TOUR:
        expect(page.locator("#tour")).to_have_attribute("data-stop", stop)
        for _ in range(6 if stop == "step" else 1):
            page.click("[data-toured]")
        if stop == "step":
            assert wait_for(lambda: state_of(app)["glance_tick"] == 6, 10)
    expect(page.locator("#tour")).to_have_attribute("data-stop", "end")
    page.click("#tour-next")
    page.reload()
    expect(page.locator("#dock")).to_be_visible()
    expect(page.locator("#tour")).to_have_count(0)
    page.click("#tour-start")
    page.click("#tour-skip")
    expect(page.locator("#tour")).to_have_count(0)


def test_the_tour_can_do_each_thing_itself_and_finds_a_player_with_a_brain(visit, app, pilot):
    post(app, "control", line="greedy", **PILOT_OPTIONS)
    page = visit(newcomer=True)
    page.click("#tour-next")
    expect(page.locator("#tour-next")).to_have_text("Let pilot play")
    page.click("#tour-next")
    expect(page.locator("#player b")).to_have_text("pilot")
    until_ready(app)
    for stop in TOUR:
        expect(page.locator("#tour")).to_have_attribute("data-stop", stop)
        for _ in range(6 if stop == "step" else 1):
            page.click("#tour-next")
    expect(page.locator("#tour")).to_have_attribute("data-stop", "end")


def test_space_pauses_after_a_dialog_and_a_persons_game_pauses_out_of_sight(visit, app):
    page = visit()
    page.click("#player")
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    expect(page.locator("#pause")).to_have_text("Pause")
    choose_player(page, "human")
    go(page, "lab")
    expect(page.locator("#pause")).to_have_text("Play")


def test_a_slow_page_skips_to_the_newest_frame(visit, app):
    """Counted in frames, not seconds: after any stall, only the few that may be ahead are left to work through."""
    count_frames = """window.ticks = []; const parse = JSON.parse;
        JSON.parse = (text) => { const value = parse(text); if (value?.plan) ticks.push(value.tick); return value; }"""
    page = visit(script=count_frames)
    post(app, "control", paused=False)
    before = page.evaluate("() => { const end = Date.now() + 2000; while (Date.now() < end); return ticks.length; }")
    newest = post(app, "control", paused=True)["tick"]
    expect(page.locator("#tick")).to_have_text(f"{newest:,}")
    behind = [tick for tick in page.evaluate("ticks")[before:] if tick < newest / 2]
    assert len(behind) <= 3


def test_chinese_follows_the_browser_and_can_be_switched(visit):
    page = visit(locale="zh-CN")
    expect(page.locator("#pause")).to_have_text("继续")
    page.click("#language")
    page.reload()
    expect(page.locator("#pause")).to_have_text("Play")


def test_it_works_without_webgl_and_with_reduced_motion(visit):
    no_webgl = """const original = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return kind.includes("webgl") ? null : original.call(this, kind, options); }"""
    page = visit(script=no_webgl, reduced_motion="reduce")
    expect(page.locator("#brain-message")).to_contain_text("WebGL")
    page.click("#step")
    expect(page.locator("#tick")).to_have_text("1")
