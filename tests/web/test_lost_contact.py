"""Self-refreshing pages in Chromium, while the service does not answer."""

import signal
from datetime import UTC, datetime

import httpx
import pytest
from playwright.sync_api import expect

from storage.errors import OutageError
from tests.support.servers import free_port, until
from tests.web.served import PASSWORD
from tests.web.test_browser import log_in, press

WAIT_MS = 60_000
PROXY_PAGE = {"content_type": "text/html", "body": '<h1>Back soon</h1><p id="state">maintenance</p>'}
FAULTS = {
    "dead": lambda route: route.abort("connectionrefused"),
    "bad gateway": lambda route: route.fulfill(status=502, **PROXY_PAGE),
    "proxy's 404": lambda route: route.fulfill(status=404, **PROXY_PAGE),
    "proxy's 200": lambda route: route.fulfill(status=200, **PROXY_PAGE),
}


def await_lost_contact(page):
    expect(page.get_by_role("alert")).to_contain_text("lost contact", timeout=WAIT_MS)
    expect(page.locator("[data-live]:visible")).to_have_count(0)


def await_contact(page, text):
    expect(page.get_by_role("alert")).to_have_count(0, timeout=WAIT_MS)
    expect(page.locator("#state")).to_be_visible()
    expect(page.locator("#state")).to_contain_text(text, timeout=WAIT_MS)


@pytest.fixture
def sweeping(page, app):
    """The page of an assignment whose sweep is under way."""
    page.goto(app.url + app.assignment())
    log_in(page, "ines")
    page.check("[name=style]")
    press(page, "Start a sweep")
    return page


@pytest.mark.parametrize("fault", FAULTS)
def test_a_sweep_is_not_shown_as_under_way_without_contact(sweeping, fault):
    sweeping.route(sweeping.url, FAULTS[fault])
    await_lost_contact(sweeping)
    assert "under way" not in sweeping.inner_text("main")
    sweeping.unroute(sweeping.url)
    await_contact(sweeping, "under way")


def test_the_services_own_503_is_lost_contact_and_what_happened_meanwhile_is_shown(sweeping, app, monkeypatch):
    def fail():
        raise OutageError("its address", "The database is away.")

    with monkeypatch.context() as patch:
        patch.setattr(app.store, "reading", fail)
        await_lost_contact(sweeping)
    app.finish_sweeps()
    await_contact(sweeping, "Open the report")


def test_an_ended_login_leads_to_the_login_page(sweeping):
    sweeping.context.clear_cookies()
    expect(sweeping.locator("[name=password]")).to_be_visible(timeout=WAIT_MS)


def test_the_operations_page_outlasts_a_frozen_and_a_killed_service(page, product):
    port = free_port()

    def serve():
        server = product.start("serve", "--port", port)
        until(lambda: httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False), ignoring=httpx.HTTPError)
        return server

    product.run("user", "add", "root", "--admin", typed=f"{PASSWORD}\n")
    server = serve()
    page.goto(f"http://127.0.0.1:{port}/operations")
    log_in(page, "root")

    server.send_signal(signal.SIGSTOP)
    await_lost_contact(page)
    thawed = datetime.now(UTC)
    server.send_signal(signal.SIGCONT)
    await_contact(page, "Live workers")

    server.kill()
    await_lost_contact(page)
    since = page.get_by_role("alert").locator("time")
    assert thawed < datetime.fromisoformat(since.get_attribute("datetime")) < datetime.now(UTC)
    expect(since).to_contain_text(":")
    serve()
    await_contact(page, "Live workers")
