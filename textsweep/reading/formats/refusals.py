"""The refusals that several readers share, each worded once."""

from textsweep.model.document import Cause, Refusal, UnreadableError
from textsweep.reading.limits import MARKUP_TAGS, MB, PARSER_BYTES, TEXT_CHARACTERS

_ASK_FOR_TEXT = "Ask the student for the original DOCX or ODT file."
_RETRY = "Run the sweep again. If it fails again, ask for the work in another format."


def encrypted() -> UnreadableError:
    return _error(Cause.ENCRYPTED, "The file is encrypted with a password.", "Ask for a copy without a password.")


def damaged(kind: str) -> UnreadableError:
    return _error(
        Cause.DAMAGED,
        f"The file is damaged or incomplete: it cannot be opened as {kind}.",
        "Download it again, or ask the student to save and submit it again.",
    )


def empty(detail: str, *, provisional: bool = False) -> UnreadableError:
    return _error(
        Cause.EMPTY, f"The file is empty: {detail}.", "Ask the student to submit the work again.", provisional
    )


def scanned(detail: str, remedy: str = _ASK_FOR_TEXT, *, provisional: bool = False) -> UnreadableError:
    return _error(Cause.SCANNED, f"The file is a scanned image with no text: {detail}.", remedy, provisional)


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


def too_deep() -> UnreadableError:
    reason = "The file is too large: its lists, tables or other parts are nested too deep."
    return _error(Cause.TOO_LARGE, reason, "Ask for the work in another format.")


def out_of_memory() -> UnreadableError:
    reason = f"The file is too large: reading it ran out of memory, of which it may take {PARSER_BYTES // MB} MB."
    return _error(Cause.TOO_LARGE, reason, _RETRY, provisional=True)


def out_of_time() -> UnreadableError:
    reason = "Reading the file failed: it ran past the time limit for a file of its size."
    return _error(Cause.FAILED, reason, _RETRY, provisional=True)


def reader_failed() -> UnreadableError:
    reason = "Reading the file failed: its reader crashed, was killed, or ran out of memory or disk space."
    return _error(Cause.FAILED, reason, _RETRY, provisional=True)


def _error(cause: Cause, reason: str, remedy: str, provisional: bool = False) -> UnreadableError:
    return UnreadableError(Refusal(cause, reason, remedy, provisional))
