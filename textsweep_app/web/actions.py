"""What instructors do, written once for the pages and the API."""

from dataclasses import dataclass, replace

from scheduler.cron import set_schedule
from storage import courses, schedules, submissions, sweeps
from storage.courses import Assignment, NotFoundError
from storage.records import Phase, Sweep
from storage.schedules import Schedule
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.model.review import Review
from textsweep.students.delivery import as_one_student, receive, receive_templates
from textsweep_app.services import intake
from textsweep_app.services.reports import last_sweep, review_pair
from textsweep_app.web.guard import RequestContext, visible_courses
from textsweep_app.web.inputs import AssignmentName, Judgement, Timing, Upload
from textsweep_app.web.uploads import most_unpacked, on_disk


@dataclass(frozen=True, slots=True)
class Receipt:
    """The students whose work is new or replaced earlier work, and the number whose work was already there."""

    new: tuple[str, ...]
    replaced: tuple[str, ...]
    unchanged: int
    grouping: str | None
    templates: tuple[str, ...]


def find_or_create_assignment(visit: RequestContext, wanted: AssignmentName) -> Assignment:
    """Only an administrator's call creates the course, or an instructor could learn which names are taken."""
    with visit.store.writing() as db:
        own = (course.name for course in visible_courses(db, visit.account))
        if not visit.account.is_admin and wanted.course not in own:
            raise NotFoundError("There is no such course.")
        return courses.ensure_assignment(db, wanted.course, wanted.name)


def add_files(visit: RequestContext, assignment: Assignment, upload: Upload) -> Receipt:
    store, upload_mb = visit.store, visit.backend.settings.upload_mb
    with on_disk(upload.files) as files, on_disk(upload.templates) as template_files:
        if not files and not template_files:
            raise TextsweepError("Choose at least one file.")
        templates = receive_templates(
            intake.into(store), [template_files] if template_files else [], most_unpacked(upload.templates, upload_mb)
        )
        is_class, most = bool(files and files.is_dir()), most_unpacked(upload.files, upload_mb)
        delivery = receive(intake.into(store), [files] if files else [], whole_class=is_class, most_unpacked=most)
    if (files and not delivery.submissions) or (template_files and not templates):
        raise TextsweepError("There are no documents in this upload.")
    if files and (upload.student or upload.student_id):
        delivery = as_one_student(delivery, upload.student or upload.student_id)
    if files and upload.student_id:
        (named,) = delivery.submissions
        delivery = replace(delivery, submissions=(replace(named, key=upload.student_id, lms_user=upload.student_id),))
    added = intake.add(store, assignment.id, delivery, templates)
    return Receipt(added.new, added.replaced, added.unchanged, delivery.grouped if files else None, tuple(templates))


def remove_templates(store: Store, assignment: Assignment) -> None:
    with store.writing() as db:
        submissions.set_templates(db, assignment.id, {})


def edit_schedule(store: Store, course_id: int, assignment_id: int | None, timing: Timing) -> Schedule:
    """The inbox is a path on the server, so only the command line sets it, and an edit keeps it."""
    with store.writing() as db:
        before = schedules.get(db, course_id, assignment_id)
        return set_schedule(db, course_id, assignment_id, timing.cron, timing.zone, before.inbox if before else None)


def remove_schedule(store: Store, course_id: int, assignment_id: int | None) -> None:
    with store.writing() as db:
        schedules.remove(db, course_id, assignment_id)


def review(store: Store, assignment: Assignment, judgement: Judgement) -> None:
    """The mark records the evidence of the sweep that was read, even if another has finished since."""
    if judgement.sweep is None:
        sweep = last_sweep(store, assignment)
    else:
        with store.reading() as db:
            sweep = sweep_of(db, assignment, judgement.sweep)
        if sweep.phase is not Phase.DONE:
            raise TextsweepError("That sweep has no findings.")
    mark = Review(judgement.verdict, judgement.note) if judgement.verdict else None
    review_pair(store, sweep, (judgement.a, judgement.b), mark)


def sweep_of(db: Db, assignment: Assignment, sweep_id: int) -> Sweep:
    try:
        found = sweeps.get(db, sweep_id)
    except NotFoundError:
        found = None
    if found is None or found.assignment_id != assignment.id:
        raise NotFoundError("This assignment has no such sweep.")
    return found
