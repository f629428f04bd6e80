import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=int(os.environ.get("PAGE_TIMEOUT_MS", 60_000)))
_NAMES = ("chromium", "chromium-browser", "google-chrome")


def picture(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path and not os.environ.get("CI"):
        pytest.skip("Put Chromium on PATH, or its location in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def visit(browser, app):
    """Opens the page. The test fails on any console error, dialog, or request to another server."""
    contexts, problems = [], []

    def open_page(query="", client=app, script="", tolerate=None, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page, address = contexts[-1].new_page(), str(client.base_url)
        page.add_init_script(script)
        page.on(
            "console",
            lambda m: m.type == "error" and not (tolerate and re.search(tolerate, m.text)) and problems.append(m.text),
        )
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        page.goto(address + query)
        expect(page.locator("#brain-view[data-drawn]")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
