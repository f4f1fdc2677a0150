"""A file's bytes to a document: the content chooses the reader, and every failure becomes a refusal.

Plain text is decoded here, in time and memory that its size bounds. Every other format is parsed in a child process.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from textsweep.model.document import Document, Refusal, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.plain import decode, is_binary
from textsweep.reading.formats.signatures import is_picture, unsupported_kind
from textsweep.reading.limits import FILE_BYTES, MARKUP_BYTES, MB, PARSER_SECONDS, TEXT_CHARACTERS
from textsweep.reading.parsing import Content, Request, parse


class _Format(NamedTuple):
    module: str
    name: Message
    suffixes: tuple[str, ...]
    signature: bytes | None = None  # a pattern for how it begins
    seconds_a_megabyte: float = 0.5  # of CPU time, which the file's size adds to its budget


# These are read from bytes and known by their signature. Their suffixes only tell that a file without it is damaged.
_BINARY_FORMATS = (
    _Format("pdf", Message("a PDF"), ("pdf",), rb"\s{0,99}%PDF-\d\.\d\s*(?:[%\r\n]|\d+ 0 obj)"),
    _Format(
        "office", Message("an office document"), ("docx", "docm", "dotx", "pptx", "ppsx", "odt", "odp"), rb"PK\x03\x04"
    ),
    _Format("doc", Message("a Word document"), ("doc", "dot", "ppt", "wps"), rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 2),
    _Format("rtf", Message("an RTF document"), ("rtf",), rb"(?:\xef\xbb\xbf)?\s{0,99}\{\\rtf", 4),
    _Format(
        "mhtml",
        Message("a web archive"),
        ("mht", "mhtml"),
        rb"(?i:(?:(?:[\w-]{1,40}:|[ \t])[^\n]{0,999}\n){1,9}?Content-Type: multipart/related)",
    ),
)
_HTML = _Format("html", Message("a web page"), ("html", "htm", "xhtml"))
_MARKDOWN = _Format("markdown", Message("Markdown"), ("md", "markdown", "mdown", "rmd", "qmd"), seconds_a_megabyte=15)
_LATEX = _Format("latex", Message("LaTeX source"), ("tex", "latex", "ltx"), seconds_a_megabyte=4)
_PDF = _BINARY_FORMATS[0]
_PICTURE = _Format("pictures", Message("a picture"), ("png", "jpg", "jpeg", "tif", "tiff", "gif", "bmp", "webp"))

_SIGNATURES = re.compile(b"|".join(b"(%s)" % entry.signature for entry in _BINARY_FORMATS if entry.signature))
_BINARY_BY_SUFFIX = {suffix: entry for entry in (*_BINARY_FORMATS, _PICTURE) for suffix in entry.suffixes}
_MARKUP_BY_SUFFIX = {suffix: entry for entry in (_HTML, _MARKDOWN, _LATEX) for suffix in entry.suffixes}

_PAGE_START = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+|<!--[^>]*+>\s*+)*<(?:!doctype\s+html|html)\b", re.IGNORECASE)
_TAG_START = re.compile(r"\s*+<(?:head|meta|body|div|p|h1)\b", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z!/]|&#?\w{1,10};")
_LATEX_START = re.compile(r"(?:\s++|%.*+)*\\documentclass\b")
_LETTER = re.compile(r"[^\W\d_]")
_PDF_PREAMBLE_BYTES = 1024  # that viewers allow before the signature
_STUB_CHARACTERS = 100  # less text than this, in what claims to be a PDF or Word file, is the remains of an error


def read_document(data: bytes | Refusal, name: str) -> Document:
    """Return the visible text of a file, or raise UnreadableError. Of the name, only the suffix matters."""
    (outcome,) = read_documents([(data, name)])
    if isinstance(outcome, Refusal):
        raise UnreadableError(outcome)
    return outcome


def read_documents(files: Iterable[tuple[bytes | Refusal, str]]) -> list[Document | Refusal]:
    """Read each file's bytes, or pass on its refusal. For many small files, this is quicker than one call each."""
    routed = [data if isinstance(data, Refusal) else _route(data, name) for data, name in files]
    parsed = iter(parse([entry for entry in routed if isinstance(entry, Request)]))
    return [_check_length(next(parsed) if isinstance(entry, Request) else entry) for entry in routed]


