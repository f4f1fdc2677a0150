"""The refusals that several modules share, each worded once."""

from textsweep.model.document import Cause, Refusal
from textsweep.model.message import Message
from textsweep.reading import limits

_ASK_FOR_TEXT = Message("Ask the student for the original DOCX or ODT file.")
_SPLIT = Message("Split it into smaller files.")
ALL_HIDDEN = Message("all its text is hidden")
FILE_LIMIT = Message("{size:d} MB", size=limits.FILE_BYTES // limits.MB)
TRY_AGAIN = Message("Run the sweep again. If it fails again, ask for the work in another format.")


def damaged(kind: Message) -> Refusal:
    reason = Message("The file is damaged or incomplete: it cannot be opened as {kind}.", kind=kind)
    return Refusal(Cause.DAMAGED, reason, Message("Download it again, or ask the student to save and submit it again."))


def empty(detail: Message, *, provisional: bool = False) -> Refusal:
    reason = Message("The file is empty: {detail}.", detail=detail)
    return Refusal(Cause.EMPTY, reason, Message("Ask the student to submit the work again."), provisional)


def scanned(detail: Message, remedy: Message = _ASK_FOR_TEXT, *, provisional: bool = False) -> Refusal:
    reason = Message("The file is a scanned image with no text: {detail}.", detail=detail)
    return Refusal(Cause.SCANNED, reason, remedy, provisional)


def unsupported(kind: Message) -> Refusal:
    reason = Message("The file is in an unsupported format: it is {kind}.", kind=kind)
    remedy = Message("If it holds the student's writing, save it as DOCX, PDF or plain text.")
    return Refusal(Cause.UNSUPPORTED, reason, remedy)


def too_large(limit: Message, remedy: Message = _SPLIT) -> Refusal:
    return Refusal(Cause.TOO_LARGE, Message("The file is too large: the limit is {limit}.", limit=limit), remedy)


def stage_failed(stage: str, error: str) -> Refusal:
    reason = Message("The {stage} stage failed on this file: {error}.", stage=Message(stage), error=error)
    return Refusal(Cause.FAILED, reason, TRY_AGAIN)


ENCRYPTED = Refusal(
    Cause.ENCRYPTED, Message("The file is encrypted with a password."), Message("Ask for a copy without a password.")
)
GARBLED = Refusal(
    Cause.JUNK, Message("The text comes out as junk, because the file has a bad font map or code page."), _ASK_FOR_TEXT
)
UNDECODABLE = Refusal(
    Cause.JUNK,
    Message("The text comes out as junk, because the file has damaged bytes, or a mixed or unusual encoding."),
    Message("Open it in a text editor, and save it as UTF-8."),
)
TOO_LONG = too_large(Message("{count} characters of text", count=limits.TEXT_CHARACTERS))
TOO_MANY_TAGS = too_large(Message("{count} tags of markup", count=limits.MARKUP_TAGS))
TOO_DEEP = Refusal(
    Cause.TOO_LARGE,
    Message("The file is too large: its lists, tables or other parts are nested too deep."),
    Message("Ask for the work in another format."),
)
OUT_OF_MEMORY = Refusal(
    Cause.TOO_LARGE,
    Message(
        "The file is too large: reading it ran out of memory, of which it may take {size:d} MB.",
        size=limits.PARSER_BYTES // limits.MB,
    ),
    TRY_AGAIN,
    provisional=True,
)
OUT_OF_TIME = Refusal(
    Cause.FAILED,
    Message("Reading the file failed: it ran past the time limit for a file of its size."),
    TRY_AGAIN,
    provisional=True,
)
READER_FAILED = Refusal(
    Cause.FAILED,
    Message("Reading the file failed: its reader crashed, was killed, or ran out of memory or disk space."),
    TRY_AGAIN,
    provisional=True,
)

ARCHIVE_ENCRYPTED = Refusal(
    Cause.ENCRYPTED,
    Message("The archive is encrypted with a password."),
    Message("Unpack it with the password and check the files, or ask for a copy without one."),
)
ARCHIVE_DAMAGED = Refusal(
    Cause.DAMAGED,
    Message("The archive is damaged or cut short, so some or all of it cannot be read."),
    Message("Download it again, or ask for a new copy."),
)
ENTRY_DAMAGED = Refusal(
    Cause.DAMAGED,
    Message("The file is damaged inside its archive."),
    Message("Download the archive again, or ask for a new copy."),
)
UNKNOWN_COMPRESSION = Refusal(
    Cause.UNSUPPORTED,
    Message("It is packed in a way that is not supported."),
    Message("Unpack it with another program and check the files."),
)
ENTRY_IS_LINK = Refusal(
    Cause.UNSUPPORTED, Message("It is a link or a device, not a file."), Message("Ask for the document itself.")
)
UNPACKS_TOO_LARGE = Refusal(
    Cause.TOO_LARGE,
    Message(
        "It unpacks to too much: an archive may hold {size} GB, and not far more than its own size suggests.",
        size=limits.ARCHIVE_BYTES // limits.GB,
    ),
    Message("If it is real work, unpack it and check the files."),
)
TOO_MANY_ENTRIES = Refusal(
    Cause.TOO_LARGE,
    Message("The archive holds too many files: the limit is {count}.", count=limits.ARCHIVE_MEMBERS),
    Message("Split it, or unpack it and check the folder."),
)
