"""What an LMS writes around the text that a student typed."""

import re

from textsweep.model.document import Cause, Refusal, UnreadableError
from textsweep.model.message import Message
from textsweep.reading.formats.plain import decode

_RECEIPT = re.compile(r"_attempt_\d{4}(?:-\d\d){5}\.txt$")
_RECEIPT_IN_ANY_LANGUAGE = re.compile(r"_[^_/]+_\d{4}(?:-\d\d){5}\.txt$")
_ATTEMPT = re.compile(r"(?:^|/)([^/]*?_\d{4}(?:-\d\d){5})")
_NAME_AND_LOGIN = re.compile(r"\s*[^\n:：]{1,40}[:：](?P<name>[^\n]{1,200})[(（](?P<login>[^\n()（）]+)[)）]")
_CANVAS_PAGE = re.compile(r"(?:_\d+|anon_[A-Za-z\d]+)_text\.html$")
_WEB_LINK = re.compile(r"(?:_\d+_link\.html|\.gdoc|\.gslides|\.url|\.webloc)$")

# A receipt's parts (Submission Field, Comments, Files) each start with a label on a line of its own, in any language.
_LABEL = re.compile(r"(?:^Submission Field|^Comments|(?<=\n\n)[^\n:：]{1,40})[:：][ \t]*$", re.MULTILINE)
_PLACEHOLDER = "There is no student submission text"
_LONGEST_TRANSLATED_PLACEHOLDER = 100  # characters, on one line
_MARKUP = re.compile(r"<(?:p|div|br|span|h\d|[ou]l|!--)[ >/{]", re.IGNORECASE)
_TITLE = re.compile(rb"<title>[^<]*</title>", re.IGNORECASE)
_HEADING = re.compile(rb"(\A|<body>)\s*<h1>[^<]*</h1>", re.IGNORECASE)

_ONLY_A_LINK = Refusal(
    Cause.UNSUPPORTED,
    Message("It is a link to a web page, not a document."),
    Message("Download the linked document and check that."),
)


def students_part(file: str, data: bytes) -> bytes | Refusal | None:
    """Return the file without the LMS's own words, or None if nothing else is in it."""
    if _RECEIPT.search(file):
        try:
            return _submission_field(data)
        except UnreadableError as error:
            return error.refusal
    if _CANVAS_PAGE.search(file):
        return _HEADING.sub(rb"\1", _TITLE.sub(b"", data, count=1), count=1)
    return _ONLY_A_LINK if _WEB_LINK.search(file) else data


def attempt_of(file: str) -> str | None:
    """The start of the name that Blackboard gives to a receipt, and to each file of that attempt."""
    found = _ATTEMPT.search(file)
    return found[1] if found else None


def name_in_receipt(file: str, data: bytes) -> str | None:
    """The student's name, if the file is a Blackboard receipt. Its first line is like "Name: Ann Lee (alee)"."""
    if not _RECEIPT_IN_ANY_LANGUAGE.search(file):
        return None
    try:
        text = decode(data)
    except UnreadableError:
        text = data.decode(errors="replace")
    found = _NAME_AND_LOGIN.match(text)
    if not found or not (_RECEIPT.search(file) or f"_{found['login']}_" in file):
        return None
    return " ".join(found["name"].replace("\0", " ").split()) or None


def _submission_field(receipt: bytes) -> bytes | None:
    text = decode(receipt)
    labels = list(_LABEL.finditer(text))
    if not labels:
        return receipt
    # The student's text may hold lines that look like labels, so its end is found from the end of the receipt.
    after = [label for label in labels[1:] if label[0].startswith("Comments")][-1:] or labels[1:][-2:]
    typed = text[labels[0].end() : after[0].start() if after else None].strip()
    is_english = labels[0][0].startswith("Submission Field")
    is_brief = len(typed) <= _LONGEST_TRANSLATED_PLACEHOLDER and "\n" not in typed
    if not typed or (is_brief and (typed.startswith(_PLACEHOLDER) or not is_english)):
        return None
    if _MARKUP.match(typed):
        typed = f'<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>{typed}</body></html>'
    return typed.encode()
