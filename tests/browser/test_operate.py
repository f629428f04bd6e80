"""Operate: inspection, lesions and settings, also during a replay."""

import re

from playwright.sync_api import expect

from fruitfly.lab import provenance
from tests.browser.conftest import choose_player, go, in_both_browsers, rewind, type_into
from tests.helpers import TETRIS, post, state_of, until_ready, wait_for
from tests.releases import HOSTILE


def stepped(page, app, ticks):
    """So that the page has that frame."""
    tick = post(app, "step", ticks=ticks)["tick"]
    expect(page.locator("#tick")).to_have_text(f"{tick:,}")


@in_both_browsers
def test_search_inspect_and_follow_a_partner(visit, app):
    page = visit()
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()
    page.keyboard.type("dna2o")
    page.locator("#matches button", has_text="DNa02").click()
    page.locator("#found button", has_text="DNa02 L").click()
    expect(page.locator("#neuron-facts")).to_contain_text(re.compile(r"Descending · left\s*Class\s*descending_neuron"))
    post(app, "step", ticks=5)
    expect(page.locator("#voltage")).not_to_have_attribute("data-points", "0")
    page.locator("#upstream button").first.click()
    expect(page.locator("#neuron-name")).not_to_contain_text("DNa02 L")
    name = page.inner_text("#neuron-name")
    expect(page).to_have_url(re.compile(f"cell={name.split()[-1]}"))
    page.reload()
    expect(page.locator("#neuron-name")).to_have_text(name)
    page.dblclick("#silence-cell")
    expect(page.locator("#neuron-done")).to_contain_text("is silenced")
    assert [each["cells"] for each in state_of(app)["interventions"]] == [1]


def test_search_lists_both_sides_goes_on_and_enter_opens_what_was_typed(visit):
    page = visit("#operate/inspect")
    type_into(page, "#search", "Mi1")
    expect(page.locator("#found .cell")).to_have_count(24)
    expect(page.locator("#found .cell >> nth=1")).to_contain_text("Mi1 R")
    page.click("#more")
    expect(page.locator("#found .cell")).to_have_count(96)
    type_into(page, "#search", "onerror\n")
    expect(page.locator("#neuron-name")).to_contain_text(HOSTILE)  # a name from a file stays text


def test_the_3d_view_draws_every_placed_cell_and_can_be_clicked(visit, app):
    page = visit("#operate")
    expect(page.locator("#brain-view")).to_have_attribute("data-drawn", str(app.get("/api/graph").json()["drawn"]))
    whole = page.locator("#brain-view").screenshot()
    page.click("#extent")
    expect(page.locator("#extent")).to_have_text("With the cord")
    wait_for(lambda: page.locator("#brain-view").screenshot() != whole)
    box = page.locator("#brain-view").bounding_box()
    page.mouse.click(box["x"] + 0.42 * box["width"], box["y"] + 0.45 * box["height"])
    expect(page.locator("#neuron-name")).to_contain_text("·")


def test_a_guided_experiment_leaves_the_visitors_lesions_alone(visit, app):
    page = visit("#operate/lesions")
    type_into(page, "#operation input", "t4a")
    page.dblclick("#apply-silence")
    page.dblclick("#cover-L")
    expect(page.locator("#interventions li")).to_have_count(2)
    page.locator("#interventions button").first.dblclick()
    expect(page.locator("#interventions")).to_have_text(re.compile(r"^\s*Cover eye \(left\)"))
    page.click("[data-guided=projection]")
    expect(page.locator(".result .finding")).to_contain_text("A short refit does not undo it")
    expect(page.locator(".result .measured")).to_have_text(re.compile(r"on: Silence Projection: [\d,]+ cells\.$"))
    assert [each["action"] for each in state_of(app)["interventions"]] == ["cover"]


