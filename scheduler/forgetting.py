"""Erasing a student, an assignment or a course, with all that was derived from it."""

from collections.abc import Sequence

from storage import courses, erasure, findings, sweeps
from storage.courses import Assignment, Course
from storage.store import Store
from textsweep.errors import TextsweepError
from workers.stages.weighing import conclude


def forget_student(store: Store, assignments: Sequence[Assignment], student: str) -> int:
    """Returns the number of submissions that were erased, earlier versions included."""
    with store.reading() as db:
        found = erasure.submissions_by(db, [each.id for each in assignments], student)
    if not found:
        raise courses.NotFoundError(f"No submission there is by {student!r}.")
    for assignment in assignments:
        if len(keys := {key for _, assignment_id, key in found if assignment_id == assignment.id}) > 1:
            if student not in keys:
                listed = ", ".join(map(repr, sorted(keys)))
                raise TextsweepError(f"{assignment.path} has several students of that name. Give one id: {listed}.")
            found = [entry for entry in found if entry[1] != assignment.id or entry[2] == student]
    return _forget(store, [number for number, _, _ in found])


def forget_assignments(store: Store, assignments: Sequence[Assignment], course: Course | None = None) -> int:
    ids = [each.id for each in assignments]
    with store.reading() as db:
        submission_ids = erasure.submissions_in(db, ids)
    return _forget(store, submission_ids, ids, course.id if course else None)


def _forget(
    store: Store, submission_ids: Sequence[int], assignment_ids: Sequence[int] = (), course_id: int | None = None
) -> int:
    """Other students' shares and groups were derived from the erased work too, so they are weighed again."""
    with store.writing() as db:
        affected = [sweeps.get(db, number) for number in findings.sweeps_naming(db, submission_ids)]
        erasure.erase(db, submission_ids, assignment_ids, course_id)
        for sweep in affected:
            if sweep.assignment_id not in assignment_ids:
                findings.save(db, sweep, *conclude(db, sweep))
    store.compact()
    return len(submission_ids)
