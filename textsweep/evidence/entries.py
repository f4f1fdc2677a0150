"""What the findings are made from: who handed in which documents, and which documents match."""

from dataclasses import dataclass

from textsweep.matching.passage import Excluded, Passage
from textsweep.reading.document import Refusal
from textsweep.style.result import StyleSpan


@dataclass(frozen=True, slots=True)
class Entry:
    """A submission: one of the class or, if it has an `archive`, one that is only a source."""

    id: str
    author: str
    files: tuple[tuple[str, int | Refusal], ...]  # each file's name, and its document's number or why it has none
    person: str  # the same for one student in every assignment
    archive: str | None = None
    submitted: str | None = None


@dataclass(frozen=True, slots=True)
class DocumentFacts:
    length: int
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    pages: tuple[int, ...] = ()
    excluded: tuple[Excluded, ...] = ()
    style: tuple[StyleSpan, ...] = ()  # flagged spans only


@dataclass(frozen=True, slots=True)
class Match:
    """The passages of two documents, with a <= b. A document that several entries hold matches itself."""

    a: int
    b: int
    passages: tuple[Passage, ...]
