"""Processes that run other code than each other."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.classes import make_class
from tests.support.product import Product
from tests.support.servers import until

ROOT = Path(__file__).parents[2]


@pytest.fixture
def changed(service, tmp_path):
    """The same service, run from a copy of the code in which no passage is strong enough to count."""
    for package in ("textsweep", "workers"):
        shutil.copytree(ROOT / package, tmp_path / "copy" / package)
    (source,) = (path for path in tmp_path.glob("copy/textsweep/**/*.py") if "\nSUPPORTING = " in path.read_text())
    source.write_text(source.read_text().replace("\nSUPPORTING = ", "\nSUPPORTING = 1e9 * "))
    other = Product(tmp_path)
    other.environment = {**service.environment, "PYTHONPATH": str(tmp_path / "copy")}
    other.started = service.started
    service.write(make_class(12))
    service.run("add", "eng/one", "class")
    return other


def test_matches_are_not_reused_after_a_threshold_changed(service, changed):
    assert "0 pairs" in changed.run("sweep", "eng/one", "--local", "--no-style").stdout
    assert "2 pairs" in service.run("sweep", "eng/one", "--local", "--no-style").stdout


def test_a_worker_of_another_build_leaves_the_jobs_alone_and_is_named(service, changed):
    stranger = changed.start("worker", "--concurrency=1")
    until(lambda: "ready" in stranger.log.read_text())
    assert "another build" in service.run("sweep", "eng/one", "--wait", status=1).stderr
    service.run("sweep", "eng/one", "--no-style")
    service.start("scheduler")
    until(lambda: "job left" in stranger.log.read_text())
    assert len(json.loads(service.run("status", "--json").stdout)["mismatched_workers"]) == 1

    service.start("worker", "--concurrency=1")
    assert "2 pairs" in service.run("sweep", "eng/one", "--wait", "--no-style").stdout
    assert "job done" not in stranger.log.read_text()
