"""Submissions and templates."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from storage.sql import among, insert_rows
from storage.tables import assignment, file, submission, template
from textsweep.model.document import Refusal
from textsweep.model.message import Message
from textsweep.model.submission import Files, Submission

_CURRENT = ~submission.c.replaced
_COLUMNS = ("key", "author", "lms_user", "submitted", "full_name")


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


def add(db: Connection, assignment_id: int, incoming: Sequence[Submission], grouped: Message, *, revive: bool) -> Added:
    """Add submissions, each in place of its student's earlier one.

    Without `revive`, nothing is replaced by files that the student handed in before, or that could not be opened.
    """
    # This update also locks the assignment, so that additions to it take turns.
    db.execute(update(assignment).where(assignment.c.id == assignment_id).values(grouped=grouped))
    here = submission.c.assignment_id == assignment_id
    standing = {each.submission.key: each.submission for each in _load(db, here, _CURRENT, _keyed(db, incoming))}
    fresh = [each for each in incoming if each != standing.get(each.key)]
    if not revive:
        seen = {(each.submission.key, each.submission.contents) for each in _load(db, here, _keyed(db, fresh))}
        fresh = [s for s in fresh if s.key not in standing or not (s.is_inaccessible or (s.key, s.contents) in seen)]
    db.execute(update(submission).where(here, _CURRENT, _keyed(db, fresh)).values(replaced=True))
    common = {"assignment_id": assignment_id, "replaced": False}
    rows = [{**common, **{name: getattr(each, name) for name in _COLUMNS}} for each in fresh]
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
    return _load(db, among(db, submission.c.id, ids))


def full_names(db: Connection, ids: Collection[int]) -> dict[int, str]:
    named = among(db, submission.c.id, ids), submission.c.full_name.is_not(None)
    return dict(db.execute(select(submission.c.id, submission.c.full_name).where(*named)).all())


def set_templates(db: Connection, assignment_id: int, templates: Mapping[str, int]) -> None:
    db.execute(delete(template).where(template.c.assignment_id == assignment_id))
    rows = [{"assignment_id": assignment_id, "name": name, "document_id": n} for name, n in templates.items()]
    insert_rows(db, template, rows)


def templates_of(db: Connection, assignment_id: int) -> dict[str, int]:
    query = select(template.c.name, template.c.document_id).where(template.c.assignment_id == assignment_id)
    return dict(sorted(db.execute(query).all()))


def _load(db: Connection, *conditions: ColumnElement[bool]) -> list[Stored]:
    columns = select(submission.c.id, submission.c.assignment_id, *(submission.c[name] for name in _COLUMNS))
    rows = db.execute(columns.where(*conditions)).all()
    files = files_of(db, [row[0] for row in rows])
    return [
        Stored(number, assignment_id, Submission(key, author, user, submitted, files.get(number, ()), full_name))
        for number, assignment_id, key, author, user, submitted, full_name in rows
    ]


def _keyed(db: Connection, listed: Sequence[Submission]) -> ColumnElement[bool]:
    return among(db, submission.c.key, [each.key for each in listed])
