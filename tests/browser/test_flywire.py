"""A newcomer gets a measured brain with one click. The files come from a loopback server, and are generated."""

import socket
import threading
from contextlib import contextmanager

import httpx2 as httpx
import uvicorn
from playwright.sync_api import expect

from fruitfly.connectome import store
from fruitfly.connectome.sources import standin
from fruitfly.progress import Progress
from fruitfly.server.app import create_app
from tests import codex
from tests.browser.conftest import choose_brain, go
from tests.graphs import random_graph
from tests.helpers import paused_on, wait_for


@contextmanager
def served_here(start):
    """In this process, so that it sees the test's patches."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(start), log_level="warning", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_for(lambda: server.started)
            with httpx.Client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}/", trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def test_one_click_from_a_generated_brain_to_a_measured_one(visit, own_data, tmp_path, monkeypatch):
    store.store_brain(standin.generate(Progress(), scale=0.08), "made-up", Progress())
    with (
        codex.served_as_official(tmp_path / "codex", monkeypatch) as mirror,
        served_here(paused_on("pure", "made-up")) as client,
    ):
        page = visit(client=client, tolerate="WebSocket|ERR_CONNECTION|409")
        invitation = page.locator(".notice", has_text="Watch a real one")
        expect(invitation).to_contain_text("non-commercial")
        expect(invitation).to_contain_text("Dorkenwald")
        assert not mirror.names
        invitation.get_by_role("button", name="Download FlyWire").dblclick()
        expect(page.locator("#brain-kind")).to_have_text("Measured: FlyWire v783")
        expect(page.locator("#credit")).to_contain_text("CC BY-NC 4.0")
        expect(invitation).to_have_count(0)
        expect(page.locator("#brain-view")).to_have_attribute("data-drawn", str(len(codex.tables()["neurons"])))
        expect(page.locator("#placing")).to_contain_text("estimated")
        page.click("#about-open")
        expect(page.locator("#engineered")).to_contain_text("no traced photoreceptor")
        page.keyboard.press("Escape")
        choose_brain(page, "made-up")
        expect(page.locator("#brain-kind")).to_contain_text("Generated")
        expect(invitation).to_have_count(0)


def test_a_brain_with_no_positions_is_drawn_by_layer_and_says_so(visit, own_data):
    store.store_brain(random_graph(0), "bare", Progress())
    with served_here(paused_on("greedy", "bare")) as client:
        page = visit(client=client, tolerate="WebSocket|ERR_CONNECTION|409")
        expect(page.locator("#placing")).to_contain_text("drawn by layer")
        expect(page.locator("#brain-view")).to_have_attribute("data-drawn", "60")
        go(page, "operate")
        expect(page.locator("#extent")).to_have_count(0)


def test_foraging_offers_to_cut_a_circuit(visit):
    page = visit()
    page.click("[data-task=forage]")
    expect(page.locator("#player b")).to_have_text("reflex")
    page.click("#brain-kind")
    expect(page.locator("#circuit")).to_be_enabled()
