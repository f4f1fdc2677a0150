"""Deleting for good. Foreign keys take away all that was derived from a deleted row."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, or_, select, union

from storage.records import Kind
from storage.sql import Now, among
from storage.tables import assignment, course, document, file, scope, submission, sweep, template

# No addition or comparison takes this long, so what is older and belongs to nothing was left by an interrupted one.
_ABANDONED_SECONDS = 86_400


def submissions_in(db: Connection, assignment_ids: Collection[int]) -> list[int]:
    """Replaced ones too."""
    return list(db.scalars(select(submission.c.id).where(among(db, submission.c.assignment_id, assignment_ids))))


def replaced_in(db: Connection, assignment_ids: Collection[int]) -> list[int]:
    here = among(db, submission.c.assignment_id, assignment_ids)
    return list(db.scalars(select(submission.c.id).where(here, submission.c.replaced)))


def submissions_by(db: Connection, assignment_ids: Collection[int], student: str) -> list[tuple[int, int, str]]:
    """The id, assignment and key of all the work of whoever has this name, id or LMS user id."""
    c = submission.c
    named = or_(c.author == student, c.key == student, c.lms_user == student)
    rows = db.execute(select(c.assignment_id, c.key).where(among(db, c.assignment_id, assignment_ids), named)).all()
    students = {(assignment_id, key) for assignment_id, key in rows}
    keyed = db.execute(select(c.id, c.assignment_id, c.key).where(among(db, c.key, [key for _, key in students])))
    return [(number, assignment_id, key) for number, assignment_id, key in keyed if (assignment_id, key) in students]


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
