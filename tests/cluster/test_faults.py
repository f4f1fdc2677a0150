import random
import sys
from contextlib import closing
from pathlib import Path

import pytest

from scheduler.start import start_sweep
from storage import activity
from storage.store import Store
from tests.cluster.cluster import FAULTS, LEASE_SECONDS, Cluster
from tests.support.classes import make_class, planted_pairs
from tests.support.product import counted_pairs
from tests.support.school import School
from tests.support.servers import until
from textsweep_app.services.erasure import forget_assignments

CLASS = make_class(200)


@pytest.fixture
def troubled(service):
    service.command = [sys.executable, Path(__file__).parents[1] / "support/troubled.py"]
    return service.set(lease_seconds=LEASE_SECONDS)


@pytest.fixture
def school(troubled, tmp_path):
    with closing(Store(troubled.environment["TEXTSWEEP_DATABASE_URL"])) as store:
        yield School(store, tmp_path)


@pytest.fixture
def cluster(troubled, school, redis_server, postgres):
    return Cluster(troubled, school.store, redis_server, postgres)


def clean_results(school):
    school.add("eng/one", CLASS)
    return school.sweep("eng/one").results


def start_afresh(school):
    forget_assignments(school.store, [school.assignment("eng/one")])
    school.add("eng/one", CLASS)


def test_faults_lose_and_double_nothing(school, request):
    """Each kind of fault once, and then as many random ones as --faults asks for."""
    expected = clean_results(school)
    cluster = request.getfixturevalue("cluster")
    faults = FAULTS + random.Random(1).choices(FAULTS, k=request.config.getoption("--faults"))
    while faults:
        start_afresh(school)
        start_sweep(school.store, school.assignment("eng/one"))
        while faults and (victim := cluster.busy_child()):
            faults.pop(0)(cluster, *victim)
        until(lambda: not cluster.is_sweeping())
        assert school.report("eng/one").results == expected
        with school.store.reading() as db:
            assert activity.failed_jobs(db) == ()


def test_a_killed_producer_loses_nothing_and_a_live_one_outlasts_outages(school, troubled, request):
    expected = clean_results(school)
    cluster = request.getfixturevalue("cluster")
    cluster.scheduler.kill()
    start_afresh(school)
    producer = troubled.start("sweep", "eng/one", "--wait")
    until(cluster.busy_child)
    producer.kill()
    producer = troubled.start("sweep", "eng/one", "--wait")
    until(lambda: stage_reached(school.store, "select"))
    cluster.restart_postgres(None, None)
    cluster.restart_redis(None, None)
    assert producer.wait(120) == 0
    assert school.report("eng/one").results == expected
    assert "Traceback" not in producer.log.read_text()


def stage_reached(store, stage):
    with store.reading() as db:
        return db.exec_driver_sql(f"SELECT count(*) FROM job WHERE stage = '{stage}'").scalar()


@pytest.mark.parametrize("options", [[], ["--queue"]])
def test_a_file_that_breaks_its_worker_fails_alone_and_is_named(troubled, options):
    """The files of the first row break their parser, and those of the second the stage after it."""
    causes = {"SEGFAULT.md": "crashed", "HANG.md": "time limit", "MEMORY.md": "out of memory", "KILLED.md": "killed"}
    causes |= {"SEGFAULTS.txt": "fingerprint stage failed", "MEMORYLESS.txt": "MemoryError"}
    troubled.set(lease_seconds=300)  # Celery may take longer to notice a dead process than a short job may run
    assert_only_these_fail(troubled, options, causes)


@pytest.mark.parametrize("options", [[], ["--queue"]])
def test_a_file_that_hangs_a_later_stage_fails_alone_and_is_named(troubled, options):
    assert_only_these_fail(troubled, options, {"HANG.txt": "time limit"})


def assert_only_these_fail(troubled, options, causes):
    troubled.write({**make_class(12), **{file: f"{file} is all that I wrote." for file in causes}})
    worker = troubled.start("worker", "--concurrency=2") if options else None
    until(lambda: worker is None or "ready" in worker.log.read_text())
    troubled.run("check", "class", "--no-style", *options)
    results = troubled.results()
    assert counted_pairs(results) == planted_pairs(12)
    reasons = {entry["file"]: entry["reason"] for entry in results["not_checked"]}
    assert {file: causes[file] in reason for file, reason in reasons.items()} == dict.fromkeys(causes, True)
    assert all(file in (troubled.folder / "textsweep-report/index.html").read_text() for file in causes)
