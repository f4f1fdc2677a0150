"""A report with pseudonyms for ids, authors and files, and with the names inside its texts masked."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b
from pathlib import PurePosixPath

import msgspec

from textsweep.findings.results import Group, NotChecked, Pair, Place, Results, SubmissionResult
from textsweep.locale.translator import Translator
from textsweep.model.message import Message, rewrite
from textsweep.report.anonymize.names import MASK, Names
from textsweep.report.report import DocumentView, Report

# Any other suffix may be a name.
_SUFFIX = re.compile(r"\.(?:txt|md|html?|rtf|pdf|docx?|pptx?|odt|pages|zip|rar|7z|png|jpe?g)")


def anonymous(report: Report, translator: Translator) -> Report:
    """The report without names. Offsets stay those of the original files, and no order follows the real names."""
    alias = _Aliases(report, translator)
    results = report.results
    pairs = [alias.pair(pair) for pair in results.pairs]
    keys = {(real.a, real.b): (pair.a, pair.b) for real, pair in zip(results.pairs, pairs, strict=True)}
    groups = (Group(tuple(sorted(alias.ids[member] for member in group.members))) for group in results.groups)
    return replace(
        report,
        title=alias.scrub(report.title),
        results=Results(
            tuple(sorted(map(alias.submission, results.submissions), key=lambda submission: submission.id)),
            tuple(sorted(pairs, key=lambda pair: (-max(pair.share_a, pair.share_b), pair.a, pair.b))),
            tuple(sorted(groups, key=lambda group: (-len(group.members), group.members))),
            tuple(sorted(map(alias.not_checked, results.not_checked), key=lambda file: file.file)),
        ),
        exhibit=alias.view,
        templates=tuple(map(alias.scrub, report.templates)),
        archives=tuple(map(alias.scrub, report.archives)),
        grouping=rewrite(report.grouping, alias.scrub),
        new_pairs=report.new_pairs and frozenset(keys[key] for key in report.new_pairs if key in keys),
        reviews={keys[key]: replace(r, note=alias.scrub(r.note)) for key, r in report.reviews.items() if key in keys},
    )


def show_masks(text: str, translator: Translator) -> str:
    """Put "[name]" in place of each masked name."""
    return re.sub(f"{MASK}+", translator.message(Message("[name]")), text) if MASK in text else text


class _Aliases:
    """The pseudonyms of one report."""

    def __init__(self, report: Report, translator: Translator) -> None:
        results = report.results
        self._read = report.exhibit
        self._translator = translator
        self._archived = {submission.id for submission in results.submissions if submission.archive is not None}
        self._names = _names_in(report)
        # Keyed by all the results, so that the class list alone does not give the order.
        self._secret = blake2b(msgspec.json.encode(results, enc_hook=str)).digest()

        width = len(str(len(results.submissions)))
        shuffled = self._shuffled(submission.id for submission in results.submissions)
        self._numbers = {real: f"{number:0{width}}" for number, real in enumerate(shuffled, start=1)}
        self.ids = {real: f"student-{number}" for real, number in self._numbers.items()}

        owned: dict[str | None, dict[str, None]] = {s.id: dict.fromkeys(s.files) for s in results.submissions}
        for unread in results.not_checked:
            owned.setdefault(unread.submission, {})[unread.file] = None
        self._files = {owner: self._file_names(owner, files) for owner, files in owned.items()}
        self._originals = {
            new: (owner, file) for owner, files in self._files.items() if owner for file, new in files.items()
        }

    def submission(self, real: SubmissionResult) -> SubmissionResult:
        files = self._files[real.id]
        return replace(
            real,
            id=self.ids[real.id],
            author=self._translator.message(Message("Student {number}", number=self._numbers[real.id])),
            files=tuple(files[file] for file in real.files),
            style=tuple(
                replace(flag, file=files[flag.file], reasons=rewrite(flag.reasons, self.scrub)) for flag in real.style
            ),
            archive=real.archive and self.scrub(real.archive),
            notes=rewrite(real.notes, lambda text: self._scrub_with_files(text, real.id)),
        )

    def pair(self, real: Pair) -> Pair:
        a, b = sorted((real.a, real.b), key=lambda submission: (submission in self._archived, self.ids[submission]))
        passages = [replace(p, a=self._place(real.a, p.a), b=self._place(real.b, p.b)) for p in real.passages]
        shares = real.share_a, real.share_b
        if a != real.a:
            shares, passages = (real.share_b, real.share_a), [replace(p, a=p.b, b=p.a) for p in passages]
        passages.sort(key=lambda p: (p.a.file, p.a.start, p.b.file, p.b.start))
        return Pair(self.ids[a], self.ids[b], *shares, tuple(passages))

    def not_checked(self, real: NotChecked) -> NotChecked:
        owner = real.submission
        reason, remedy = rewrite((real.reason, real.remedy), lambda text: self._scrub_with_files(text, owner))
        file, archive = self._files[owner][real.file], real.archive and self.scrub(real.archive)
        return NotChecked(file, real.cause, reason, remedy, owner and self.ids[owner], archive)

    def view(self, _submission: str, file: str) -> DocumentView | None:
        owner, original = self._originals[file]
        if not (real := self._read(owner, original)):
            return None
        return replace(real, document=replace(real.document, text=self._names.mask(real.document.text, file=original)))

    def scrub(self, text: str) -> str:
        return show_masks(self._names.mask(text, any_case=True), self._translator)

    def _scrub_with_files(self, text: str, owner: str | None) -> str:
        """Pseudonyms for the owner's files, and masks for the names in the rest."""
        files = self._files[owner]
        named = sorted((file for file in files if file in text), key=len, reverse=True)
        pieces = re.split(f"({'|'.join(map(re.escape, named))})", text) if named else [text]
        return "".join(files.get(piece) or self.scrub(piece) for piece in pieces)

    def _place(self, owner: str, real: Place) -> Place:
        return replace(real, file=self._files[owner][real.file])

    def _file_names(self, owner: str | None, files: Iterable[str]) -> dict[str, str]:
        folder, ordered = (self.ids[owner], files) if owner else ("other", self._shuffled(files))
        return {file: f"{folder}/file-{number}{_suffix(file)}" for number, file in enumerate(ordered, start=1)}

    def _shuffled(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: blake2b(name.encode(), key=self._secret).digest())


def _names_in(report: Report) -> Names:
    """The names that the LMS gives, and those that the students give in their texts and their files' names."""
    submissions = report.results.submissions
    # Under blind marking everybody is "Participant", in the language of the LMS.
    counts = Counter(s.author for s in submissions if s.archive is None and s.author.isalpha())
    authors = [s.author for s in submissions if counts[s.author] <= max(2, counts.total() / 2)]
    names = Names([*authors, *report.full_names.values()], (s.id for s in submissions))
    views = ((file, report.exhibit(s.id, file)) for s in submissions for file in s.files)
    names.learn((file, view.document.text if view else "") for file, view in views)
    return names


def _suffix(file: str) -> str:
    suffix = PurePosixPath(file).suffix.lower()
    return suffix if _SUFFIX.fullmatch(suffix) else ""
