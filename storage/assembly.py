"""Making a sweep's results from its stored matches."""

from storage import courses, documents, ledger, matches, submissions, sweeps
from storage.courses import Assignment
from storage.records import Impact, Kind, Sweep
from storage.store import Db
from textsweep.findings.entries import DocumentFacts
from textsweep.findings.outcome import Origin, SweepOutcome
from textsweep.findings.results import Results
from textsweep.model.document import Refusal
from textsweep.reading import refusals


def assemble_findings(db: Db, sweep: Sweep) -> tuple[Results, dict[str, int]]:
    """A sweep's results, and the stored submission behind each of their ids."""
    target = courses.assignment_by_id(db, sweep.assignment_id)
    origins = {target.id: Origin(target.term)} | {
        each.id: Origin(each.term, archive_label(sweep, each), each.course_id != target.course_id)
        for each in courses.sources_for(db, target)
    }
    found, scope = matches.load(db, sweep.id), sweeps.scope_of(db, sweep.id)
    sources = set(scope.sources)
    if sweep.kind is not Kind.CHECK:  # a `check` accounts for every file that it was given
        sources &= submissions.holders(db, {number for pair in found for number in pair})
    # Sharing may have been stopped since the sweep began.
    stored = [each for each in submissions.load(db, [*scope.current, *sources]) if each.assignment_id in origins]
    templates = sweeps.templates_of(db, sweep.id)
    held = {content for each in stored for _, content in each.submission.files if isinstance(content, int)}
    facts = documents.facts(db, held.union(templates.values()))
    facts |= {number: DocumentFacts.of(document) for number, document in documents.former(db, sweep.id).items()}
    facts |= _failures(db, sweep, Impact.DOCUMENT)
    flags = documents.style_flags(db, held, sweeps.style_key(db, sweep.id)) if sweep.style else {}
    corpus, excluded = sweeps.corpus_of(db, sweep.id), matches.exclusions(db, sweep.id)
    outcome = SweepOutcome(corpus, facts, found, excluded, flags, templates, _failures(db, sweep, Impact.PART))
    ids = {origins[each.assignment_id].id_of(each.submission): each.id for each in stored}
    return outcome.results([(each.submission, origins[each.assignment_id]) for each in stored]), ids


def archive_label(sweep: Sweep, source: Assignment) -> str:
    """What the results call a source's assignment. A `check`'s course and terms have no names that users know."""
    return source.name.rpartition("/")[2] if sweep.kind is Kind.CHECK else source.path


def _failures(db: Db, sweep: Sweep, impact: Impact) -> dict[int, Refusal]:
    return {
        number: refusals.stage_failed(failure.stage, failure.error)
        for failure in ledger.failures(db, sweep.id)
        if failure.impact is impact
        for item in failure.items
        for number in item
    }
