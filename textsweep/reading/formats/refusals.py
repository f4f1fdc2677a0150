"""The refusals that several readers share, each worded once."""

from textsweep.reading.document import Cause, Refusal, UnreadableError
from textsweep.reading.limits import MARKUP_TAGS, TEXT_CHARACTERS

_ASK_FOR_TEXT = "Ask the student for the original DOCX or ODT file."


def encrypted() -> UnreadableError:
    return _error(Cause.ENCRYPTED, "The file is encrypted with a password.", "Ask for a copy without a password.")


def damaged(kind: str) -> UnreadableError:
    return _error(
        Cause.DAMAGED,
        f"The file is damaged or incomplete: it cannot be opened as {kind}.",
        "Download it again, or ask the student to save and submit it again.",
    )


def empty(detail: str) -> UnreadableError:
    return _error(Cause.EMPTY, f"The file is empty: {detail}.", "Ask the student to submit the work again.")


def scanned(detail: str, remedy: str = _ASK_FOR_TEXT) -> UnreadableError:
    return _error(Cause.SCANNED, f"The file is a scanned image with no text: {detail}.", remedy)


def garbled() -> UnreadableError:
    return _error(
        Cause.JUNK, "The text comes out as junk, because the file has a bad font map or code page.", _ASK_FOR_TEXT
    )


def undecodable() -> UnreadableError:
    return _error(
        Cause.JUNK,
        "The text comes out as junk, because the file has damaged bytes, or a mixed or unusual encoding.",
        "Open it in a text editor, and save it as UTF-8.",
    )


def unsupported(kind: str) -> UnreadableError:
    return _error(
        Cause.UNSUPPORTED,
        f"The file is in an unsupported format: it is {kind}.",
        "If it holds the student's writing, save it as DOCX, PDF or plain text.",
    )


def too_large(limit: str) -> UnreadableError:
    return _error(Cause.TOO_LARGE, f"The file is too large: the limit is {limit}.", "Split it into smaller files.")


def too_long() -> UnreadableError:
    return too_large(f"{TEXT_CHARACTERS:,} characters of text")


def too_many_tags() -> UnreadableError:
    return too_large(f"{MARKUP_TAGS:,} tags of markup")


def _error(cause: Cause, reason: str, remedy: str) -> UnreadableError:
    return UnreadableError(Refusal(cause, reason, remedy))
