"""Erasing a student, an assignment or a course, with all that was derived from it."""

from collections.abc import Collection, Sequence

from storage import courses, documents, erasure, findings, reviews, submissions, sweeps
from storage.courses import Assignment, Course
from storage.revision import revise_findings
from storage.store import Db, Store
from textsweep.report.anonymize.names import Names
from textsweep_app.services import inbox
from textsweep_app.services.students import Student


def forget_student(store: Store, student: Student) -> int:
    """Erase a student's work, and return the number of submissions, earlier versions included."""
    waiting = {work: inbox.files_by(store, assignment, work.key) for assignment, work in student.work}
    with store.writing() as db:
        courses.lock_courses(db, {assignment.course_id for assignment, _ in student.work})
        erased = []
        for assignment, work in student.work:
            erased += (versions := erasure.versions_of(db, assignment.id, work.key))
            files = _files_in(db, versions) | waiting[work]
            tombstones = {erasure.tombstone(assignment.name, work.key, file) for file in files}
            erasure.add_tombstones(db, assignment.course_id, tombstones)
        _erase(db, erased)
    _revise_and_compact(store)
    return len(erased)


def forget_assignments(store: Store, assignments: Sequence[Assignment], course: Course | None = None) -> int:
    ids = [each.id for each in assignments]
    with store.writing() as db:
        courses.lock_courses(db, {each.course_id for each in assignments})
        erased = erasure.submissions_in(db, ids)
        for each in assignments:
            erasure.add_tombstones(db, each.course_id, [erasure.tombstone(each.name)])
        _erase(db, erased, ids, course.id if course else None)
    _revise_and_compact(store)
    return len(erased)


def notes_naming(store: Store, student: Student) -> list[tuple[Assignment, str, str]]:
    """The pairs of other students whose review note may hold this student's name or id."""
    ids = [each for _, work in student.work for each in (work.key, *work.lms_users)]
    names, nobody = Names(student.names, ids), Names(())  # some things, such as addresses, are masked for anyone
    with store.reading() as db:
        return [
            (courses.assignment_by_id(db, assignment_id), a, b)
            for assignment_id, a, b, note in reviews.notes(db)
            if names.mask(note, any_case=True) != nobody.mask(note, any_case=True)
        ]


def _files_in(db: Db, submission_ids: Collection[int]) -> set[str]:
    contents = {each for stored in submissions.load(db, submission_ids) for each in stored.submission.contents}
    digests = documents.digests(db, [each for each in contents if isinstance(each, int)])
    return {each if isinstance(each, str) else digests[each] for each in contents}


def _erase(
    db: Db, submission_ids: Sequence[int], assignment_ids: Sequence[int] = (), course_id: int | None = None
) -> None:
    """Erase the work, and outdate the findings that name it: other students' shares were derived from it too."""
    sweeps.outdate_findings(db, findings.sweeps_naming(db, submission_ids))
    erasure.erase(db, submission_ids, assignment_ids, course_id)


def _revise_and_compact(store: Store) -> None:
    revise_findings(store)
    store.compact()
