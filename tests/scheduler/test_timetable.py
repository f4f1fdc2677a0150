import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from sqlalchemy import update

from scheduler.announcing import announce
from scheduler.timetable import next_due, set_schedule, start_due_sweeps
from storage import courses, schedules, sweeps, tables
from tests.support.classes import essay, paragraph
from tests.support.school import pairs
from textsweep.errors import TextsweepError

DAY = 86_400
COPIERS = {f"{name}.txt": essay(name, paragraph("copied")) for name in ("ann", "bo")}


def moment(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("after", "due"),
    [
        ("2027-03-27T02:30+01:00", "2027-03-28T03:00+02:00"),  # 02:30 is skipped that night
        ("2027-03-28T03:00+02:00", "2027-03-29T02:30+02:00"),
        ("2027-10-30T02:30+02:00", "2027-10-31T02:30+02:00"),  # and comes twice in this one
        ("2027-10-31T02:30+02:00", "2027-11-01T02:30+01:00"),
        ("2027-10-31T02:10+01:00", "2027-11-01T02:30+01:00"),
    ],
)
def test_a_nightly_sweep_is_due_once_when_the_clocks_change(after, due):
    assert next_due("30 2 * * *", "Europe/Berlin", moment(after)) == moment(due)


@pytest.mark.parametrize(
    ("cron", "zone", "message"),
    [("nightly", "UTC", "cron"), ("0 0 31 2 *", "UTC", "cron"), ("0 2 * * *", "../Mars", "time zone")],
)
def test_a_wrong_schedule_names_its_fault(cron, zone, message):
    with pytest.raises(TextsweepError, match=message):
        next_due(cron, zone, 0)


def schedule(school, course, assignment="", inbox=None):
    with school.store.writing() as db:
        return set_schedule(db, *courses.ids_of(db, course, assignment), "0 2 * * *", "UTC", inbox and str(inbox))


def running(school):
    with school.store.reading() as db:
        return sweeps.running(db)


def test_missed_nights_and_two_schedulers_start_one_sweep(school):
    school.add("eng/one", COPIERS)
    school.assignment("eng/empty")
    due = schedule(school, "eng").due
    start_due_sweeps(school.store, due - 1)
    assert running(school) == []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(start_due_sweeps, [school.store] * 6, [due + 5.5 * DAY] * 6))
    assert len(running(school)) == 1
    with school.store.reading() as db:
        assert schedules.by_target(db)["eng"].due == due + 6 * DAY


def test_an_inbox_brings_new_files_and_undoes_no_resubmission(school):
    inbox = school.write({f"one/{name}": text for name, text in COPIERS.items()})
    school.assignment("eng/earlier")
    due = schedule(school, "eng", inbox=inbox).due

    def night(number):
        start_due_sweeps(school.store, due + number * DAY)
        school.finish(*running(school))
        return pairs(school.report("eng/one"))

    assert night(0) == [("ann", "bo")]
    school.add("eng/one", {"bo.txt": essay("bo")})
    (inbox / "one/cy.txt").write_text(essay("cy", paragraph("copied")))
    (inbox / "one/link.txt").symlink_to(school.write({"secret.txt": COPIERS["ann.txt"]}) / "secret.txt")
    assert night(1) == [("ann", "cy")]


def test_a_missing_inbox_does_not_stop_the_sweep(school, tmp_path):
    school.add("eng/one", COPIERS)
    start_due_sweeps(school.store, schedule(school, "eng", "one", tmp_path / "gone").due)
    assert len(running(school)) == 1


def test_the_webhook_gets_figures_only_and_is_tried_again(school):
    received, statuses = [], [500, 204]

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(statuses.pop(0))
            self.end_headers()

    school.add("eng/one", COPIERS)
    school.sweep("eng/one", style=False)
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        for _ in range(3):
            announce(school.store, f"http://127.0.0.1:{server.server_port}/")
            with school.store.writing() as db:  # time passes
                db.execute(update(tables.sweep).values(announce_at=tables.sweep.c.announce_at - 3600))
        server.shutdown()
    summary = {"submissions": 2, "pairs": 1, "new_pairs": 1, "groups": 0, "style_flags": 0, "not_checked": 0}
    assert received == 2 * [{"sweep": 1, "course": "eng", "assignment": "one", "state": "done", "summary": summary}]
