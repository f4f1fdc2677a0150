"""Courses, their assignments, and which of them are sources for which."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, or_, select

from storage.sql import insert_rows, lock
from storage.tables import assignment, course, sharing
from textsweep.errors import TextsweepError
from textsweep.model.message import Message

NAME_LENGTH = 200


class NotFoundError(TextsweepError):
    pass


@dataclass(frozen=True, slots=True)
class Course:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Assignment:
    id: int
    course_id: int
    course: str
    name: str  # `essay-1` or, with a term, `2026-fall/essay-1`
    grouped: Message

    @property
    def path(self) -> str:
        return f"{self.course}/{self.name}"

    @property
    def term(self) -> str:
        return self.path.rpartition("/")[0]


def ensure_course(db: Connection, name: str) -> Course:
    _check_name(name)
    insert_rows(db, course, [{"name": name}])
    return get_course(db, name)


def get_course(db: Connection, name: str) -> Course:
    row = db.execute(select(course).where(course.c.name == name)).first() if name.isprintable() else None
    if row is None:
        raise NotFoundError(Message("There is no course named {name}.", name=repr(name)))
    return Course(*row)


def course_by_id(db: Connection, course_id: int) -> Course:
    for row in db.execute(select(course).where(course.c.id == course_id)):
        return Course(*row)
    raise NotFoundError(Message("There is no such course."))


def lock_courses(db: Connection, course_ids: Collection[int]) -> None:
    """Make the transactions that call this for one course take turns."""
    lock(db, course, course_ids)


def all_courses(db: Connection) -> list[Course]:
    return [Course(*row) for row in db.execute(select(course).order_by(course.c.name))]


def ensure_assignment(db: Connection, course_name: str, name: str) -> Assignment:
    check_assignment_name(name)
    insert_rows(db, assignment, [{"course_id": ensure_course(db, course_name).id, "name": name}])
    return get_assignment(db, course_name, name)


def get_assignment(db: Connection, course_name: str, name: str) -> Assignment:
    for found in assignments_of(db, get_course(db, course_name).id):
        if found.name == name:
            return found
    raise NotFoundError(f"The course {course_name!r} has no assignment named {name!r}.")


def ids_of(db: Connection, course_name: str, name: str) -> tuple[int, int | None]:
    """The ids of a course and, unless its name is empty, of an assignment in it."""
    return get_course(db, course_name).id, get_assignment(db, course_name, name).id if name else None


def assignment_by_id(db: Connection, assignment_id: int | None) -> Assignment:
    for found in _assignments(db, assignment.c.id == assignment_id):
        return found
    raise NotFoundError(Message("There is no such assignment."))


def assignments_of(db: Connection, course_id: int) -> list[Assignment]:
    return _assignments(db, assignment.c.course_id == course_id)


def all_assignments(db: Connection) -> list[Assignment]:
    return _assignments(db)


def sources_for(db: Connection, target: Assignment) -> list[Assignment]:
    """The course's other assignments, and those of the courses that are shared with it."""
    shared = select(sharing.c.source_id).where(sharing.c.reader_id == target.course_id)
    related = or_(assignment.c.course_id == target.course_id, assignment.c.course_id.in_(shared))
    return _assignments(db, related, assignment.c.id != target.id)


def share(db: Connection, source: Course, reader: Course) -> None:
    insert_rows(db, sharing, [{"source_id": source.id, "reader_id": reader.id}])


def unshare(db: Connection, source: Course, reader: Course) -> None:
    db.execute(delete(sharing).where(sharing.c.source_id == source.id, sharing.c.reader_id == reader.id))


def shared_with(db: Connection, reader: Course) -> list[str]:
    query = select(course.c.name).join(sharing, sharing.c.source_id == course.c.id)
    return sorted(db.scalars(query.where(sharing.c.reader_id == reader.id)))


def readers_of(db: Connection, source: Course) -> list[Course]:
    """The courses that this one is shared with."""
    query = select(course).join(sharing, sharing.c.reader_id == course.c.id).where(sharing.c.source_id == source.id)
    return [Course(*row) for row in db.execute(query.order_by(course.c.name))]


def _assignments(db: Connection, *conditions: ColumnElement[bool]) -> list[Assignment]:
    query = select(assignment.c.id, course.c.id, course.c.name, assignment.c.name, assignment.c.grouped)
    rows = db.execute(query.join_from(assignment, course).where(*conditions))
    return sorted((Assignment(*row) for row in rows), key=lambda found: found.path)


def check_assignment_name(name: str) -> None:
    for part in name.split("/", 1):
        _check_name(part)


def _check_name(name: str) -> None:
    if not name.strip(". ") or name != name.strip() or "/" in name or not name.isprintable() or len(name) > NAME_LENGTH:
        raise TextsweepError(
            Message(
                "{name} cannot name a course, term or assignment: use 1 to {most} printable characters, "
                "with no slash and no space at either end.",
                name=repr(name),
                most=NAME_LENGTH,
            )
        )
