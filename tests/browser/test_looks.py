"""No text is cut off, and axe-core finds nothing serious: in every place, at three widths, in both languages."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import go, needs, type_into
from tests.helpers import finished, post, state_of, until_ready, wait_for

SIZES = {390: 844, 1366: 768, 1920: 1080}
CLIPPED = Path(__file__).with_name("clipped.js").read_text()
SERIOUS = """async () => (await axe.run()).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
IN_DEJAVU = """onload = () => (document.documentElement.style.fontFamily = "DejaVu Sans")"""


@pytest.fixture(scope="module")
def results(server):
    """So that every panel has its fullest content."""
    post(server, "control", task="tetris", line="glance", brain="small", vision=True)
    until_ready(server)
    few = {"episodes": 3, "max_steps": 30}
    asked = {
        "controls": few | {"controls": ["intact", "blind", "shuffled-readout", "pixels"]},
        "measure": few | {"silence": "T4*"},
        "screen": few | {"cells": "Mi1, LC10a"},
        "activation": {"cells": "looming", "trials": 3},
        "evaluate": few,
        "diagnosis": {},
    }
    for kind, body in asked.items():
        post(server, kind, **body)
        assert finished(server, kind)["status"] == "done"


def screens(page, app):
    """Brings up each in turn, and yields its name."""
    for vision in (False, True):
        post(app, "control", vision=vision, paused=False, speed="max")
        wait_for(lambda kind="seeing" if vision else "blind": state_of(app)["evidence"][kind]["samples"] > 2)
    post(app, "control", seed=0, speed=2)
    post(app, "step", ticks=400)
    yield "watch, with the tour"
    page.click("#tour-skip")
    page.click("#as-table")
    yield "the evidence as a table"
    for button, dialog in (("player", "players"), ("brain-kind", "brains"), ("about-open", "about")):
        page.click(f"#{button}")
        expect(page.locator(f"#{dialog} :is(.choice, li)").first).to_be_visible()
        yield dialog
        page.keyboard.press("Escape")
    go(page, "operate", "inspect")
    type_into(page, "#search", "DNa02 L\n")
    expect(page.locator("#neuron")).to_be_visible()
    yield "inspect"
    tabs = {
        "operate": ("lesions", "why", "activation", "settings"),
        "lab": ("training", "controls", "screen", "diagnosis"),
    }
    for place, names in tabs.items():
        for tab in names:
            go(page, place, tab)
            expect(page.locator(f"#tab-{tab} :is(.result, #why-cells, #seed)")).to_be_visible()
            yield tab
    for task in ("dodge", "forage"):
        post(app, "control", task=task)
        until_ready(app)
        post(app, "step", ticks=100)
        for place in ("operate", "watch"):
            go(page, place)
            expect(page.locator(f"body[data-task={task}] #circuit-key")).to_be_visible()
            yield f"{task}, {place}"
    post(app, "control", task="tetris", line="human", paused=True)
    expect(page.locator("#pad")).to_be_visible()
    yield "a person's game"


@pytest.mark.parametrize(
    ("width", "locale", "script"),
    [*((width, locale, "") for width in SIZES for locale in ("en", "zh-CN")), (1366, "en", IN_DEJAVU)],
    ids=lambda value: "dejavu" if value == IN_DEJAVU else str(value),
)
def test_no_text_is_cut_off(results, visit, app, width, locale, script):
    page = visit(newcomer=True, script=script, locale=locale, viewport={"width": width, "height": SIZES[width]})
    assert {name: found for name in screens(page, app) if (found := page.evaluate(CLIPPED))} == {}
    assert script or page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]


def test_the_check_finds_text_that_is_cut_off(visit):
    page = visit()
    page.evaluate("document.querySelector('#pause').style = 'min-width: 0; width: 20px; overflow: hidden'")
    assert any("Play" in found for found in page.evaluate(CLIPPED))


@pytest.mark.parametrize(("width", "locale"), [(1366, "en"), (390, "zh-CN")])
def test_axe_finds_nothing_serious(results, visit, app, width, locale):
    axe = Path(needs(os.environ.get("AXE_CORE"), "Put the location of axe-core's axe.min.js in AXE_CORE.")).read_text()
    page = visit(newcomer=True, script=axe, locale=locale, viewport={"width": width, "height": SIZES[width]})
    assert {name: found for name in screens(page, app) if (found := page.evaluate(SERIOUS))} == {}


def test_on_a_phone_step_stays_beside_the_brain_and_keys_are_large(visit, app):
    page = visit(newcomer=True, viewport={"width": 390, "height": 844}, has_touch=True)
    page.tap("#tour-next")
    page.tap("#step")
    expect(page.locator("#tick")).to_have_text("1")
    brain, dock = (page.locator(part).bounding_box() for part in ("#brain-view", "#dock"))
    assert 0 <= brain["y"] < brain["y"] + brain["height"] <= dock["y"] and dock["y"] + dock["height"] <= 845
    post(app, "control", line="human")
    expect(page.locator("#pad button")).to_have_count(5)
    assert all(
        min(box["width"], box["height"]) >= 44
        for key in page.locator("#pad button").all()
        if (box := key.bounding_box())
    )
