"""One-off work: a `check`, kept as a private course that mirrors its folders, and a `compare --queue`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from scheduler.start import start_sweep
from storage import checks, courses, documents, erasure, ledger, submissions, sweeps
from storage.records import Kind, Scope, Sweep
from storage.store import Db, Store
from textsweep.comparison import Comparison
from textsweep.errors import TextsweepError
from textsweep.model.document import Refusal, UnreadableError
from textsweep.model.method import Method
from textsweep.reading.members import Member
from textsweep.reading.single_file import single_member
from textsweep.report.origin import is_same_class
from textsweep.students.delivery import Inputs, receive_templates
from textsweep_app.services import intake
from workers.cache_keys import build
from workers.tasks.matching import Comparisons

Run = Callable[[Sweep], Sweep]  # sees a sweep through

CLASS = "class"  # the assignment that holds a check's own students


class OtherClassError(TextsweepError):
    """The inputs are not the class that the course holds. The course is as it was."""


def check_class(
    store: Store, course: str, inputs: Inputs, method: Method, run: Run, *, style: bool, any_class: bool = False
) -> Sweep:
    """Make the course hold exactly these inputs, and sweep it. An interrupted sweep of the same inputs goes on.

    Unless `any_class` is set, inputs that would displace the course's class raise OtherClassError.
    """
    keep = intake.into(store)
    templates = receive_templates(keep, inputs.templates)
    deliveries = {CLASS: inputs.receive_class(keep)}
    with store.writing() as db:
        target = courses.ensure_assignment(db, course, CLASS)
        held = submissions.documents_of(db, submissions.current_ids(db, [target.id]))
    received = [n for each in deliveries[CLASS].submissions for _, n in each.files if isinstance(n, int)]
    if not (any_class or is_same_class(held, received)):
        with store.writing() as db:
            _erase_unused(db, course, [*received, *templates.values()])
        _compact(store)
        raise OtherClassError("These files are another class than the one that was checked before.")
    # Each archive is a term of its own, so that a namesake there is not taken for the same student.
    deliveries |= {f"archive-{n}/{label}": found for n, (label, found) in enumerate(inputs.receive_archives(keep))}
    with store.writing() as db:
        assignments = [courses.ensure_assignment(db, course, name) for name in deliveries]
        for assignment, delivery in zip(assignments, deliveries.values(), strict=True):
            submissions.withdraw_others(db, assignment.id, delivery.submissions)
            submissions.add(db, assignment.id, delivery.submissions, delivery.grouped, revive=True)
        earlier_templates = submissions.templates_of(db, target.id)
        submissions.set_templates(db, target.id, templates)
        _erase_unused(db, course, earlier_templates.values())
        dropped = [each.id for each in courses.assignments_of(db, target.course_id) if each.name not in deliveries]
        submissions.withdraw_all(db, dropped)
    sweep = start_sweep(store, target, method, style=style, kind=Kind.CHECK)
    with store.writing() as db:
        for stale in sweeps.running(db):
            if stale.assignment_id == target.id and stale.id != sweep.id:
                sweeps.remove(db, stale.id)
    sweep = run(sweep)
    with store.writing() as db:  # only now, since the sweep before tells which pairs are new
        replaced = erasure.replaced_in(db, [each.id for each in assignments] + dropped)
        erasure.erase(db, replaced, dropped)
        if replaced or dropped or checks.has_remains(db):
            checks.clear_sweeps_before(db, target.id, sweep.id)
            checks.set_remains(db, True)
    _compact(store)
    return sweep


def _erase_unused(db: Db, course: str, document_ids: Iterable[int]) -> None:
    """Erase those of the documents that nothing holds, and in a private store all that a killed run left.

    In the service's store, another document that nothing holds may be one that somebody is adding just now.
    """
    unused = set(checks.unused_documents(db))
    if unused := unused if course == checks.PRIVATE_COURSE else unused.intersection(document_ids):
        erasure.erase_unused(db, unused)
        checks.set_remains(db, True)


def _compact(store: Store) -> None:
    """Rewrite the store if work was deleted from it, by this run or a killed one, or if it is mostly empty."""
    with store.reading() as db:
        has_remains = checks.has_remains(db)
    if has_remains or store.is_mostly_empty():
        store.compact()
    if has_remains:
        with store.writing() as db:
            checks.set_remains(db, False)


def compare(store: Store, pairs: Sequence[tuple[Path, Path]], method: Method, run: Run) -> list[Comparison | str]:
    """Each pair's comparison, or why there is none. Nothing stays in the store."""
    paths = list(dict.fromkeys(path for pair in pairs for path in pair))
    kept = intake.into(store)(Member(f"{n}/{m.file}", m.content) for n, m in enumerate(map(single_member, paths)))
    stored = {paths[int(file.partition("/")[0])]: content for file, content in kept.items()}
    ids = {path: content for path, content in stored.items() if isinstance(content, int)}
    scope = Scope(pairs=tuple((ids[a], ids[b]) for a, b in pairs if a in ids and b in ids))
    with store.writing() as db:
        sweep = sweeps.start(db, Kind.COMPARE, None, scope, method, style=False, build=build())
    try:
        run(sweep)
        with store.reading() as db:
            refusals = documents.refusals(db, list(ids.values()))
            outputs = ledger.outputs_of(db, sweep.id, "compare", Comparisons)
    finally:
        with store.writing() as db:
            sweeps.remove(db, sweep.id)
            erasure.erase_unused(db, list(ids.values()))
    found = dict(entry for output in outputs for entry in output)

    def outcome(a: Path, b: Path) -> Comparison | str:
        for path in (a, b):
            content = stored[path]
            if refusal := content if isinstance(content, Refusal) else refusals.get(content):
                return f"{path}: {UnreadableError(refusal)}"
        return found.get((ids[a], ids[b])) or f"{a} and {b}: the job that compared them failed."

    return [outcome(a, b) for a, b in pairs]
