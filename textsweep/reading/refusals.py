"""The refusals that several modules share, each worded once."""

from textsweep.model.document import Cause, Refusal
from textsweep.reading import limits

_ASK_FOR_TEXT = "Ask the student for the original DOCX or ODT file."
_RETRY = "Run the sweep again. If it fails again, ask for the work in another format."


def damaged(kind: str) -> Refusal:
    reason = f"The file is damaged or incomplete: it cannot be opened as {kind}."
    return Refusal(Cause.DAMAGED, reason, "Download it again, or ask the student to save and submit it again.")


def empty(detail: str, *, provisional: bool = False) -> Refusal:
    reason = f"The file is empty: {detail}."
    return Refusal(Cause.EMPTY, reason, "Ask the student to submit the work again.", provisional)


def scanned(detail: str, remedy: str = _ASK_FOR_TEXT, *, provisional: bool = False) -> Refusal:
    return Refusal(Cause.SCANNED, f"The file is a scanned image with no text: {detail}.", remedy, provisional)


def unsupported(kind: str) -> Refusal:
    reason = f"The file is in an unsupported format: it is {kind}."
    return Refusal(Cause.UNSUPPORTED, reason, "If it holds the student's writing, save it as DOCX, PDF or plain text.")


def too_large(limit: str) -> Refusal:
    return Refusal(Cause.TOO_LARGE, f"The file is too large: the limit is {limit}.", "Split it into smaller files.")


ENCRYPTED = Refusal(Cause.ENCRYPTED, "The file is encrypted with a password.", "Ask for a copy without a password.")
GARBLED = Refusal(
    Cause.JUNK, "The text comes out as junk, because the file has a bad font map or code page.", _ASK_FOR_TEXT
)
UNDECODABLE = Refusal(
    Cause.JUNK,
    "The text comes out as junk, because the file has damaged bytes, or a mixed or unusual encoding.",
    "Open it in a text editor, and save it as UTF-8.",
)
TOO_LONG = too_large(f"{limits.TEXT_CHARACTERS:,} characters of text")
TOO_MANY_TAGS = too_large(f"{limits.MARKUP_TAGS:,} tags of markup")
TOO_DEEP = Refusal(
    Cause.TOO_LARGE,
    "The file is too large: its lists, tables or other parts are nested too deep.",
    "Ask for the work in another format.",
)
OUT_OF_MEMORY = Refusal(
    Cause.TOO_LARGE,
    f"The file is too large: reading it ran out of memory, of which it may take {limits.PARSER_BYTES // limits.MB} MB.",
    _RETRY,
    provisional=True,
)
OUT_OF_TIME = Refusal(
    Cause.FAILED,
    "Reading the file failed: it ran past the time limit for a file of its size.",
    _RETRY,
    provisional=True,
)
READER_FAILED = Refusal(
    Cause.FAILED,
    "Reading the file failed: its reader crashed, was killed, or ran out of memory or disk space.",
    _RETRY,
    provisional=True,
)

ARCHIVE_ENCRYPTED = Refusal(
    Cause.ENCRYPTED,
    "The archive is encrypted with a password.",
    "Unpack it with the password and check the files, or ask for a copy without one.",
)
ARCHIVE_DAMAGED = Refusal(
    Cause.DAMAGED,
    "The archive is damaged or cut short, so some or all of it cannot be read.",
    "Download it again, or ask for a new copy.",
)
ENTRY_DAMAGED = Refusal(
    Cause.DAMAGED, "The file is damaged inside its archive.", "Download the archive again, or ask for a new copy."
)
UNKNOWN_COMPRESSION = Refusal(
    Cause.UNSUPPORTED,
    "It is packed in a way that is not supported.",
    "Unpack it with another program and check the files.",
)
ENTRY_IS_LINK = Refusal(Cause.UNSUPPORTED, "It is a link or a device, not a file.", "Ask for the document itself.")
UNPACKS_TOO_LARGE = Refusal(
    Cause.TOO_LARGE,
    f"It unpacks to too much: an archive may hold {limits.ARCHIVE_BYTES // limits.GB} GB, "
    "and not far more than its own size suggests.",
    "If it is real work, unpack it and check the files.",
)
TOO_MANY_ENTRIES = Refusal(
    Cause.TOO_LARGE,
    f"The archive holds too many files: the limit is {limits.ARCHIVE_MEMBERS:,}.",
    "Split it, or unpack it and check the folder.",
)
