"""A sweep's last step: from what it learnt about documents to its results, with every file accounted for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from textsweep.findings.assembly import find
from textsweep.findings.disclosure import only_evidence
from textsweep.findings.entries import DocumentFacts, Entry, Exclusions, Match, Matches
from textsweep.findings.results import NotChecked, Results
from textsweep.model.corpus import Corpus
from textsweep.model.document import Cause, Refusal
from textsweep.model.message import Message
from textsweep.model.submission import Submission
from textsweep.reading.refusals import TRY_AGAIN
from textsweep.style.result import StyleSpan

_UNREAD = Refusal(Cause.FAILED, Message("The file was not read in this sweep."), TRY_AGAIN)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a submission is from."""

    term: str
    archive: str | None = None  # None for the class's own
    is_other_course: bool = False

    def id_of(self, submission: Submission) -> str:
        return submission.key if self.archive is None else f"archive:{self.archive}:{submission.key}"


@dataclass(frozen=True, slots=True)
class SweepOutcome:
    """All that a sweep learnt about its documents, by their numbers."""

    corpus: Corpus
    facts: Mapping[int, DocumentFacts | Refusal]
    matches: Matches
    exclusions: Exclusions
    style_flags: Mapping[int, tuple[StyleSpan, ...]]
    templates: Mapping[str, int]  # by file name
    partly_checked: Mapping[int, Refusal] = field(default_factory=dict)

    def results(self, submissions: Sequence[tuple[Submission, Origin]]) -> Results:
        refusals = {number: why for number, why in self.facts.items() if isinstance(why, Refusal)}
        rank = {number: at for at, number in enumerate(self.corpus.documents) if number not in refusals}
        outcomes: dict[int, int | Refusal] = {**rank, **refusals}
        entries = [_entry(submission, origin, outcomes) for submission, origin in submissions]
        facts = {rank[n]: each for n, each in self.facts.items() if n in rank and isinstance(each, DocumentFacts)}
        for n in {*self.exclusions, *self.style_flags} & rank.keys() & self.facts.keys():
            facts[rank[n]] = replace(
                facts[rank[n]], excluded=self.exclusions.get(n, ()), style=self.style_flags.get(n, ())
            )
        matches = [Match(rank[a], rank[b], found) for (a, b), found in self.matches.items() if a in rank and b in rank]
        outsiders = {origin.id_of(submission) for submission, origin in submissions if origin.is_other_course}
        results = only_evidence(find(entries, facts, matches), outsiders)

        gaps = [_gap(f"template: {name}", refusals[n], None) for name, n in self.templates.items() if n in refusals]
        partly = (
            _gap(name, self.partly_checked[content], submission.key)
            for submission, origin in submissions
            for name, content in submission.files
            if origin.archive is None and isinstance(content, int) and content in self.partly_checked
        )
        return replace(results, not_checked=(*results.not_checked, *gaps, *sorted(partly, key=lambda gap: gap.file)))


def _entry(submission: Submission, origin: Origin, outcomes: Mapping[int, int | Refusal]) -> Entry:
    files = [(name, outcomes.get(n, _UNREAD) if isinstance(n, int) else n) for name, n in submission.files]
    if origin.is_other_course:
        files = [(name, content) for name, content in files if isinstance(content, int)]
    # A name is one person within one term. Only the LMS's own id follows a person further.
    person = submission.lms_user or f"{origin.term}/{submission.author}"
    return Entry(
        origin.id_of(submission), submission.author, tuple(files), person, origin.archive, submission.submitted
    )


def _gap(file: str, refusal: Refusal, submission: str | None) -> NotChecked:
    return NotChecked(file, refusal.cause, refusal.reason, refusal.remedy, submission)
