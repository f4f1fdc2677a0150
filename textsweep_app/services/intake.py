"""Taking files into the store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from storage import courses, documents, submissions
from storage.courses import Assignment
from storage.store import Store
from textsweep.batching import cut
from textsweep.errors import TextsweepError
from textsweep.model.document import Refusal, Upload
from textsweep.reading.members import Member
from textsweep.students.delivery import Keep, as_one_student, receive, receive_templates
from workers.cache_keys import reader_key

_TRANSACTION_BYTES = 32_000_000


class NoFilesError(TextsweepError):
    """The paths hold nothing to add."""


@dataclass(frozen=True, slots=True)
class Receipt:
    """The students whose work is new or replaced earlier work, and the number whose work was already there."""

    new: tuple[str, ...]
    replaced: tuple[str, ...]
    unchanged: int
    grouping: str | None
    templates: tuple[str, ...]


def into(store: Store) -> Keep:
    return partial(_store_members, store)


def add_files(
    store: Store,
    assignment: Assignment | tuple[str, str],
    paths: Sequence[Path],
    template_paths: Sequence[Path] = (),
    *,
    pattern: str | None = None,
    student: str | None = None,
    student_id: str | None = None,
    whole_class: bool = False,
    unpack_limits: tuple[int | None, int | None] = (None, None),  # bytes, for the files and for the templates
) -> Receipt:
    """Add submissions, and replace the templates if any are given.

    An assignment that is given by its course's name and its own is created, once the files prove usable.
    """
    keep, (most, most_templates) = into(store), unpack_limits
    templates = receive_templates(keep, template_paths, most_templates)
    delivery = receive(keep, paths, pattern, others=template_paths, whole_class=whole_class, most_unpacked=most)
    for given, found in ((paths, delivery.submissions), (template_paths, templates)):
        if given and not found:
            raise NoFilesError(f"There are no files to add in {', '.join(map(str, given))}.")
    if paths and (name := student or student_id):
        delivery = as_one_student(delivery, name)
    work = [replace(s, key=student_id, lms_user=student_id) if student_id else s for s in delivery.submissions]
    with store.writing() as db:
        target = assignment if isinstance(assignment, Assignment) else courses.ensure_assignment(db, *assignment)
        if templates:
            submissions.set_templates(db, target.id, templates)
        if not work:
            return Receipt((), (), 0, None, tuple(templates))
        added = submissions.add(db, target.id, work, delivery.grouped, revive=True)
    return Receipt(added.new, added.replaced, added.unchanged, delivery.grouped, tuple(templates))


def remove_templates(store: Store, assignment: Assignment) -> None:
    with store.writing() as db:
        submissions.set_templates(db, assignment.id, {})


def _store_members(store: Store, members: Iterable[Member]) -> dict[str, int | Refusal]:
    """Store files in batches, so that few are in memory at once."""
    stored: dict[str, int | Refusal] = {}
    sized = (((m.file, m.upload), m.size) for m in members)
    for batch in cut(sized, _TRANSACTION_BYTES):
        stored.update((file, found) for file, found in batch if isinstance(found, Refusal))
        uploads = {file: found for file, found in batch if isinstance(found, Upload)}
        with store.writing() as db:
            stored.update(zip(uploads, documents.put(db, list(uploads.values()), reader_key()), strict=True))
    return stored
