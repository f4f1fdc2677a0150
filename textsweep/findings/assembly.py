"""From matches between documents to findings about students."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from textsweep.findings.entries import DocumentFacts, Entry, Match
from textsweep.findings.groups import find_groups
from textsweep.findings.pairing import choose_pairs, find_side_files
from textsweep.findings.results import NotChecked, Pair, Place, PlacedPassage, Results, StyleFlag, SubmissionResult
from textsweep.findings.shares import Extent, submission_share
from textsweep.model.document import Refusal
from textsweep.model.message import Message
from textsweep.model.passage import Exclusion, Passage
from textsweep.model.span import Span, subtract
from textsweep.reading.lms_names import lms_name_start
from textsweep.students.names import are_unrelated
from textsweep.style.result import StyleSpan

_AGREEMENT = 0.5  # the part of a style flag that counted passages must cover for the two to agree

_Covered = dict[int, list[Span]]  # counted text, by document


def find(entries: Sequence[Entry], documents: Mapping[int, DocumentFacts], matches: Iterable[Match]) -> Results:
    """The results of a sweep. They do not depend on the order of the entries, their files or the matches."""
    entries = sorted(entries, key=lambda entry: (entry.archive is not None, entry.id))
    findings = _Findings(entries, documents, matches)
    pairs = [findings.pair(a, b) for a, b in findings.paired_entries()]
    pairs.sort(key=lambda pair: (-max(pair.share_a, pair.share_b), not pair.counts, pair.a, pair.b))
    named = {id for pair in pairs for id in (pair.a, pair.b)}
    submissions = [findings.submission(entry) for entry in entries if entry.archive is None or entry.id in named]
    submissions.sort(key=lambda submission: submission.id)
    not_checked = [refused for entry in entries for refused in _not_checked(entry, named)]
    return Results(tuple(submissions), tuple(pairs), find_groups(pairs), tuple(not_checked))


def _not_checked(entry: Entry, named: set[str]) -> list[NotChecked]:
    id = entry.id if entry.archive is None or entry.id in named else None
    refused = [(file, why) for file, why in entry.files if isinstance(why, Refusal)]
    refused.sort(key=lambda pair: pair[0])
    return [NotChecked(file, why.cause, why.reason, why.remedy, id, entry.archive) for file, why in refused]


class _Findings:
    """Makes the pairs, and then the submissions from what the pairs cover."""

    def __init__(self, entries: Sequence[Entry], documents: Mapping[int, DocumentFacts], matches: Iterable[Match]):
        self._documents = documents
        self._matches: dict[int, dict[int, tuple[Passage, ...]]] = defaultdict(dict)  # under both documents
        for match in matches:
            if match.passages:
                self._matches[match.a][match.b] = self._matches[match.b][match.a] = match.passages
        self._files = {entry.id: _readable_files(entry) for entry in entries}
        self._holders: dict[int, list[Entry]] = defaultdict(list)
        for entry in entries:
            for number in self._files[entry.id]:
                if number in self._matches:
                    self._holders[number].append(entry)
        class_size = sum(entry.archive is None for entry in entries)
        self._side_files = find_side_files(self._holders, documents, class_size)
        self._covered: dict[str, _Covered] = {}
        self._extents: dict[str, dict[int, Extent]] = {}

    def paired_entries(self) -> Iterable[tuple[Entry, Entry]]:
        """Each pair once, with the lesser id first and a source last. A side file alone pairs nobody."""
        chosen = {}
        holders = {number: entries for number, entries in self._holders.items() if number not in self._side_files}
        for pair in choose_pairs(holders, self._matches):
            a, b = sorted(pair, key=lambda entry: (entry.archive is not None, entry.id))
            chosen[a.id, b.id] = a, b
        return chosen.values()

    def pair(self, a: Entry, b: Entry) -> Pair:
        placed = []
        covered_a: _Covered = defaultdict(list)
        covered_b: _Covered = defaultdict(list)
        for in_a, in_b, passages in self._between(a, b):
            is_side_file = in_a in self._side_files or in_b in self._side_files
            for passage in passages:
                excluded = passage.excluded or (Exclusion.COMMON if is_side_file else None)
                places = self._place(a, in_a, passage.a), self._place(b, in_b, passage.b)
                placed.append(PlacedPassage(*places, passage.change, excluded))
                if excluded is None:
                    covered_a[in_a].append(passage.a)
                    covered_b[in_b].append(passage.b)
        for entry, covered in ((a, covered_a), (b, covered_b)):
            for number, spans in covered.items():
                self._covered.setdefault(entry.id, defaultdict(list))[number] += spans
        placed.sort(key=lambda p: (p.a.file, p.a.start, p.a.end, p.b.file, p.b.start, p.b.end))
        return Pair(a.id, b.id, self._share(a, covered_a), self._share(b, covered_b), tuple(placed))

    def submission(self, entry: Entry) -> SubmissionResult:
        files = self._files[entry.id]
        covered = self._covered.get(entry.id, {})
        flags: list[str] = []
        notes: list[Message] = []
        style: list[StyleFlag] = []
        for number, file in files.items():
            facts = self._documents[number]
            flags += facts.flags
            if facts.notes or facts.style:
                notes += (Message("{file}: {note}", file=file, note=note) for note in facts.notes)
                style += (_style_flag(file, span, covered.get(number, [])) for span in facts.style)
        if len(files) > 1:
            notes += self._doubts(entry)
        style.sort(key=lambda flag: -flag.score)
        return SubmissionResult(
            entry.id,
            entry.author,
            tuple(sorted([file for file, _ in entry.files])),
            self._share(entry, covered) if self._was_read(entry) else None,
            tuple(sorted(set(flags))),
            tuple(style),
            entry.archive,
            entry.submitted,
            tuple(notes),
        )

    def _doubts(self, entry: Entry) -> list[Message]:
        """Note text that two files of one submission share, in case a section's folder was taken for a student."""
        files = {number: file for number, file in self._files[entry.id].items() if lms_name_start(file) is None}
        return sorted(
            Message(
                "{file}: it shares text with {other}, which was taken for the same student's",
                file=files[number],
                other=files[other],
            )
            for number, other, passages in self._between(entry, entry)
            if number in files and other in files and files[number] < files[other]
            if are_unrelated(files[number], files[other]) and any(passage.excluded is None for passage in passages)
        )

    def _was_read(self, entry: Entry) -> bool:
        """Whether the work itself was read. A cover sheet beside an unreadable essay must not make it 0% similar."""
        numbers = self._files[entry.id].keys()
        if numbers <= self._side_files:
            return bool(numbers) and not any(isinstance(content, Refusal) for _, content in entry.files)
        return True

    def _between(self, a: Entry, b: Entry) -> Iterator[tuple[int, int, Sequence[Passage]]]:
        """Each document of `a` with one of `b` that it matches, and their passages with the sides in that order."""
        for in_a in self._files[a.id]:
            matches = self._matches.get(in_a, {})
            for in_b in matches.keys() & self._files[b.id].keys():
                passages = matches[in_b]
                yield in_a, in_b, passages if in_a <= in_b else [replace(p, a=p.b, b=p.a) for p in passages]

    def _place(self, entry: Entry, number: int, span: Span) -> Place:
        page = bisect_right(self._documents[number].pages, span.start) or None
        return Place(self._files[entry.id][number], span.start, span.end, page)

    def _share(self, entry: Entry, covered: _Covered) -> float:
        if not covered:
            return 0.0
        if entry.id not in self._extents:
            repeats: dict[int, dict[int, list[Span]]] = defaultdict(dict)
            for number, other, passages in self._between(entry, entry):
                repeats[number][other] = [passage.a for passage in passages]
            self._extents[entry.id] = {
                number: Extent(facts.length, [excluded.span for excluded in facts.excluded], repeats[number])
                for number, facts in ((number, self._documents[number]) for number in self._files[entry.id])
            }
        return submission_share(self._extents[entry.id], covered)


def _readable_files(entry: Entry) -> dict[int, str]:
    """Each document with its file, in the order of the names. Of identical files, the first stands for all."""
    files: dict[int, str] = {}
    for file, number in sorted([(file, number) for file, number in entry.files if isinstance(number, int)]):
        files.setdefault(number, file)
    return files


def _style_flag(file: str, span: StyleSpan, covered: list[Span]) -> StyleFlag:
    uncovered = sum(part.length for part in subtract([Span(span.start, span.end)], covered))
    agrees = uncovered <= (1 - _AGREEMENT) * (span.end - span.start)
    return StyleFlag(file, span.start, span.end, span.score, span.reasons, agrees)
