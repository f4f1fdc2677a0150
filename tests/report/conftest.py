import pytest

from textsweep.report.folder import write_report


@pytest.fixture
def visit(page, tmp_path):
    """Write a report, move its folder and open a page. A script error or an outside request fails the test."""
    moved = tmp_path / "moved #1 папка"
    faults = []
    page.on("pageerror", faults.append)
    page.on("requestfailed", faults.append)
    page.on("request", lambda request: request.url.startswith(moved.as_uri()) or faults.append(request.url))

    def open_page(report, path="index.html", **options):
        write_report(report, tmp_path / "out", **options)
        (tmp_path / "out").rename(moved)
        page.goto((moved / path).as_uri())
        return page

    yield open_page
    assert not faults
