"""Making one course's submissions sources for another, and taking that back."""

from storage import courses, submissions, sweeps
from storage.courses import Course
from storage.revision import revise_findings
from storage.store import Store
from textsweep.errors import TextsweepError


def set_sharing(store: Store, source: Course, reader: Course, *, shared: bool) -> None:
    """Start or stop sharing. The reports that were made with the source's work follow at once."""
    if shared and source == reader:
        raise TextsweepError("A course's own assignments are always sources for each other.")
    with store.writing() as db:
        (courses.share if shared else courses.unshare)(db, source, reader)
        theirs = {each.id for each in courses.assignments_of(db, source.id)}
        kept = sweeps.with_findings(db, [each.id for each in courses.assignments_of(db, reader.id)])
        used = [n for n in kept if theirs & submissions.assignments_of(db, sweeps.scope_of(db, n).sources)]
        sweeps.outdate_findings(db, used)
    revise_findings(store)
