"""Schedules, the trouble with their inboxes, and the scheduler's sign of life."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from storage.records import InboxTrouble
from storage.sql import Now, lock
from storage.tables import assignment, course, installation, schedule

_NAMED = schedule.join(course).outerjoin(assignment, assignment.c.id == schedule.c.assignment_id)


@dataclass(frozen=True, slots=True)
class Schedule:
    course_id: int
    assignment_id: int | None  # None for every assignment of the course
    cron: str
    zone: str
    inbox: str | None
    due: float


@dataclass(frozen=True, slots=True)
class TroubledInbox:
    """A schedule whose inbox was not added in full at its last collection."""

    course_id: int
    assignment_id: int | None
    course: str
    assignment: str | None
    trouble: tuple[InboxTrouble, ...]

    def concerning(self, course: str, assignment: str) -> list[InboxTrouble]:
        """The part of the trouble that may have kept work out of that assignment."""
        if course != self.course or self.assignment not in (None, assignment):
            return []
        return [each for each in self.trouble if each.path in ("", assignment, assignment.rpartition("/")[0])]


def put(db: Connection, new: Schedule) -> None:
    """Set a course's or an assignment's one schedule. Its trouble stands for as long as the inbox is the same."""
    lock(db, course, [new.course_id])
    values = {name: getattr(new, name) for name in Schedule.__slots__}
    same_inbox = _for(new.course_id, new.assignment_id) & (schedule.c.inbox == new.inbox)
    if not db.execute(update(schedule).where(same_inbox).values(values)).rowcount:
        remove(db, new.course_id, new.assignment_id)
        db.execute(insert(schedule).values(values))


def remove(db: Connection, course_id: int, assignment_id: int | None) -> bool:
    return bool(db.execute(delete(schedule).where(_for(course_id, assignment_id))).rowcount)


def get(db: Connection, course_id: int, assignment_id: int | None) -> Schedule | None:
    return next(iter(_schedules(db, _for(course_id, assignment_id)).values()), None)


def by_target(db: Connection) -> dict[str, Schedule]:
    """All schedules, by `COURSE` or `COURSE/ASSIGNMENT`."""
    return _schedules(db)


def due_by(db: Connection, moment: float) -> dict[str, Schedule]:
    return _schedules(db, schedule.c.due <= moment)


def postpone(db: Connection, served: Schedule, due: float) -> None:
    db.execute(update(schedule).where(_unchanged(served)).values(due=due))


def set_trouble(db: Connection, served: Schedule, trouble: Sequence[InboxTrouble]) -> None:
    values = {"trouble": tuple(trouble) or None, "announce_at": Now() if trouble else None}
    db.execute(update(schedule).where(_unchanged(served)).values(values))


def troubled(db: Connection, *conditions: ColumnElement[bool]) -> list[TroubledInbox]:
    c = schedule.c
    columns = select(c.course_id, c.assignment_id, course.c.name, assignment.c.name, c.trouble)
    query = columns.select_from(_NAMED).where(c.trouble.is_not(None), *conditions)
    return [TroubledInbox(*row) for row in db.execute(query.order_by(course.c.name, assignment.c.name))]


def claim_announcements(db: Connection, retry_seconds: float) -> list[TroubledInbox]:
    """The trouble that the webhook is due for. Each comes up again later, unless it is marked as announced."""
    postponed = update(schedule).where(schedule.c.announce_at <= Now()).values(announce_at=Now() + retry_seconds)
    return troubled(db, schedule.c.id.in_(db.scalars(postponed.returning(schedule.c.id)).all()))


def mark_announced(db: Connection, inbox: TroubledInbox) -> None:
    db.execute(update(schedule).where(_for(inbox.course_id, inbox.assignment_id)).values(announce_at=None))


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


def _unchanged(served: Schedule) -> ColumnElement[bool]:
    return _for(served.course_id, served.assignment_id) & (schedule.c.due == served.due)


def _schedules(db: Connection, *conditions: ColumnElement[bool]) -> dict[str, Schedule]:
    columns = select(course.c.name, assignment.c.name, *(schedule.c[name] for name in Schedule.__slots__))
    rows = db.execute(columns.select_from(_NAMED).where(*conditions).order_by(course.c.name, assignment.c.name))
    return {"/".join(filter(None, row[:2])): Schedule(*row[2:]) for row in rows}
