"""The students in order of shared text, each with their sources, and with the dismissed pairs set apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from textsweep.findings.results import NotChecked, Pair, Place, PlacedPassage, SubmissionResult
from textsweep.findings.rings import Ring, find_rings
from textsweep.model.review import Review
from textsweep.model.span import Span, merge
from textsweep.report.addresses import pair_path, student_path
from textsweep.report.report import Report


@dataclass(frozen=True, slots=True)
class Case:
    """A pair with its students and its review."""

    pair: Pair
    a: SubmissionResult
    b: SubmissionResult
    path: str
    new: bool
    review: Review | None

    @property
    def larger_share(self) -> float:
        return max(self.pair.share_a, self.pair.share_b)

    @property
    def dismissed(self) -> bool:
        return self.review is not None and self.review.verdict == "dismissed"


@dataclass(frozen=True, slots=True)
class Source:
    """A case as one of its two students sees it. Being called a source says nothing about who wrote first."""

    case: Case
    other: SubmissionResult
    share: float
    places: list[tuple[Place, PlacedPassage]]  # in the student's own files


@dataclass(frozen=True, slots=True)
class RankedStudent:
    """A student with findings, or with nothing that could be checked."""

    submission: SubmissionResult
    similarity: float | None  # without the dismissed pairs
    sources: list[Source]  # largest share first
    dismissed: list[Source]
    path: str | None  # None where there is no text to show

    @property
    def best_share(self) -> float:
        return self.sources[0].share if self.sources else 0.0

    @property
    def new(self) -> bool:
        return any(source.case.new for source in self.sources)

    @property
    def confirmed(self) -> bool:
        return any(source.case.review for source in self.sources)


class Ranking:
    """A report's students, most shared text first, with lookups for the pages."""

    def __init__(self, report: Report) -> None:
        self.report, results = report, report.results
        self.submissions = {submission.id: submission for submission in results.submissions}
        self.students = [submission for submission in results.submissions if submission.archive is None]
        self.cases = [self._case(pair) for pair in results.pairs if pair.counts]
        self.not_checked: defaultdict[str | None, list[NotChecked]] = defaultdict(list)
        for file in results.not_checked:
            self.not_checked[file.submission].append(file)

        sources = _sources_by_student(self.cases)
        entries = (
            _ranked_student(student, sources.get(student.id, []))
            for student in self.students
            if student.id in sources or student.flags or student.style or student.similarity is None
        )
        self.ranked = {entry.submission.id: entry for entry in sorted(entries, key=_rank)}

    def name(self, submission: SubmissionResult) -> str:
        """The author, told apart from any namesake."""
        if submission.archive is None and submission.author in self._shared_names:
            return f"{submission.author} ({submission.id})"
        return submission.author

    def path(self, submission: SubmissionResult) -> str | None:
        entry = self.ranked.get(submission.id)
        return entry.path if entry else None

    def rings_of(self, members: Iterable[str]) -> list[Ring]:
        """The rings that any of these submissions is in, largest first. Dismissed pairs are part of none."""
        numbers = {number for member in members for number in self._ring_numbers.get(member, ())}
        return [self._rings[number] for number in sorted(numbers)]

    @cached_property
    def _rings(self) -> list[Ring]:
        return find_rings(case.pair for case in self.cases if not case.dismissed)

    @cached_property
    def _ring_numbers(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, ring in enumerate(self._rings):
            for holding in ring.holders:
                numbers[holding.submission].append(number)
        return numbers

    @cached_property
    def _shared_names(self) -> set[str]:
        return {author for author, count in Counter(s.author for s in self.students).items() if count > 1}

    def _case(self, pair: Pair) -> Case:
        key = a, b = pair.a, pair.b
        new, review = key in (self.report.new_pairs or ()), self.report.reviews.get(key)
        return Case(pair, self.submissions[a], self.submissions[b], pair_path(a, b), new, review)


def _sources_by_student(cases: Iterable[Case]) -> dict[str, list[Source]]:
    sources = defaultdict(list)
    for case in cases:
        pair = case.pair
        sources[pair.a].append(Source(case, case.b, pair.share_a, [(passage.a, passage) for passage in pair.passages]))
        sources[pair.b].append(Source(case, case.a, pair.share_b, [(passage.b, passage) for passage in pair.passages]))
    return sources


def _ranked_student(student: SubmissionResult, sources: list[Source]) -> RankedStudent:
    # Of equal shares the next id after the student's own leads, or one of a ring would be everyone's best match.
    sources = sorted(sources, key=lambda source: (-source.share, source.other.id < student.id, source.other.id))
    kept = [source for source in sources if not source.case.dismissed]
    dismissed = [source for source in sources if source.case.dismissed]
    if student.similarity is None:
        return RankedStudent(student, None, kept, dismissed, None)
    similarity = _similarity_left(student.similarity, kept, sources) if dismissed else student.similarity
    return RankedStudent(student, similarity, kept, dismissed, student_path(student.id))


def _similarity_left(similarity: float, kept: Sequence[Source], sources: Sequence[Source]) -> float:
    """The similarity without dismissed pairs: scaled by the text still covered, within what the kept shares allow."""
    shares = [source.share for source in kept]
    return min(max([similarity * _covered(kept) / _covered(sources), *shares]), sum(shares))


def _covered(sources: Iterable[Source]) -> int:
    spans = defaultdict(list)
    for source in sources:
        for place, passage in source.places:
            if passage.excluded is None:
                spans[place.file].append(Span(place.start, place.end))
    return sum(span.length for in_file in spans.values() for span in merge(in_file))


def _rank(entry: RankedStudent) -> tuple[bool, float, float]:
    return entry.similarity is None, -(entry.similarity or 0), -entry.best_share
