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
    view: DocumentView
    base: int  # the offset in the pane at which it starts

    @property
    def text(self) -> str:
        return self.view.document.text

    def range_of(self, place: Place) -> str:
        """The place's offsets in the pane, as passages.js reads them."""
        return f"{self.base + place.start}-{self.base + place.end}"


def lay_out(report: Report, submission: str, files: Iterable[str]) -> dict[str, Sheet]:
    """The files that were read, by name."""
    sheets, base = {}, 0
    for file in files:
        if view := report.exhibit(submission, file):
            sheets[file] = Sheet(file, view, base)
            base += len(view.document.text)
    return sheets


def span_of(place: Place) -> Span:
    return Span(place.start, place.end)
