"""A stored sweep as a report, with its instructors' marks."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache

from storage import courses, documents, findings, matches, reviews, submissions, sweeps
from storage.courses import Assignment
from storage.records import Sweep
from storage.reviews import Mark
from storage.store import Db, Store
from textsweep.evidence.results import Pair
from textsweep.evidence.wording import is_new_evidence, wording_of
from textsweep.report.report import Exhibit, PairKey, Report, Review
from workers.stages.weighing import archive_label

_PAGE = 64  # exhibits that are fetched together


def last_sweep(store: Store, assignment: Assignment) -> Sweep:
    with store.reading() as db:
        sweep = sweeps.last_done(db, assignment.id)
    if sweep is None:
        raise courses.NotFoundError(f"{assignment.path} has no finished sweep yet.")
    return sweep


def load_report(store: Store, sweep: Sweep) -> Report:
    with store.reading() as db:
        assignment = courses.assignment_by_id(db, sweep.assignment_id)
        found = findings.load(db, sweep)
        marks = reviews.of_assignment(db, assignment.id)
        report = Report(
            title=assignment.path,
            results=found.results,
            exhibit=_exhibits(store, db, sweep, found),
            method=sweep.method,
            style_checked=sweep.style,
            templates=tuple(sweeps.templates_of(db, sweep.id)),
            archives=tuple(archive_label(sweep, source) for source in _sources(db, sweep)),
            grouping=assignment.grouped,
            finished=datetime.fromtimestamp(sweep.finished or 0, UTC).astimezone().isoformat(timespec="seconds"),
            seconds=round((sweep.finished or 0) - sweep.started, 2),
            new_pairs=found.new_pairs,
        )
    return _with_reviews(report, marks)


def review_pair(store: Store, sweep: Sweep, key: PairKey, review: Review | None) -> None:
    """Mark one of the sweep's pairs, or clear its mark."""
    with store.reading() as db:
        found = findings.load(db, sweep)
        assignment = courses.assignment_by_id(db, sweep.assignment_id)
        exhibit = _exhibits(store, db, sweep, found)
    pair = next((pair for pair in found.results.pairs if {pair.a, pair.b} == set(key)), None)
    if pair is None:
        raise courses.NotFoundError("The last sweep has no such pair.")
    mark = Mark(review.verdict, review.note, _wording(pair, exhibit)) if review else None
    with store.writing() as db:
        reviews.put(db, assignment.id, {side: found.submission_ids[side] for side in key}, mark)


def _with_reviews(report: Report, marks: dict[frozenset[str], Mark]) -> Report:
    """A dismissed pair with new evidence loses its mark, and is listed as new."""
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


def _wording(pair: Pair, exhibit: Callable[[str, str], Exhibit | None]) -> frozenset[int]:
    places = [side for p in pair.passages if p.excluded is None for side in ((pair.a, p.a), (pair.b, p.b))]
    shown = ((exhibit(submission, place.file), place) for submission, place in places)
    return wording_of(found.document.text[place.start : place.end] for found, place in shown if found)


def _sources(db: Db, sweep: Sweep) -> Iterable[Assignment]:
    ids = submissions.assignments_of(db, sweeps.scope_of(db, sweep.id).sources)
    return (each for each in courses.all_assignments(db) if each.id in ids)


def _exhibits(store: Store, db: Db, sweep: Sweep, found: findings.Findings) -> Callable[[str, str], Exhibit | None]:
    """Texts are fetched when a page needs them. Those of students with findings come many to a query."""
    excluded, recipe = matches.exclusions(db, sweep.id), sweeps.style_recipe(db, sweep.id)
    shown = [side for pair in found.results.pairs for side in (pair.a, pair.b)]
    shown += [each.id for each in found.results.submissions if each.style or each.flags]
    listed = list(dict.fromkeys(shown))
    page_of = {
        name: tuple(listed[at : at + _PAGE]) for at in range(0, len(listed), _PAGE) for name in listed[at : at + _PAGE]
    }

    @lru_cache(maxsize=256)
    def fetch(names: tuple[str, ...]) -> dict[tuple[str, str], Exhibit]:
        with store.reading() as db:
            files = submissions.files_of(db, [found.submission_ids[name] for name in names])
            held = {
                (name, file): content
                for name in names
                for file, content in files.get(found.submission_ids[name], ())
                if isinstance(content, int)
            }
            texts = documents.load(db, list(held.values()))
            styles = documents.styles(db, texts, recipe) if sweep.style else {}
        return {key: Exhibit(texts[n], excluded.get(n, ()), styles.get(n)) for key, n in held.items() if n in texts}

    return lambda name, file: fetch(page_of.get(name, (name,))).get((name, file))
