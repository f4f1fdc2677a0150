"""Scheduled sweeps."""

import logging
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from scheduler import intake
from scheduler.starting import EmptyAssignmentError, start_sweep
from storage import courses, schedules
from storage.errors import StoreError
from storage.schedules import Schedule
from storage.store import Db, Store
from textsweep.errors import TextsweepError

log = logging.getLogger("textsweep.scheduler")


def next_due(cron: str, zone: str, after: float) -> float:
    """A time of day that the clocks skip is due right after the jump, and one that they repeat is due once."""
    if zone not in available_timezones():
        raise TextsweepError(f"{zone!r} is not a time zone. Give an IANA name, such as Europe/Moscow or UTC.")
    try:
        # Within a repeated hour, the first time that the expression gives can lie in the past.
        times = CronSim(cron, datetime.fromtimestamp(after, ZoneInfo(zone)))
        return next(moment.timestamp() for moment in times if moment.timestamp() > after)
    except (CronSimError, StopIteration) as error:
        cause = str(error) or "It is never due"
        raise TextsweepError(f"{cron!r} is not a usable cron expression: {cause}. Try '0 2 * * *'.") from None


def set_schedule(
    db: Db, course_id: int, assignment_id: int | None, cron: str, zone: str, inbox: str | None
) -> Schedule:
    schedule = Schedule(course_id, assignment_id, cron, zone, inbox, next_due(cron, zone, schedules.now(db)))
    schedules.put(db, schedule)
    return schedule


def start_due_sweeps(store: Store, now: float) -> None:
    """However many times a schedule was missed, it starts one sweep. Every step may be repeated without harm."""
    with store.reading() as db:
        due = schedules.due_by(db, now)
    for target, schedule in due.items():
        try:
            _collect(store, target, schedule)
        except StoreError:
            raise
        except (TextsweepError, OSError) as error:  # its message could name a student's file
            log.error("the inbox could not be read", extra={"target": target, "cause": type(error).__name__})
        with store.reading() as db:
            assignments = courses.assignments_of(db, schedule.course_id)
        for assignment in assignments:
            if schedule.assignment_id in (None, assignment.id):
                with suppress(EmptyAssignmentError):
                    start_sweep(store, assignment, planned=schedule.due)
        with store.writing() as db:
            schedules.postpone(db, schedule, next_due(schedule.cron, schedule.zone, now))


def _collect(store: Store, target: str, schedule: Schedule) -> None:
    """An assignment's inbox holds its files. A course's holds one folder for each assignment.

    Links are passed over: whoever can write to an inbox must not bring in other files of the server.
    """
    if schedule.inbox is None:
        return
    course, _, name = target.partition("/")
    inbox = Path(schedule.inbox)
    inner = (each for each in sorted(inbox.iterdir()) if each.is_dir() and not each.is_symlink())
    folders = {name: inbox} if name else {each.name: each for each in inner if not each.name.startswith(".")}
    for name, folder in folders.items():
        delivery = intake.receive(store, [folder], skip=os.DirEntry.is_symlink, whole_class=True)
        with store.writing() as db:
            assignment = courses.ensure_assignment(db, course, name)
        # Files stay in the inbox, and must not undo a resubmission that came by another way.
        intake.add(store, assignment.id, delivery, {}, revive=False)
