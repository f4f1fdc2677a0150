"""Starting sweeps in the service's store, and finding them again."""

from collections.abc import Mapping
from contextlib import suppress

from scheduler.start import retry as retry
from scheduler.start import start_sweep as start_sweep
from storage import activity, documents, erasure, ledger, sweeps
from storage.courses import Assignment, NotFoundError
from storage.records import Kind, Scope, Sweep
from storage.store import Store
from textsweep.model.document import Refusal
from textsweep.model.message import Message
from textsweep.model.method import Method
from textsweep.reading.members import Member
from textsweep.reading.single_file import single_member
from textsweep_app.services import intake
from textsweep_app.services.connection import Run
from textsweep_app.services.files import PairOutcome, PathPair
from workers.cache_keys import build
from workers.tasks.matching import Comparisons


def find_sweep(store: Store, assignment: Assignment, sweep_id: int) -> Sweep:
    with store.reading() as db, suppress(NotFoundError):
        if (found := sweeps.get(db, sweep_id)).assignment_id == assignment.id:
            return found
    raise NotFoundError(Message("This assignment has no such sweep."))


def has_scheduler(store: Store) -> bool:
    with store.reading() as db:
        return activity.scheduler_is_alive(db)


def compare_on_workers(store: Store, run: Run, pairs: list[PathPair], method: Method) -> Mapping[PathPair, PairOutcome]:
    """Compare pairs of files in a sweep of their own. Nothing stays in the store."""
    paths = list(dict.fromkeys(path for pair in pairs for path in pair))
    kept = intake.into(store)(Member(f"{n}/{m.file}", m.content) for n, m in enumerate(map(single_member, paths)))
    stored = {paths[int(file.partition("/")[0])]: content for file, content in kept.items()}
    ids = {path: content for path, content in stored.items() if isinstance(content, int)}
    numbered = {(a, b): (ids[a], ids[b]) for a, b in pairs if a in ids and b in ids}
    with store.writing() as db:
        scope = Scope(pairs=tuple(numbered.values()))
        sweep = sweeps.start(db, Kind.COMPARE, None, scope, method, style=False, build=build())
    try:
        run(sweep)
        with store.reading() as db:
            unread = documents.refusals(db, list(ids.values()))
            outputs = ledger.outputs_of(db, sweep.id, "compare", Comparisons)
    finally:
        with store.writing() as db:
            sweeps.remove(db, sweep.id)
            erasure.erase_unused(db, list(ids.values()))
    found = dict(entry for output in outputs for entry in output)
    refusals = {path: why for path, c in stored.items() if (why := c if isinstance(c, Refusal) else unread.get(c))}
    return {pair: found.get(numbered[pair], refusals) if pair in numbered else refusals for pair in pairs}
