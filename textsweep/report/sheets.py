"""A submission's files, laid end to end in one pane."""

from collections.abc import Iterable
from dataclasses import dataclass

from textsweep.findings.results import Place
from textsweep.model.span import Span
from textsweep.report.report import DocumentView, Report


@dataclass(frozen=True, slots=True)
class Sheet:
    """One file of a submission. A pane shows a submission's files in turn, and counts offsets on through them."""

    file: str
    exhibit: DocumentView
    base: int

    @property
    def text(self) -> str:
        return self.exhibit.document.text

    def range_of(self, span: Span) -> str:
        """The span as passages.js reads it."""
        return f"{self.base + span.start}-{self.base + span.end}"


def lay_out(report: Report, submission: str, files: Iterable[str]) -> dict[str, Sheet]:
    """The files that were read, by name."""
    sheets, base = {}, 0
    for file in files:
        if exhibit := report.exhibit(submission, file):
            sheets[file] = Sheet(file, exhibit, base)
            base += len(exhibit.document.text)
    return sheets


def span_of(place: Place) -> Span:
    return Span(place.start, place.end)
