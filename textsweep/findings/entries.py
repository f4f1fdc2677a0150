"""What the findings are made from: who handed in which documents, and which documents match."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from textsweep.model.document import Document
from textsweep.model.message import Message
from textsweep.model.passage import Excluded, Passage
from textsweep.model.submission import Files
from textsweep.style.result import StyleSpan

Matches = Mapping[tuple[int, int], tuple[Passage, ...]]  # by pair of documents, the lower rank first
Exclusions = Mapping[int, tuple[Excluded, ...]]


@dataclass(frozen=True, slots=True)
class Entry:
    """A submission: one of the class or, if it has an `archive`, one that is only a source."""

    id: str
    author: str
    files: Files
    person: str  # the same for one student in every assignment
    archive: str | None = None
    submitted: str | None = None


@dataclass(frozen=True, slots=True)
class DocumentFacts:
    length: int
    flags: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    pages: tuple[int, ...] = ()
    excluded: tuple[Excluded, ...] = ()
    style: tuple[StyleSpan, ...] = ()  # flagged spans only

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(len(document.text), document.flags, document.notes, document.pages)


@dataclass(frozen=True, slots=True)
class Match:
    """The passages of two documents, with a <= b. A document that several entries hold matches itself."""

    a: int
    b: int
    passages: tuple[Passage, ...]
