"""Starting sweeps."""

from storage import activity, courses, submissions, sweeps
from storage.courses import Assignment
from storage.records import Kind, Scope, Sweep
from storage.store import Store
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep.model.method import Method
from workers.cache_keys import build


class EmptyAssignmentError(TextsweepError):
    pass


def start_sweep(
    store: Store,
    assignment: Assignment,
    method: Method = Method.DEFAULT,
    *,
    style: bool = True,
    kind: Kind = Kind.SERVICE,
    planned: float | None = None,
) -> Sweep:
    """Write the sweep to the store. A scheduler, or whoever waits for it, takes it from there."""
    with store.writing() as db:
        current = submissions.current_ids(db, [assignment.id])
        if not current:
            raise EmptyAssignmentError(Message("{name} has no submissions to sweep.", name=assignment.path))
        sources = submissions.current_ids(db, [source.id for source in courses.sources_for(db, assignment)])
        scope = Scope(current, sources)
        return sweeps.start(db, kind, assignment.id, scope, method, style=style, build=build(), planned=planned)


def retry(store: Store, assignment_ids: set[int] | None = None) -> list[Sweep]:
    """Sweep again each assignment whose last sweep has failed jobs. What succeeded then is not done again."""
    with store.reading() as db:
        failed = [sweeps.get(db, number) for number in sorted({job.sweep_id for job in activity.failed_jobs(db)})]
        chosen = [
            (courses.assignment_by_id(db, old.assignment_id), old)
            for old in failed
            if old.phase.is_over and (assignment_ids is None or old.assignment_id in assignment_ids)
        ]
    return [start_sweep(store, assignment, old.method, style=old.style, kind=old.kind) for assignment, old in chosen]
