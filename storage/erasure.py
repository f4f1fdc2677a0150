"""Deleting for good. Foreign keys take away all that was derived from a deleted row."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, or_, select, union

from storage.records import Kind
from storage.sql import Now, among, insert_rows
from storage.tables import assignment, course, document, erased, file, scope, submission, sweep, template
from textsweep.digests import digest_of

# No addition or comparison takes this long, so what is older and belongs to nothing was left by an interrupted one.
_ABANDONED_SECONDS = 86_400


@dataclass(frozen=True, slots=True, eq=False)
class Work:
    """Every version of one student's work for one assignment, and all that they were called in them."""

    assignment_id: int
    key: str
    submission_ids: list[int]
    names: set[str]
    lms_users: set[str]


def submissions_in(db: Connection, assignment_ids: Collection[int]) -> list[int]:
    """All submissions to these assignments, replaced ones too."""
    return list(db.scalars(select(submission.c.id).where(among(db, submission.c.assignment_id, assignment_ids))))


def replaced_in(db: Connection, assignment_ids: Collection[int]) -> list[int]:
    here = among(db, submission.c.assignment_id, assignment_ids)
    return list(db.scalars(select(submission.c.id).where(here, submission.c.replaced)))


def all_work(db: Connection, assignment_ids: Collection[int]) -> list[Work]:
    """Who has handed in anything to these assignments, now or earlier."""
    c = submission.c
    query = select(c.assignment_id, c.key, c.id, c.author, c.full_name, c.lms_user)
    found: dict[tuple[int, str], Work] = {}
    for at, key, number, author, full_name, user in db.execute(query.where(among(db, c.assignment_id, assignment_ids))):
        work = found.setdefault((at, key), Work(at, key, [], set(), set()))
        work.submission_ids.append(number)
        work.names.update(filter(None, (author, full_name)))
        work.lms_users.update(filter(None, [user]))
    return list(found.values())


def versions_of(db: Connection, assignment_id: int, key: str) -> list[int]:
    """The submissions of one student, replaced ones too."""
    query = select(submission.c.id).where(submission.c.assignment_id == assignment_id, submission.c.key == key)
    return list(db.scalars(query))


def tombstone(assignment_name: str, key: str = "", file: str = "") -> str:
    """What stays of an erased assignment, or of a student's file in it, given as its digest or else its name."""
    return digest_of(assignment_name, key, file)


def add_tombstones(db: Connection, course_id: int, digests: Collection[str]) -> None:
    insert_rows(db, erased, [{"course_id": course_id, "digest": digest} for digest in sorted(digests)])


def tombstones(db: Connection, course_id: int) -> set[str]:
    return set(db.scalars(select(erased.c.digest).where(erased.c.course_id == course_id)))


def erase(
    db: Connection, submission_ids: Collection[int], assignment_ids: Collection[int] = (), course_id: int | None = None
) -> None:
    """Delete these, and their documents unless someone else handed in the very same file."""
    held = union(
        select(file.c.document_id).where(among(db, file.c.submission_id, submission_ids)),
        select(template.c.document_id).where(among(db, template.c.assignment_id, assignment_ids)),
    )
    documents = [number for number in db.scalars(held) if number is not None]
    db.execute(delete(submission).where(among(db, submission.c.id, submission_ids)))
    db.execute(delete(assignment).where(among(db, assignment.c.id, assignment_ids)))
    db.execute(delete(course).where(course.c.id == course_id))
    erase_unused(db, documents)


def erase_unused(db: Connection, document_ids: Collection[int]) -> None:
    """Delete those of the documents that nothing holds, and whatever interrupted work left behind."""
    comparisons = sweep.c.kind == Kind.COMPARE
    db.execute(delete(sweep).where(comparisons, sweep.c.started < Now() - _ABANDONED_SECONDS))
    in_comparisons = db.scalars(select(scope.c.scope).join(sweep).where(comparisons))
    compared = {number for listed in in_comparisons for pair in listed.pairs for number in pair}
    db.execute(
        delete(document).where(
            or_(among(db, document.c.id, document_ids), document.c.added < Now() - _ABANDONED_SECONDS),
            ~exists().where(file.c.document_id == document.c.id),
            ~exists().where(template.c.document_id == document.c.id),
            ~among(db, document.c.id, compared),
        )
    )
