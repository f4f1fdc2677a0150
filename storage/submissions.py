"""Submissions and templates."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from storage.documents import digest_of
from storage.sql import among, insert_rows
from storage.tables import assignment, file, submission, template
from textsweep.reading.document import Refusal

Files = tuple[tuple[str, int | Refusal], ...]  # each file's name, and its document or why it has none

_CURRENT = ~submission.c.replaced


@dataclass(frozen=True, slots=True)
class Submission:
    key: str
    author: str
    lms_user: str | None
    submitted: str | None
    files: Files


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    assignment_id: int
    submission: Submission


@dataclass(frozen=True, slots=True)
class Added:
    """The authors whose work is new or has replaced earlier work, and the number whose work was already there."""

    new: tuple[str, ...]
    replaced: tuple[str, ...]
    unchanged: int


def add(db: Connection, assignment_id: int, incoming: Sequence[Submission], grouped: str, *, revive: bool) -> Added:
    """Add submissions, each in place of its student's earlier one. Without `revive`, replaced work stays replaced."""
    # This update also locks the assignment, so that additions to it take turns.
    db.execute(update(assignment).where(assignment.c.id == assignment_id).values(grouped=grouped))
    here = submission.c.assignment_id == assignment_id
    standing = {row.key: row for row in db.execute(select(submission).where(here, _CURRENT, _keyed(db, incoming)))}
    known = {row.digest for row in standing.values()}
    if not revive:
        known.update(db.scalars(select(submission.c.digest).where(here)))
    digests = (digest_of(msgspec.msgpack.encode(each)) for each in incoming)
    changed = {digest: each for digest, each in zip(digests, incoming, strict=True) if digest not in known}

    fresh = list(changed.values())
    db.execute(update(submission).where(here, _CURRENT, _keyed(db, fresh)).values(replaced=True))
    common = {"assignment_id": assignment_id, "replaced": False}
    rows = [
        {**common, "key": s.key, "author": s.author, "lms_user": s.lms_user, "submitted": s.submitted, "digest": digest}
        for digest, s in changed.items()
    ]
    insert_rows(db, submission, rows)
    ids = dict(db.execute(select(submission.c.key, submission.c.id).where(here, _CURRENT, _keyed(db, fresh))).all())
    files = [
        {
            "submission_id": ids[each.key],
            "number": number,
            "name": name,
            "document_id": None if isinstance(content, Refusal) else content,
            "refusal": content if isinstance(content, Refusal) else None,
        }
        for each in fresh
        for number, (name, content) in enumerate(each.files)
    ]
    insert_rows(db, file, files)
    return Added(
        new=tuple(each.author for each in fresh if each.key not in standing),
        replaced=tuple(each.author for each in fresh if each.key in standing),
        unchanged=len(incoming) - len(fresh),
    )


def withdraw_others(db: Connection, assignment_id: int, kept: Sequence[Submission]) -> None:
    others = (submission.c.assignment_id == assignment_id) & _CURRENT & ~_keyed(db, kept)
    db.execute(update(submission).where(others).values(replaced=True))


def withdraw_all(db: Connection, assignment_ids: Collection[int]) -> None:
    db.execute(update(submission).where(among(db, submission.c.assignment_id, assignment_ids)).values(replaced=True))


def assignments_of(db: Connection, ids: Collection[int]) -> set[int]:
    return set(db.scalars(select(submission.c.assignment_id).where(among(db, submission.c.id, ids)).distinct()))


def current_ids(db: Connection, assignment_ids: Collection[int]) -> tuple[int, ...]:
    query = select(submission.c.id).where(among(db, submission.c.assignment_id, assignment_ids), _CURRENT)
    return tuple(sorted(db.scalars(query).all()))


def counts(db: Connection) -> dict[int, int]:
    """The number of students in each assignment."""
    query = select(submission.c.assignment_id, func.count()).where(_CURRENT).group_by(submission.c.assignment_id)
    return dict(db.execute(query).all())


def documents_of(db: Connection, ids: Collection[int]) -> list[int]:
    """The documents of these submissions, each as often as there are files that hold it."""
    query = select(file.c.document_id).where(among(db, file.c.submission_id, ids), file.c.document_id.is_not(None))
    return list(db.scalars(query).all())


def holders(db: Connection, document_ids: Collection[int]) -> set[int]:
    return set(db.scalars(select(file.c.submission_id).where(among(db, file.c.document_id, document_ids))))


def files_of(db: Connection, ids: Collection[int]) -> dict[int, Files]:
    columns = select(file.c.submission_id, file.c.name, file.c.document_id, file.c.refusal)
    query = columns.where(among(db, file.c.submission_id, ids)).order_by(file.c.submission_id, file.c.number)
    files: dict[int, list[tuple[str, int | Refusal]]] = defaultdict(list)
    for submission_id, name, document_id, refusal in db.execute(query).all():
        files[submission_id].append((name, refusal or document_id))
    return {submission_id: tuple(listed) for submission_id, listed in files.items()}


def load(db: Connection, ids: Collection[int]) -> list[Stored]:
    files, c = files_of(db, ids), submission.c
    query = select(c.id, c.assignment_id, c.key, c.author, c.lms_user, c.submitted).where(among(db, c.id, ids))
    return [
        Stored(number, assignment_id, Submission(key, author, user, submitted, files.get(number, ())))
        for number, assignment_id, key, author, user, submitted in db.execute(query).all()
    ]


def set_templates(db: Connection, assignment_id: int, templates: Mapping[str, int]) -> None:
    db.execute(delete(template).where(template.c.assignment_id == assignment_id))
    rows = [{"assignment_id": assignment_id, "name": name, "document_id": n} for name, n in templates.items()]
    insert_rows(db, template, rows)


def templates_of(db: Connection, assignment_id: int) -> dict[str, int]:
    query = select(template.c.name, template.c.document_id).where(template.c.assignment_id == assignment_id)
    return dict(sorted(db.execute(query).all()))


def _keyed(db: Connection, listed: Sequence[Submission]) -> ColumnElement[bool]:
    return among(db, submission.c.key, [each.key for each in listed])
