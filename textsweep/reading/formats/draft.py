"""The paragraphs that a reader collects, and how they become a document."""

import re
from enum import Enum, auto
from typing import NamedTuple

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.model.span import Span, merge
from textsweep.reading import refusals
from textsweep.reading.formats.visibility import PLAIN, Changes, Visibility
from textsweep.reading.limits import TEXT_CHARACTERS

HIDDEN_TEXT = "hidden text"
PARTLY_READ = Message("a part of the file could not be read, so some text may be missing")
QUOTE_INDENT_POINTS = 20  # style guides indent a block quote by 1 cm or by half an inch
# Hidden text is flagged only if it has these: words pad an essay, and quotation marks pass a copy off as quoted.
MEANINGFUL = re.compile(r'[^\W_]|["“”„«»「」]')
TWIPS_A_POINT = 20  # Word's unit of length
HAN = "\u2e80-\u303f\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"  # with its punctuation

_BETWEEN_PARAGRAPHS = "\n\n"
_PAGE_MARK = "\f"
_UNTIDY_SPACE = re.compile(r"[ \t\n\f]{2,}|\t")
_HAN_LINE_END = re.compile(rf"\n(?<=[{HAN}]\n)[ \t]*(?=[{HAN}])")
_QUOTE_STYLE = re.compile(r"quot(e|ation)|block ?text|цитат|引用|引文", re.IGNORECASE)
_NON_PROSE_STYLE = re.compile(
    r"heading|title|caption|^toc|^contents|^list (bullet|number)|code|preformatted|заголовок|标题", re.IGNORECASE
)


class Role(Enum):
    PROSE = auto()
    INDENTED = auto()  # a block quote if a colon leads up to it, else prose
    QUOTE = auto()
    NON_PROSE = auto()


def role_of_style(name: str) -> Role | None:
    """What a word processor's paragraph style says about its text, if anything."""
    if _QUOTE_STYLE.search(name):
        return Role.QUOTE
    return Role.NON_PROSE if _NON_PROSE_STYLE.search(name) else None


def role_of_indent(left: float, first_line: float) -> Role | None:
    """Tell a role from indents in points. A hanging first line, as in a bibliography, marks no quotation."""
    return Role.INDENTED if left + min(0, first_line) >= QUOTE_INDENT_POINTS else None


def unwrap(text: str) -> str:
    """Replace each line end of source text by a space, or by nothing within Chinese."""
    return _HAN_LINE_END.sub("", text).replace("\n", " ").replace(_PAGE_MARK, " ")


class Paragraph:
    __slots__ = ("hides_text", "pieces", "role")

    def __init__(self, role: Role) -> None:
        self.role = role
        self.pieces: list[str] = []
        self.hides_text = False

    def write(self, text: str, visibility: Visibility = PLAIN) -> None:
        """Add what a reader sees of the text: all of it, a gap where it is white, or nothing."""
        if not (visibility.takes_no_room or visibility.blends_in):
            self.pieces.append(text)
            return
        self.hides_text |= bool(MEANINGFUL.search(text))
        if text.isspace() or (text and not visibility.takes_no_room):
            self.pieces.append("" if visibility.concealed else " ")

    def start_page(self) -> None:
        self.pieces.append(_PAGE_MARK)

    def tidy(self) -> str:
        """The text with single spaces, and with its page marks still in it."""
        text = "".join(self.pieces).replace("\0", "").replace("\r", "\n")
        if not text.strip():
            return _PAGE_MARK * text.count(_PAGE_MARK)
        # RTF and PDF give a character beyond 16 bits as two surrogates, and sometimes only one of the two.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return _UNTIDY_SPACE.sub(_one_space, text).lstrip(" \n")


class Context(NamedTuple):
    """What an element of a DOCX or ODT file inherits from those around it."""

    visibility: Visibility
    role: Role | None = None
    paragraph: Paragraph | None = None
    footnote: bool = False
    in_flow: bool = True  # whether a page break here is one of the document's

    def restyled(self, changes: Changes) -> "Context":
        return self._replace(visibility=self.visibility._replace(**changes))


class Draft:
    """Collects a document's paragraphs.

    They come out in the order in which they were opened, so a text box follows the paragraph that holds it.
    Footnotes come last, where they interrupt no passage.
    """

    def __init__(self, *, paged: bool = False) -> None:
        self.paged = paged  # whether the file tells where every page starts, not only where it was forced to
        self.hides_text = False
        self.is_partial = False  # whether some of the file's text is known to be missing
        self._body: list[Paragraph] = []
        self._footnotes: list[Paragraph] = []

    def paragraph(self, role: Role = Role.PROSE, *, footnote: bool = False) -> Paragraph:
        paragraph = Paragraph(Role.NON_PROSE if footnote else role)
        (self._footnotes if footnote else self._body).append(paragraph)
        return paragraph

    def finish(self, notes: tuple[Message, ...] = ()) -> Document:
        paragraphs = self._body + self._footnotes
        if sum(len(piece) for paragraph in paragraphs for piece in paragraph.pieces) > TEXT_CHARACTERS:
            raise UnreadableError(refusals.TOO_LONG)
        texts: list[str] = []
        pages = [0]
        spans: dict[Role, list[Span]] = {role: [] for role in Role}
        start = 0
        previous = Role.PROSE
        for paragraph in paragraphs:
            role, marked = paragraph.role, paragraph.tidy()
            text = marked.replace(_PAGE_MARK, "").rstrip(" \n")
            end = start + len(text)
            following = end + len(_BETWEEN_PARAGRAPHS) if text else start
            offset = start
            for piece in marked.split(_PAGE_MARK)[:-1]:
                offset += len(piece)
                pages.append(offset if offset < end else following)
            if text:
                introduced = previous is Role.PROSE and bool(texts) and texts[-1].endswith((":", "："))
                spans[Role.QUOTE if role is Role.INDENTED and introduced else role].append(Span(start, following))
                texts.append(text)
                start, previous = following, role
        whole = _BETWEEN_PARAGRAPHS.join(texts)
        hides_text = self.hides_text or any(paragraph.hides_text for paragraph in paragraphs)
        return Document(
            text=whole,
            pages=tuple(min(page, len(whole)) for page in pages) if self.paged else (),
            block_quotes=_runs(spans[Role.QUOTE]),
            non_prose=_runs(spans[Role.NON_PROSE]),
            flags=(HIDDEN_TEXT,) if hides_text else (),
            notes=(*notes, PARTLY_READ) if self.is_partial else notes,
        )


def _one_space(match: re.Match[str]) -> str:
    marks = match[0].count(_PAGE_MARK)
    space = "\n" * min(2, match[0].count("\n")) or (" " if marks < len(match[0]) else "")
    return space + _PAGE_MARK * marks


def _runs(paragraphs: list[Span]) -> tuple[Span, ...]:
    """Join the spans of neighbouring paragraphs. Each comes with the gap that follows it."""
    return tuple(Span(run.start, run.end - len(_BETWEEN_PARAGRAPHS)) for run in merge(paragraphs))
