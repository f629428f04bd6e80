"""Links, the address, and clips."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import go, in_both_browsers, type_into
from tests.helpers import post, state_of, wait_for


def restored(state):
    done = [(each["action"], each["cells"], each["side"], each["current"]) for each in state["interventions"]]
    return (
        state["game"]["seed"],
        state["brain"]["name"],
        done,
        *(state[key] for key in ("task", "line", "speed", "vision", "options")),
    )


@in_both_browsers
def test_a_link_restores_the_game_and_all_that_was_done(visit, app):
    post(app, "control", line="pure", brain="tiny", seed=7, speed=0.5, vision=False, tonic=0.1, rows=12)
    post(app, "interventions", action="stimulate", cell=3, current=0.5)
    wanted = restored(post(app, "interventions", action="silence", name="descending, lamina", side="L"))
    page = visit()
    expect(page).to_have_url(re.compile("do=silence"))
    link = page.url
    page.close()
    post(app, "control", line="glance", brain="small", seed=1, speed=2, vision=True, tonic=0.2, rows=20)
    post(app, "interventions", action="cover", side="R")
    visit(link.removeprefix(str(app.base_url)))
    wait_for(lambda: restored(state_of(app)) == wanted, 30)


def test_the_seed_on_screen_is_in_the_box_and_the_address(visit, app):
    page = visit("?line=Random&seed=12#operate/settings")
    expect(page.locator("#seed")).to_have_value("12")
    wait_for(lambda: post(app, "step", ticks=50)["game"]["seed"] == 13)
    expect(page.locator("#seed")).to_have_value("13")
    expect(page).to_have_url(re.compile("line=random.*seed=13"))
    page.click("[data-option=pieces] [value=uniform]")
    wait_for(lambda: state_of(app)["options"]["pieces"] == "uniform")
    assert state_of(app)["game"]["seed"] == 13
    other = visit()
    type_into(page, "#seed", "34\n")
    expect(other).to_have_url(re.compile("seed=34"))


@in_both_browsers
def test_back_and_reload_leave_the_running_game_alone(visit, app):
    page = visit()
    expect(page).to_have_url(re.compile("seed=0"))
    go(page, "lab")
    post(app, "control", seed=5)
    post(app, "step", ticks=40)
    page.evaluate("history.back()")
    expect(page.locator("#game-stage")).to_be_visible()
    expect(page).to_have_url(re.compile("seed=5"))
    page.goto("about:blank")
    post(app, "control", seed=6)
    post(app, "step", ticks=40)
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile("seed=6"))
    page.reload()
    expect(page.locator("#tick")).to_have_text("40")


def test_a_link_to_a_brain_that_is_not_here_says_so_and_restores_the_rest(visit, app):
    page = visit("?task=tetris&line=pure&brain=malecns&speed=4&seed=3", tolerate="400")
    expect(page.locator("#toast")).to_contain_text("There is no brain called 'malecns'")
    expect(page).to_have_url(re.compile("line=pure&brain=small&speed=4&seed=3"))


def test_a_link_starts_its_game_again_and_never_starts_a_run(visit, app):
    post(app, "step", ticks=50)
    expect(visit("?line=glance&brain=small&speed=2&seed=0").locator("#tick")).to_have_text("0")
    runs = app.get("/api/learning").json()["runs"]
    page = visit("?task=tetris&line=plastic&brain=small&speed=max&run=theirs")
    expect(page.locator("#toast")).to_contain_text("not on this machine")
    assert state_of(app)["line"] == "glance" and app.get("/api/learning").json()["runs"] == runs


def test_the_buttons_copy_a_link_and_record_a_clip(visit, app):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.click("#copy-link")
    expect(page.locator("#toast")).to_contain_text("Copied")
    assert "line=glance&brain=small" in page.evaluate("navigator.clipboard.readText()")
    page.click("#pause")
    page.click("#record")
    expect(page.locator("#record")).to_have_text(re.compile("[2-9] s"))
    with page.expect_download() as download:
        page.click("#record")
    video = download.value.path().read_bytes()
    assert (
        download.value.suggested_filename == "fruitfly.webm" and video[:4] == b"\x1aE\xdf\xa3" and len(video) > 20_000
    )
