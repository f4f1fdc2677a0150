"""Scheduled sweeps."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from scheduler.start import EmptyAssignmentError, start_sweep
from storage import courses, schedules
from storage.records import InboxTrouble
from storage.schedules import Schedule
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.model.message import Message

Collect = Callable[[Store, Schedule], list[InboxTrouble]]  # adds the files in a schedule's inbox

_CRON_FIELDS = 5

log = logging.getLogger("textsweep.scheduler")


def next_due(cron: str, zone: str, after: float) -> float:
    """The next due time. One that the clocks skip comes right after the jump; one that they repeat comes once."""
    if zone not in available_timezones():
        raise TextsweepError(
            Message("{zone} is not a time zone. Give an IANA name, such as Europe/Moscow or UTC.", zone=repr(zone))
        )
    try:
        if len(cron.split()) != _CRON_FIELDS:  # cronsim would take a sixth field for seconds
            raise CronSimError(Message("It needs five fields: minute, hour, day, month and weekday"))
        # Given a zone, cronsim keeps that promise only for expressions that name their minute and hour.
        times = CronSim(cron, datetime.fromtimestamp(after, ZoneInfo(zone)).replace(tzinfo=None, fold=0))
        return next(moment for wall_time in times if (moment := _first_moment(wall_time, ZoneInfo(zone))) > after)
    except (CronSimError, StopIteration) as error:
        cause = error.args[0] if error.args else Message("It is never due")
        raise TextsweepError(
            Message("{cron} is not a usable cron expression: {cause}. Try '0 2 * * *'.", cron=repr(cron), cause=cause)
        ) from None


def _first_moment(wall_time: datetime, zone: ZoneInfo) -> float:
    """When the zone's clocks first show this time, or have jumped past it."""
    while (moment := wall_time.replace(tzinfo=zone).astimezone(UTC)).astimezone(zone).replace(tzinfo=None) != wall_time:
        wall_time += timedelta(minutes=1)
    return moment.timestamp()


def set_schedule(
    db: Db, course_id: int, assignment_id: int | None, cron: str, zone: str, inbox: str | None
) -> Schedule:
    schedule = Schedule(course_id, assignment_id, cron, zone, inbox, next_due(cron, zone, schedules.now(db)))
    schedules.put(db, schedule)
    return schedule


def start_due_sweeps(store: Store, now: float, collect: Collect) -> None:
    """Collect each due inbox and start its sweeps, once for any number of missed times. It may be repeated."""
    with store.reading() as db:
        due = schedules.due_by(db, now)
    for target, schedule in due.items():
        trouble = collect(store, schedule)
        if trouble:  # its paths could name a student
            log.error("inbox trouble", extra={"target": target, "faults": sorted({each.fault for each in trouble})})
        with store.writing() as db:
            schedules.set_trouble(db, schedule, trouble)
            assignments = courses.assignments_of(db, schedule.course_id)
        for assignment in assignments:
            if schedule.assignment_id in (None, assignment.id):
                with suppress(EmptyAssignmentError):
                    start_sweep(store, assignment, planned=schedule.due)
        with store.writing() as db:
            schedules.postpone(db, schedule, next_due(schedule.cron, schedule.zone, now))
