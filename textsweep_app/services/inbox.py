"""Adding the files in a schedule's inbox. They stay there, so each collection meets them all again."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from storage import courses, erasure, schedules, submissions
from storage.courses import Assignment
from storage.errors import ErasedError, StoreError
from storage.records import InboxFault, InboxTrouble
from storage.schedules import Schedule
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.students.delivery import Delivery, look_through, receive, receive_part
from textsweep_app.services import intake
from textsweep_app.services.inbox_layout import assignment_folders

log = logging.getLogger("textsweep.scheduler")


def collect(store: Store, schedule: Schedule) -> list[InboxTrouble]:
    """Add all that can be added, and say what could not. Trouble with one folder does not stop the others."""
    if schedule.inbox is None:
        return []
    with store.reading() as db:
        folders = list(_folders(db, schedule))
    trouble = []
    for found in folders:
        if isinstance(found, InboxTrouble):
            trouble.append(found)
            continue
        name, folder = found
        try:
            faults = list(_collect_folder(store, schedule.course_id, name, folder))
        except (StoreError, ErasedError):
            raise  # the schedule stays due, and is served again
        except Exception:
            log.error("an inbox's folder could not be added", exc_info=True)
            faults = [InboxFault.UNREADABLE]
        trouble += (InboxTrouble(fault, "" if schedule.assignment_id else name) for fault in faults)
    return trouble


def files_by(store: Store, assignment: Assignment, key: str) -> set[str]:
    """The digests of the files that one student has in this assignment's inboxes, as far as this host sees them."""
    with store.reading() as db:
        served = (schedules.get(db, assignment.course_id, target) for target in (assignment.id, None))
        folders = [found for schedule in served if schedule and schedule.inbox for found in _folders(db, schedule)]
    digests: set[str] = set()
    for found in folders:
        if not isinstance(found, InboxTrouble) and found[0] == assignment.name:
            with suppress(TextsweepError):
                grouping, files = look_through(found[1], os.DirEntry.is_symlink)
                digests.update(files[file] for each in grouping.submissions if each.key == key for file in each.files)
    return digests


def _folders(db: Db, schedule: Schedule) -> Iterable[tuple[str, Path] | InboxTrouble]:
    inbox = Path(str(schedule.inbox))
    if schedule.assignment_id:
        return [(courses.assignment_by_id(db, schedule.assignment_id).name, inbox)]
    return assignment_folders(inbox, [each.name for each in courses.assignments_of(db, schedule.course_id)])


def _collect_folder(store: Store, course_id: int, name: str, folder: Path) -> Iterator[InboxFault]:
    with store.reading() as db:
        course = courses.course_by_id(db, course_id)
        others = {each.name: each for each in courses.assignments_of(db, course_id)}
        tombstones = erasure.tombstones(db, course_id)
    is_new = others.pop(name, None) is None
    if fault := _folder_fault(name, folder, is_erased=is_new and erasure.tombstone(name) in tombstones):
        yield fault
        return
    delivery, has_links = _receive(store, name, folder, tombstones)
    if has_links:
        yield InboxFault.LINK
    if any(each.is_inaccessible for each in delivery.submissions):
        yield InboxFault.UNREADABLE
    with store.writing() as db:
        courses.lock_courses(db, [course_id])
        if erasure.tombstones(db, course_id) != tombstones:
            raise ErasedError
        other_terms = [each.id for each in others.values() if each.name.rpartition("/")[0] != name.rpartition("/")[0]]
        is_duplicate = is_new and _is_mostly_in(db, delivery, other_terms)
        if delivery.submissions and not is_duplicate:
            assignment = courses.ensure_assignment(db, course.name, name)
            submissions.add(db, assignment.id, delivery.submissions, delivery.grouped, revive=False)
    if is_duplicate:  # as a new assignment, each student in it would be shown as a copy of themselves
        yield InboxFault.DUPLICATE


def _folder_fault(name: str, folder: Path, *, is_erased: bool) -> InboxFault | None:
    try:
        courses.check_assignment_name(name)
    except TextsweepError:
        return InboxFault.BAD_NAME
    if not (folder.is_dir() and os.access(folder, os.R_OK | os.X_OK)):
        return InboxFault.UNREADABLE
    return InboxFault.ERASED if is_erased else None


def _receive(store: Store, name: str, folder: Path, tombstones: set[str]) -> tuple[Delivery, bool]:
    """Store the folder's files, except erased ones. Also tells whether it holds links.

    Links are passed over: whoever can write to an inbox must not bring in other files of the server.
    """
    links = []

    def is_link(entry: os.DirEntry[str]) -> bool:
        if entry.is_symlink():
            links.append(entry)
        return entry.is_symlink()

    if not tombstones:
        return receive(intake.into(store), [folder], skip=is_link, whole_class=True), bool(links)
    grouping, digests = look_through(folder, is_link)
    owned = ((each.key, file) for each in grouping.submissions for file in each.files)
    wanted = {file for key, file in owned if erasure.tombstone(name, key, digests[file]) not in tombstones}
    return receive_part(intake.into(store), folder, is_link, grouping, wanted), bool(links)


def _is_mostly_in(db: Db, delivery: Delivery, assignment_ids: list[int]) -> bool:
    """Whether these assignments hold all the files of more than half of the students, and of more than one."""
    held = set(submissions.documents_of(db, submissions.current_ids(db, assignment_ids)))
    repeated = sum(each.contents <= held for each in delivery.submissions)
    return repeated > max(len(delivery.submissions) / 2, 1)
