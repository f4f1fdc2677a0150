"""The web app in Chromium."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.report.browsing import follow
from tests.support.classes import essay, paragraph
from tests.support.servers import free_port, until
from tests.web.served import PASSWORD, as_files, zipped

BEFORE = "😀👩‍🔬 𠮷野家的作文。 Сочинение про ёжика. "
SHARED, MORE, TASK = paragraph("shared"), paragraph("more"), paragraph("task")
SWEEP_MS = 120_000  # the first sweep may have to compile the kernels


def work(*borrowed):
    """A download, as Canvas names it."""
    return {
        "sampleann_11_501_essay.txt": "\n\n".join([TASK, BEFORE + paragraph("ann"), *borrowed, paragraph("ann ends")]),
        "mockbo_12_502_essay.txt": "\n\n".join([TASK, BEFORE[::-1] * 3, paragraph("bo"), *borrowed, paragraph("bo 2")]),
        "dummycy_13_503_essay.txt": f"{TASK}\n\n{essay('cy')}",
    }


def log_in(page, name):
    page.fill("[name=name]", name)
    page.fill("[name=password]", PASSWORD)
    follow(page.locator("main button"))


def press(page, name):
    follow(page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first)


def upload(page, files, template=None):
    page.set_input_files("[name=files]", {"name": "all.zip", "mimeType": "application/zip", "buffer": zipped(files)})
    if template:
        page.set_input_files("[name=templates]", {"name": "task.txt", "mimeType": "", "buffer": template.encode()})
    press(page, "Upload")


def open_report(page, number):
    """Once that sweep is done. The page gets there by itself, with no reload."""
    expect(page.locator("p.opening")).to_contain_text(f"Sweep {number}", timeout=SWEEP_MS)
    press(page, "Open the report")


def open_pair(page):
    follow(page.locator("a[href*='pair-']:visible").first)


@pytest.fixture
def complaints(page):
    """What the browser objects to, such as a breach of the content security policy."""
    found = []
    page.on("console", lambda message: found.append(message.text) if message.type == "error" else None)
    page.on("pageerror", found.append)
    return found


def test_from_the_first_login_through_real_workers_to_a_reviewed_pair(page, complaints, product, redis_server):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = product.set(broker_url=redis_server.url).start("serve", "--port", port)
    product.start("worker", "--concurrency=1")
    until(lambda: httpx.get(f"{url}/healthz", trust_env=False).is_success, ignoring=httpx.TransportError)
    page.goto(url)
    expect(page.locator("main")).to_contain_text("textsweep user add NAME --admin")
    product.run("user", "add", "ines", "history", typed=f"{PASSWORD}\n")
    log_in(page, "ines")

    press(page, "New assignment")
    page.fill("#new", "2026-fall/essay")
    press(page, "Create")
    upload(page, work(SHARED), TASK)
    expect(page.get_by_role("status")).to_contain_text("3 new")
    press(page, "Start a sweep")
    expect(page.locator("#state")).to_contain_text("No scheduler is running")
    product.start("scheduler")
    open_report(page, 1)
    open_pair(page)
    page.click("tr:not(:has(.badge)) .tag")
    for side in "ab":
        assert "".join(page.locator(f"#pane-{side} .current").all_text_contents()).rstrip(".") == SHARED.rstrip(".")
    assert BEFORE in page.locator(".pair").text_content()

    page.fill("[name=note]", "Worked together, 已批准 <b>")
    press(page, "Dismiss")
    expect(page.locator("p.review")).to_have_text("dismissed Worked together, 已批准 <b>")
    press(page, "This assignment")
    upload(page, {name: f"A new first line.\n\n{text}" for name, text in work(SHARED).items()})
    press(page, "Start a sweep")
    open_report(page, 2)
    expect(page.locator("main")).to_contain_text("Dismissed pairs")
    press(page, "This assignment")
    upload(page, work(SHARED, MORE))
    press(page, "Start a sweep")
    open_report(page, 3)
    expect(page.locator("main")).not_to_contain_text("Dismissed pairs")
    open_pair(page)
    expect(page.locator("p.review")).to_have_count(0)
    press(page, "Confirm")
    press(page, "Clear the mark")
    expect(page.locator("p.review")).to_have_count(0)

    press(page, "Operations")
    expect(page.locator("main code")).to_contain_text("textsweep-")
    expect(page.get_by_role("link", name="Open Flower")).to_have_attribute("href", "http://127.0.0.1:5555")
    token = product.run("token", "add", "ines").stdout.strip()
    with httpx.Client(base_url=url, headers={"authorization": f"Bearer {token}"}, timeout=120, trust_env=False) as lms:
        a = as_files({"a.txt": BEFORE + essay("a", SHARED)}, "a")
        (passage,) = lms.post("/api/compare", files=a + as_files({"b.txt": SHARED}, "b")).json()["passages"]
        assert (passage["b"]["start"], passage["change"]) == (0, "verbatim")
        assert lms.post("/api/compare", files=a + as_files({"b.txt": ""}, "b")).json()["detail"].startswith("b.txt: ")
    press(page, "Log out")
    assert complaints == []

    server.terminate()
    assert server.wait(30) == 0
    log = server.log.read_text()
    assert "user add NAME --admin" in json.loads(log.splitlines()[0])["event"]
    assert json.loads(log.splitlines()[1])["url"] == f"{url}/"
    assert {json.loads(line).get("account") for line in log.splitlines()} == {None, "ines"}
    assert not [secret for secret in (token, PASSWORD, "sampleann", SHARED[:20], "Worked") if secret in log]


def test_no_page_is_wider_than_a_phone_or_breaks_the_policy(page, complaints, app):
    base = app.assignment(swept=True)
    app.program("ines")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{app.url}/login?language=ru")  # the longest labels
    log_in(page, "root")
    paths = ["/", "/courses/1", base, f"{base}/submissions", f"{base}/report/", "/operations", "/api/docs"]
    for path in [*paths, "/account", "/accounts", "/accounts/2"]:
        assert page.goto(app.url + path).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    assert complaints == []


def test_the_schedule_takes_the_browsers_zone_and_a_large_upload_is_stopped_before_it_is_sent(browser, app):
    with browser.new_context(timezone_id="Asia/Shanghai") as context:
        page = context.new_page()
        page.goto(app.url + app.assignment())
        log_in(page, "ines")
        press(page, "Save the schedule")
        expect(page.locator("main")).to_contain_text("02:00 (Asia/Shanghai, UTC+08:00)")
        press(page, "Remove")
        assert app.rows()["schedule"] == []
        page.set_input_files("[name=files]", {"name": "all.zip", "mimeType": "", "buffer": bytes(3 * 2**20)})
        assert "Up to 2 MB" in page.locator("[name=files]").evaluate("field => field.validationMessage")
