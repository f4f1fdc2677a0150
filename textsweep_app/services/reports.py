"""A stored sweep as a report, with its instructors' marks."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from storage import courses, findings, reviews, submissions, sweeps
from storage.assembly import archive_label
from storage.courses import Assignment
from storage.records import Phase, Sweep
from storage.reviews import Mark
from storage.revision import revise_findings
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.findings.results import Pair
from textsweep.findings.wording import is_new_evidence, wording_of
from textsweep.model.message import Message
from textsweep.model.review import PairKey, Review, Verdict
from textsweep.report.report import DocumentView, Report
from textsweep_app.services.document_views import document_views
from textsweep_app.services.sweeps import find_sweep


def last_sweep(store: Store, assignment: Assignment) -> Sweep:
    with store.reading() as db:
        sweep = sweeps.last_done(db, assignment.id)
    if sweep is None:
        raise courses.NotFoundError(Message("{name} has no finished sweep yet.", name=assignment.path))
    return sweep


def load_report(store: Store, sweep: Sweep) -> Report:
    revise_findings(store, sweep.id)
    with store.reading() as db:
        assignment = courses.assignment_by_id(db, sweep.assignment_id)
        found = findings.load(db, sweep)
        marks = reviews.of_assignment(db, assignment.id)
        full_names = submissions.full_names(db, found.submission_ids.values())
        report = Report(
            title=assignment.path,
            results=found.results,
            exhibit=document_views(store, db, sweep, found),
            method=sweep.method,
            style_checked=sweep.style,
            templates=tuple(sweeps.templates_of(db, sweep.id)),
            archives=_archives(db, sweep, assignment),
            grouping=assignment.grouped,
            finished=datetime.fromtimestamp(sweep.finished or 0, UTC).astimezone().isoformat(timespec="seconds"),
            seconds=round((sweep.finished or 0) - sweep.started, 2),
            new_pairs=found.new_pairs,
            full_names={name: full_names[n] for name, n in found.submission_ids.items() if n in full_names},
        )
    return _with_reviews(report, marks)


def review(
    store: Store, assignment: Assignment, sweep_id: int | None, key: PairKey, verdict: Verdict | None, note: str
) -> None:
    """Mark a pair of the sweep that was read, by default the last, even if another has finished since."""
    sweep = last_sweep(store, assignment) if sweep_id is None else find_sweep(store, assignment, sweep_id)
    review_pair(store, sweep, key, Review(verdict, note) if verdict else None)


def review_pair(store: Store, sweep: Sweep, key: PairKey, review: Review | None) -> None:
    """Mark one of the sweep's pairs, or clear its mark. The mark records the evidence in that sweep."""
    if sweep.phase is not Phase.DONE:
        raise TextsweepError(Message("That sweep has no findings."))
    revise_findings(store, sweep.id)
    with store.reading() as db:
        found = findings.load(db, sweep)
        assignment = courses.assignment_by_id(db, sweep.assignment_id)
        view_of = document_views(store, db, sweep, found)
    pair = next((pair for pair in found.results.pairs if {pair.a, pair.b} == set(key)), None)
    if pair is None:
        raise courses.NotFoundError(Message("The last sweep has no such pair."))
    mark = Mark(review.verdict, review.note, _wording(pair, view_of)) if review else None
    with store.writing() as db:
        reviews.put(db, assignment.id, {side: found.submission_ids[side] for side in key}, mark)


def _with_reviews(report: Report, marks: dict[frozenset[str], Mark]) -> Report:
    """Add the marks to a report. A dismissed pair with new evidence loses its mark, and is listed as new."""
    standing: dict[PairKey, Review] = {}
    returned: set[PairKey] = set()
    for pair in report.results.pairs if marks else ():
        if mark := marks.get(frozenset((pair.a, pair.b))):
            if mark.verdict == "dismissed" and is_new_evidence(_wording(pair, report.exhibit), mark.seen):
                returned.add((pair.a, pair.b))
            else:
                standing[pair.a, pair.b] = Review(mark.verdict, mark.note)
    new_pairs = None if report.new_pairs is None else report.new_pairs | returned
    return replace(report, reviews=standing, new_pairs=new_pairs)


def _wording(pair: Pair, view_of: Callable[[str, str], DocumentView | None]) -> frozenset[int]:
    places = [side for p in pair.passages if p.excluded is None for side in ((pair.a, p.a), (pair.b, p.b))]
    shown = ((view_of(submission, place.file), place) for submission, place in places)
    return wording_of(found.document.text[place.start : place.end] for found, place in shown if found)


def _archives(db: Db, sweep: Sweep, target: Assignment) -> tuple[str, ...]:
    """The names of the sweep's sources. Of another course, only the course itself is named."""
    used = submissions.assignments_of(db, sweeps.scope_of(db, sweep.id).sources)
    sources = (each for each in courses.sources_for(db, target) if each.id in used)
    names = (archive_label(sweep, each) if each.course_id == target.course_id else each.course for each in sources)
    return tuple(dict.fromkeys(names))
