"""The last stage: from the matches of documents to findings about submissions."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from storage import courses, documents, findings, ledger, matches, submissions, sweeps
from storage.courses import Assignment
from storage.documents import Reading
from storage.records import Kind, Stage, Sweep
from storage.store import Db
from storage.submissions import Stored
from textsweep.evidence.disclosure import only_evidence
from textsweep.evidence.findings import DocumentFacts, Entry, Match, find
from textsweep.evidence.results import NotChecked, Results
from textsweep.reading.document import Cause, Refusal
from workers.stages.task import Product, Task

_REMEDY = "Run the sweep again. If it fails again, ask for the work in another format."
_UNREAD = Refusal(Cause.FAILED, "The file was not read in this sweep.", _REMEDY)  # it is waiting to be read again
_VITAL = (Stage.READ, Stage.FINGERPRINT, Stage.SELECT)  # without these a document has no similarity, not one of 0


def weigh(task: Task) -> Product:
    with task.store.reading() as db:
        results, ids = conclude(db, task.sweep)
    return Product(lambda db: findings.save(db, task.sweep, results, ids))


def conclude(db: Db, sweep: Sweep) -> tuple[Results, dict[str, int]]:
    """A sweep's results, and the stored submission behind each of their ids."""
    matched = matches.load(db, sweep.id)
    target = courses.assignment_by_id(db, sweep.assignment_id)
    assignments = {each.id: each for each in (target, *courses.sources_for(db, target))}
    stored = _submissions(db, sweep, {number for pair in matched for number in pair})
    stored = [each for each in stored if each.assignment_id in assignments]  # sharing may have been stopped since
    templates = sweeps.templates_of(db, sweep.id)
    held = {content for each in stored for _, content in each.submission.files if isinstance(content, int)}
    readings = documents.readings(db, held.union(templates.values()))
    readings |= {number: Reading.of(document) for number, document in documents.former(db, sweep.id).items()}
    refusals = {number: reading.refusal for number, reading in readings.items() if reading.refusal}
    refusals |= _failures(db, sweep, _VITAL)
    rank = {n: at for at, n in enumerate(sweeps.corpus_of(db, sweep.id).documents) if n not in refusals}

    entries = _entries(sweep, assignments, stored, {**rank, **refusals})
    facts = _facts(db, sweep, readings, rank)
    found = [Match(rank[a], rank[b], passages) for (a, b), passages in matched.items() if a in rank and b in rank]
    outsiders = {
        entry.id
        for entry, each in zip(entries, stored, strict=True)
        if assignments[each.assignment_id].course_id != target.course_id
    }
    entries = [_without_unread(entry) if entry.id in outsiders else entry for entry in entries]
    results = only_evidence(find(entries, facts, found), outsiders)

    partial = _failures(db, sweep, set(Stage).difference(_VITAL))
    gaps = [_gap(f"template: {name}", refusals[n], None) for name, n in templates.items() if n in refusals]
    gaps += sorted(
        (
            _gap(name, partial[content], entry.id)
            for entry, each in zip(entries, stored, strict=True)
            for name, content in each.submission.files
            if entry.archive is None and isinstance(content, int) and content in partial
        ),
        key=lambda gap: gap.file,
    )
    ids = {entry.id: each.id for entry, each in zip(entries, stored, strict=True)}
    return replace(results, not_checked=(*results.not_checked, *gaps)), ids


def _submissions(db: Db, sweep: Sweep, matched: set[int]) -> list[Stored]:
    """A `check` accounts for every file that it was given. The service names only the sources that matched."""
    scope = sweeps.scope_of(db, sweep.id)
    sources = (
        scope.sources if sweep.kind is Kind.CHECK else submissions.holders(db, matched).intersection(scope.sources)
    )
    return submissions.load(db, [*scope.current, *sources])


def _without_unread(entry: Entry) -> Entry:
    return replace(entry, files=tuple((name, content) for name, content in entry.files if isinstance(content, int)))


def _entries(
    sweep: Sweep, assignments: Mapping[int, Assignment], stored: list[Stored], outcomes: Mapping[int, int | Refusal]
) -> list[Entry]:
    terms = {number: each.term for number, each in assignments.items()}
    labels = {n: archive_label(sweep, each) for n, each in assignments.items() if n != sweep.assignment_id}
    entries = []
    for each in stored:
        work, label = each.submission, labels.get(each.assignment_id)
        # A name is one person within one term. Only the LMS's own id follows a person further.
        person = work.lms_user or f"{terms[each.assignment_id]}/{work.author}"
        files = tuple(
            (name, outcomes.get(content, _UNREAD) if isinstance(content, int) else content)
            for name, content in work.files
        )
        entry_id = work.key if label is None else f"archive:{label}:{work.key}"
        entries.append(Entry(entry_id, work.author, files, person, label, work.submitted))
    return entries


def archive_label(sweep: Sweep, source: Assignment) -> str:
    """A `check` keeps each archive as a term of its own, and its course has no name that users know."""
    return source.name.rpartition("/")[2] if sweep.kind is Kind.CHECK else source.path


def _facts(db: Db, sweep: Sweep, readings: Mapping[int, Reading], rank: Mapping[int, int]) -> dict[int, DocumentFacts]:
    exclusions = matches.exclusions(db, sweep.id)
    flagged = documents.style_flags(db, readings, sweeps.style_recipe(db, sweep.id)) if sweep.style else {}
    return {
        rank[n]: DocumentFacts(r.length, r.flags, r.notes, r.pages, exclusions.get(n, ()), flagged.get(n, ()))
        for n, r in readings.items()
        if n in rank
    }


def _failures(db: Db, sweep: Sweep, stages: Collection[Stage]) -> dict[int, Refusal]:
    return {
        number: Refusal(Cause.FAILED, f"The {failure.stage} stage failed on this file: {failure.error}.", _REMEDY)
        for failure in ledger.failures(db, sweep.id)
        if failure.stage in stages
        for item in failure.items
        for number in item
    }


def _gap(file: str, refusal: Refusal, submission: str | None) -> NotChecked:
    return NotChecked(file, refusal.cause, refusal.reason, refusal.remedy, submission)
