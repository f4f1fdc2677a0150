"""Setting and removing the schedule of a course or an assignment."""

from pathlib import Path

from tzlocal import get_localzone_name

from scheduler.cron import set_schedule
from storage import courses, schedules
from storage.schedules import Schedule
from storage.store import Store


def replace(store: Store, course: str, assignment: str, cron: str, zone: str | None, inbox: Path | None) -> Schedule:
    """Set a whole schedule. With an inbox, its course and assignment are created, since their files may yet come."""
    with store.writing() as db:
        if inbox and assignment:
            courses.ensure_assignment(db, course, assignment)
        elif inbox:
            courses.ensure_course(db, course)
        ids = courses.ids_of(db, course, assignment)
        return set_schedule(db, *ids, cron, zone or get_localzone_name() or "UTC", str(inbox) if inbox else None)


def set_times(store: Store, course: str, assignment: str, cron: str, zone: str) -> Schedule:
    """Set a schedule's times and keep its inbox, which is a path on the server and so not for web users to choose."""
    with store.writing() as db:
        ids = courses.ids_of(db, course, assignment)
        before = schedules.get(db, *ids)
        return set_schedule(db, *ids, cron, zone, before.inbox if before else None)


def remove(store: Store, course: str, assignment: str) -> bool:
    """Remove a schedule, and tell whether there was one."""
    with store.writing() as db:
        return schedules.remove(db, *courses.ids_of(db, course, assignment))


def by_target(store: Store) -> dict[str, Schedule]:
    with store.reading() as db:
        return schedules.by_target(db)
