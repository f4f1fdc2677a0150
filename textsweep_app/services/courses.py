"""Finding and creating courses and assignments, and sharing one course's work with another."""

from storage import courses, submissions, sweeps
from storage.accounts import Account
from storage.courses import Assignment, Course, NotFoundError
from storage.revision import revise_findings
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.model.message import Message


def visible_courses(db: Db, account: Account) -> list[Course]:
    return [course for course in courses.all_courses(db) if account.may_see(course.id)]


def find_course(store: Store, name: str) -> Course:
    with store.reading() as db:
        return courses.get_course(db, name)


def find_assignments(store: Store, course: str | None = None, name: str = "") -> list[Assignment]:
    """Find the named assignment, or all those of the named course, or all that there are."""
    with store.reading() as db:
        if course is None:
            return courses.all_assignments(db)
        if name:
            return [courses.get_assignment(db, course, name)]
        return courses.assignments_of(db, courses.get_course(db, course).id)


def ensure_assignment(store: Store, account: Account, course: str, name: str) -> Assignment:
    """Find or create an assignment. Only an administrator creates its course, or others could learn the taken names."""
    with store.writing() as db:
        if not account.is_admin and course not in (each.name for each in visible_courses(db, account)):
            raise NotFoundError(Message("There is no such course."))
        return courses.ensure_assignment(db, course, name)


def set_sharing(store: Store, source_name: str, reader_name: str, *, shared: bool) -> list[str]:
    """Start or stop sharing, and return the reader's sources. Reports made with the source's work follow at once."""
    source, reader = find_course(store, source_name), find_course(store, reader_name)
    if shared and source == reader:
        raise TextsweepError(Message("A course's own assignments are always sources for each other."))
    with store.writing() as db:
        (courses.share if shared else courses.unshare)(db, source, reader)
        theirs = {each.id for each in courses.assignments_of(db, source.id)}
        kept = sweeps.with_findings(db, [each.id for each in courses.assignments_of(db, reader.id)])
        used = [n for n in kept if theirs & submissions.assignments_of(db, sweeps.scope_of(db, n).sources)]
        sweeps.outdate_findings(db, used)
        sources = courses.shared_with(db, reader)
    revise_findings(store)
    return sources
