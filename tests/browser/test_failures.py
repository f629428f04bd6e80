"""What the page says when something goes wrong."""

from playwright.sync_api import expect

from fruitfly.lab.benchmark.serving import launched
from tests.browser.conftest import choose_brain, type_into
from tests.helpers import ON_GLANCE


def test_a_lost_connection_shows_and_recovers_and_so_does_a_damaged_brain(visit, own_data):
    options = "--brain", "small", "--line", "pure"
    with launched(*options) as (_, client):
        page = visit(client=client, tolerate="WebSocket|400|ERR_CONNECTION")
    expect(page.locator("#notices")).to_contain_text("connection is lost")
    (own_data / "brains" / "tiny.graph").write_bytes(b"damaged")
    with launched(*options, "--port", str(client.base_url.port)):
        expect(page.locator("#notices")).to_be_hidden()
        choose_brain(page, "tiny")
        expect(page.locator("#toast")).to_contain_text("That brain's file cannot be read.")


def test_a_failed_download_hides_no_other_notice_and_can_be_dismissed(visit, own_data):
    """A proxy setting that cannot be used fails the download before it opens any connection."""
    unusable = dict.fromkeys(("HTTPS_PROXY", "https_proxy"), "gopher://proxy") | dict.fromkeys(
        ("NO_PROXY", "no_proxy"), ""
    )
    with launched(*ON_GLANCE, **unusable) as (_, client):
        page = visit(client=client, tolerate="WebSocket", locale="zh-CN")
        page.click("#brain-kind")
        page.click("#brains [data-fetch=malecns]")
        failure = page.locator(".notice", has_text="无法使用")
        expect(failure).to_be_visible()
        expect(page.locator(".notice")).to_have_count(2)
        failure.get_by_role("button").click()
        expect(page.locator(".notice")).to_have_count(1)


def test_a_refusal_follows_the_language(visit):
    page = visit("#operate/lesions", tolerate="400", locale="zh-CN")
    type_into(page, "#operation input", "DNa0\n")
    expect(page.locator("#toast")).to_contain_text("没有叫 'dna0' 的类型、类别或层。 最接近的有：DNa0")
    page.click("#language")
    expect(page.locator("#toast")).to_contain_text("No type, class or layer is called 'dna0'.")
