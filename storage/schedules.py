"""Schedules, and the scheduler's sign of life."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from storage.sql import Now
from storage.tables import assignment, course, installation, schedule


@dataclass(frozen=True, slots=True)
class Schedule:
    course_id: int
    assignment_id: int | None  # None for every assignment of the course
    cron: str
    zone: str
    inbox: str | None
    due: float


def put(db: Connection, new: Schedule) -> None:
    """A course or an assignment has one schedule at most."""
    remove(db, new.course_id, new.assignment_id)
    db.execute(insert(schedule).values({name: getattr(new, name) for name in Schedule.__slots__}))


def remove(db: Connection, course_id: int, assignment_id: int | None) -> bool:
    return bool(db.execute(delete(schedule).where(_for(course_id, assignment_id))).rowcount)


def get(db: Connection, course_id: int, assignment_id: int | None) -> Schedule | None:
    return next(iter(_schedules(db, _for(course_id, assignment_id)).values()), None)


def by_target(db: Connection) -> dict[str, Schedule]:
    """All of them, by `COURSE` or `COURSE/ASSIGNMENT`."""
    return _schedules(db)


def due_by(db: Connection, moment: float) -> dict[str, Schedule]:
    return _schedules(db, schedule.c.due <= moment)


def postpone(db: Connection, served: Schedule, due: float) -> None:
    unchanged = _for(served.course_id, served.assignment_id) & (schedule.c.due == served.due)
    db.execute(update(schedule).where(unchanged).values(due=due))


def now(db: Connection) -> float:
    return db.execute(select(Now())).scalar_one()


def mark_scheduler(db: Connection, *, alive: bool) -> None:
    db.execute(update(installation).values(scheduler_seen=Now() if alive else None))


def scheduler_silence(db: Connection) -> float | None:
    """Seconds since a scheduler last gave a sign of life; None if none has, or the last one stopped."""
    silence: float | None = db.scalar(select(Now() - installation.c.scheduler_seen))
    return silence


def _for(course_id: int, assignment_id: int | None) -> ColumnElement[bool]:
    return (schedule.c.course_id == course_id) & (schedule.c.assignment_id == assignment_id)


def _schedules(db: Connection, *conditions: ColumnElement[bool]) -> dict[str, Schedule]:
    columns = select(course.c.name, assignment.c.name, *(schedule.c[name] for name in Schedule.__slots__))
    joined = schedule.join(course).outerjoin(assignment, assignment.c.id == schedule.c.assignment_id)
    rows = db.execute(columns.select_from(joined).where(*conditions).order_by(course.c.name, assignment.c.name))
    return {"/".join(filter(None, row[:2])): Schedule(*row[2:]) for row in rows}