def test_a_replay_steps_plays_to_its_end_and_leaves_the_game_alone(visit, app):
    page = visit("#operate/why")
    decisions = []
    for _ in range(3):
        stepped(page, app, 300)
        best = max(app.get("/api/decision").json()["scores"])
        expect(page.locator("#why-places .chosen")).to_have_text(f"+{best:.1f}")
        decisions.append(page.inner_text("#why-cells"))
    post(app, "interventions", action="silence", name="projection")
    rewind(page)
    expect(page.locator("#why-empty")).to_be_visible()
    while page.inner_text("#tick") != "300":
        position = int(page.input_value("#scrub"))
        page.click("#step")
        expect(page.locator("#scrub")).to_have_value(str(position + 1))
    expect(page.locator("#why-cells")).to_have_text(decisions[0], use_inner_text=True)
    assert len(set(decisions)) == 3 and state_of(app)["tick"] == 900
    page.click("[data-tab=lesions]")
    expect(page.locator("#interventions")).to_contain_text("Silence Projection")
    page.click("#pause")
    expect(page.locator("#live")).to_be_disabled()
    expect(page.locator("#tick")).to_have_text("900")
    with page.expect_download() as download:
        page.click("#export")
    rows = download.value.path().read_text().splitlines()
    assert rows[0].startswith("tick,line,brain,measured,vision,photoreceptors")
    assert rows[-1].startswith("900,glance,small,0,1,0.")


def test_the_voltage_follows_a_replay_and_the_raster_ends_with_the_game(visit, app):
    post(app, "control", line="pure", rows=6)
    until_ready(app)
    page = visit("#operate/inspect")
    type_into(page, "#search", "DNa02 L\n")
    expect(page.locator("#neuron-name")).to_contain_text("DNa02 L")
    wait_for(lambda: stepped(page, app, 1) or page.get_attribute("#voltage", "data-points") not in ("0", "1"))
    rewind(page)
    expect(page.locator("#voltage")).to_have_attribute("data-points", "0")
    page.keyboard.press("l")
    wait_for(lambda: post(app, "step", ticks=20)["game"]["topped_out"])
    stepped(page, app, 1)
    frames = page.get_attribute("#raster", "data-frames")
    for _ in range(3):
        stepped(page, app, 1)
    assert page.get_attribute("#raster", "data-frames") == frames


def test_why_ends_with_a_restart_and_what_is_engineered_is_a_key_away(visit, app):
    post(app, "step", ticks=300)
    page = visit("#operate/why")
    expect(page.locator("#why-cells button")).to_have_count(12)
    page.click("[data-tab=settings]")
    page.click("#restart")
    page.click("[data-tab=why]")
    expect(page.locator("#why-empty")).to_be_visible()
    page.keyboard.press("?")
    expect(page.locator("#engineered li")).to_have_text(list(provenance.engineered(TETRIS).values()))


@in_both_browsers
def test_a_slider_changes_the_dynamics_and_shortcuts_go_on_working(visit, app):
    page = visit()
    go(page, "operate", "settings")
    choose_player(page, "pure")
    page.locator("#option-tonic").press("Home")
    wait_for(lambda: state_of(app)["options"]["tonic"] == 0 and app.get("/api/health").json()["ready"])
    assert post(app, "step", ticks=150)["rates"]["cord"] == 0
    page.keyboard.press(".")
    expect(page.locator("#tick")).to_have_text("151")
    page.click("#reset-options")
    expect(page.locator("#option-tonic")).to_have_value("0.18")


def test_a_value_that_the_server_never_took_does_not_stay(visit, app):
    post(app, "control", line="pure")
    page = visit("#operate/settings", tolerate="400|ERR_FAILED")
    type_into(page, "#option-rows", "7.5")
    page.keyboard.press("Tab")
    expect(page.locator("#toast")).to_contain_text("a whole number")
    expect(page.locator("#option-rows")).to_have_value("20")
    page.route("**/api/control", lambda route: route.abort())
    page.locator("#option-tonic").press("Home")
    expect(page.locator("#toast")).to_contain_text("connection is lost")
    expect(page.locator("#option-tonic")).to_have_value("0.18")
