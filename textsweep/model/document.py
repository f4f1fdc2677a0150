"""What reading a file gives: a document, or a refusal."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum

from textsweep.digests import digest_of
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep.model.span import Span


@dataclass(frozen=True, slots=True)
class Upload:
    """A file's bytes, and all else that its text depends on."""

    suffix: str
    content: bytes

    @property
    def digest(self) -> str:
        """The file's identity. Stores hold these digests without the bytes, so the formula must never change."""
        return digest_of("2", self.suffix, self.content)


@dataclass(frozen=True, slots=True)
class Document:
    """One file's visible text. It has LF line ends, and holds no NUL and no lone surrogate."""

    text: str
    pages: tuple[int, ...] = ()  # the offset at which each page starts; empty for formats without pages
    block_quotes: tuple[Span, ...] = ()
    non_prose: tuple[Span, ...] = ()  # what the format marks as headings, lists, tables, code and footnotes
    flags: tuple[str, ...] = ()  # "hidden text", which is left out of `text`
    notes: tuple[Message, ...] = ()  # how far the text can be trusted, such as "the text of page 2 is from OCR"
    provisional: bool = False  # a part was missed for want of a program, memory or time: another try may do better

    @property
    def language(self) -> str | None:
        """The code of the language of most words; None if textsweep has no rules for it."""
        from textsweep.text.tokenized import TokenizedText  # loads the kernels, which reading does without

        return TokenizedText(self.text).language

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None


class Cause(StrEnum):
    ENCRYPTED = "encrypted"
    SCANNED = "scanned"
    DAMAGED = "damaged"
    EMPTY = "empty"
    JUNK = "junk"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too large"
    INACCESSIBLE = "inaccessible"
    FAILED = "failed"  # its parser, or the job that worked on it, crashed or hung


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a file has no text, in plain words that name the cause, and what the instructor can do about it."""

    cause: Cause
    reason: Message
    remedy: Message
    provisional: bool = False  # the cause lies with this machine: a missing program, or too little memory or time


class UnreadableError(TextsweepError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return f"{self.refusal.reason} {self.refusal.remedy}"
