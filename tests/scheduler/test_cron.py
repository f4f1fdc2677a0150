from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Barrier

import pytest

from scheduler.cron import next_due, start_due_sweeps
from scheduler.start import start_sweep
from storage import schedules, tables
from storage.errors import RejectedError
from tests.support.classes import essay, paragraph
from tests.support.school import all_rows
from textsweep.errors import TextsweepError
from textsweep_app.services.inbox import collect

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
    [
        ("* 0 2 * * *", "UTC", "five fields"),
        ("nightly", "UTC", "cron"),
        ("0 0 31 2 *", "UTC", "cron"),
        ("0 2 * * *", "../Mars", "time zone"),
    ],
)
def test_a_wrong_schedule_names_its_fault(cron, zone, message):
    with pytest.raises(TextsweepError, match=message):
        next_due(cron, zone, 0)


@pytest.mark.parametrize(
    ("after", "due"),
    [
        ("2027-03-28T00:00+01:00", ["2027-03-28T03:00+02:00", "2027-03-29T02:00+02:00"]),
        ("2027-10-31T00:00+02:00", ["2027-10-31T02:00+02:00", "2027-10-31T02:30+02:00", "2027-11-01T02:00+01:00"]),
    ],
)
def test_so_is_each_time_of_an_expression_with_a_wildcard(after, due):
    moments = list(map(moment, [after, *due]))
    assert [next_due("*/30 2 * * *", "Europe/Berlin", each) for each in moments[:-1]] == moments[1:]


def test_missed_nights_and_two_schedulers_start_one_sweep(school):
    school.add("eng/one", COPIERS)
    school.assignment("eng/empty")
    due = school.schedule("eng").due
    start_due_sweeps(school.store, due - 1, collect)
    assert school.running() == []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(start_due_sweeps, [school.store] * 6, [due + 5.5 * DAY] * 6, [collect] * 6))
    assert len(school.running()) == 1
    with school.store.reading() as db:
        assert schedules.by_target(db)["eng"].due == due + 6 * DAY


def at_once(action, times=6):
    barrier = Barrier(times)
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(lambda _: (barrier.wait(), action())[1], range(times)))


def test_a_sweep_that_many_start_at_once_is_one(school):
    school.add("eng/one", COPIERS)
    assignment, due = school.assignment("eng/one"), school.schedule("eng").due
    assert len(set(at_once(lambda: start_sweep(school.store, assignment).id))) == 1
    start_due_sweeps(school.store, due, collect)
    assert len(school.running()) == 1


@pytest.mark.parametrize("target", ["eng", "eng/one"])
def test_a_schedule_that_many_set_at_once_is_one(school, target):
    school.assignment("eng/one")
    at_once(lambda: school.schedule(target))
    (row,) = all_rows(school.store)["schedule"]
    with pytest.raises(RejectedError), school.store.writing() as db:
        db.execute(tables.schedule.insert().values({**row._asdict(), "id": 99}))