def _route(data: bytes, name: str) -> Document | Refusal | Request:
    """Return a file's outcome or, if it needs a parser, the request for one."""
    if len(data) > FILE_BYTES:
        return refusals.too_large(refusals.FILE_LIMIT)
    if not data:
        return refusals.empty(Message("it has no content"))
    _, dot, suffix = name.lower().rpartition(".")
    try:
        return _route_content(data, suffix if dot else "")
    except UnreadableError as error:
        return error.refusal
    except MemoryError:
        return refusals.OUT_OF_MEMORY


def _check_length(outcome: Document | Refusal) -> Document | Refusal:
    """Refuse a document with too much text, or with none."""
    if isinstance(outcome, Document):
        if len(outcome.text) > TEXT_CHARACTERS:
            return refusals.TOO_LONG
        if not _LETTER.search(outcome.text):
            why = refusals.ALL_HIDDEN if outcome.flags else Message("it has no words")
            return refusals.empty(why, provisional=outcome.provisional)
    return outcome


def _route_content(data: bytes, suffix: str) -> Document | Request:
    if signature := _SIGNATURES.match(data):
        return _request(_BINARY_FORMATS[(signature.lastindex or 1) - 1], data)
    if suffix in _PDF.suffixes and b"%PDF-" in data[:_PDF_PREAMBLE_BYTES]:
        return _request(_PDF, data)
    if is_picture(data):
        return _request(_PICTURE, [data])
    if kind := unsupported_kind(data):
        raise UnreadableError(refusals.unsupported(kind))
    return _route_text(data, suffix)


def _route_text(data: bytes, suffix: str) -> Document | Request:
    # No encoding takes more than four bytes a character. A web page may be larger, as it can hold its pictures.
    if len(data) > (MARKUP_BYTES if suffix in _HTML.suffixes else 4 * TEXT_CHARACTERS):
        raise UnreadableError(refusals.TOO_LONG)
    text = decode(data)
    expected = _BINARY_BY_SUFFIX.get(suffix)
    if is_binary(text):
        if expected or suffix == "txt":
            raise UnreadableError(
                refusals.damaged(expected.name if expected else Message("text, since it holds binary data"))
            )
        raise UnreadableError(refusals.unsupported(Message("binary data")))
    text = text.replace("\0", "\ufffd")
    if markup := _markup(text, suffix):
        return _request(markup, text)
    if expected and text.strip() and (expected is _PICTURE or len(text) < _STUB_CHARACTERS):
        raise UnreadableError(refusals.damaged(expected.name))
    if expected and text.startswith("<?xml"):
        raise UnreadableError(refusals.unsupported(Message("a Word 2003 XML file")))
    return Document(text)


def _markup(text: str, suffix: str) -> _Format | None:
    """Return the text's markup format. A .txt file must be a whole page or paper, as an essay may talk about tags."""
    if _PAGE_START.match(text) and (suffix != "txt" or text.rstrip().lower().endswith("</html>")):
        return _HTML
    if _LATEX_START.match(text) and "\\begin{document}" in text:
        return _LATEX
    if suffix in _BINARY_BY_SUFFIX and _TAG_START.match(text):
        return _HTML
    markup = _MARKUP_BY_SUFFIX.get(suffix)
    if markup is _HTML and not _TAG.search(text):
        return None
    if markup in (_MARKDOWN, _LATEX) and len(text) > TEXT_CHARACTERS:  # their source is mostly text, and slow to parse
        raise UnreadableError(refusals.TOO_LONG)
    return markup


def _request(entry: _Format, content: Content) -> Request:
    size = sum(map(len, content)) if isinstance(content, list) else len(content)
    return Request(entry.module, entry.name, content, PARSER_SECONDS + entry.seconds_a_megabyte * size / MB)
