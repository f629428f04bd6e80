import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=int(os.environ.get("PAGE_TIMEOUT_MS", 60_000)))
_PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
_HOW = {"chromium": {"args": ["--enable-unsafe-swiftshader"]}, "firefox": {"channel": "moz-firefox"}}

in_both_browsers = pytest.mark.parametrize("browser", _PROGRAMS, indirect=True)


def needs(found, advice):
    if not found and not os.environ.get("CI"):
        pytest.skip(advice)
    assert found, advice
    return found


def picture(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


def go(page, place, tab=None):
    page.click(f"#to-{place}")
    if tab:
        page.click(f"[data-tab={tab}]")


def choose_player(page, line):
    page.click("#player")
    page.click(f"#players [value={line}]")
    expect(page.locator("#player b")).to_have_text(line)


def choose_brain(page, brain):
    page.click("#brain-kind")
    page.click(f"#brains [value={brain}]")


def type_into(page, field, text):
    page.click(field)
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def rewind(page):
    """To the first frame of the replay."""
    page.locator("#scrub").click(position={"x": 1, "y": 5})
    page.locator("#scrub").press("Home")
    page.locator("#scrub").blur()
    expect(page.locator("#live")).to_be_enabled()


@pytest.fixture(scope="package")
def launch():
    browsers = {}
    with sync_playwright() as playwright:

        def launched(name):
            if name not in browsers:
                path = os.environ.get(name.upper()) or next(filter(None, map(shutil.which, _PROGRAMS[name])), None)
                needs(path, f"Put {name} on PATH, or its location in {name.upper()}.")
                browsers[name] = getattr(playwright, name).launch(executable_path=path, **_HOW[name])
            return browsers[name]

        yield launched


@pytest.fixture
def browser(launch, request):
    return launch(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser, app):
    """Opens the page. The test fails on any console error, dialog, or request to another server."""
    contexts, problems = [], []

    def open_page(query="", client=app, script="", tolerate=None, newcomer=False, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page, address = contexts[-1].new_page(), str(client.base_url)
        ours = (address, f"blob:{address.rstrip('/')}", "about:")
        page.add_init_script(script + ("" if newcomer else "; try { localStorage.toured = 'yes' } catch {}"))
        page.on(
            "console",
            lambda m: m.type == "error" and not (tolerate and re.search(tolerate, m.text)) and problems.append(m.text),
        )
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(ours) or problems.append(request.url))
        page.goto(address + query)
        expect(page.locator("#dock")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
