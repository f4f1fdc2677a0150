"""Reading a file that is named by itself, outside any class."""

from itertools import islice
from pathlib import Path

from textsweep.errors import TextsweepError
from textsweep.model.document import Cause, Document, Refusal
from textsweep.model.message import Message
from textsweep.reading.members import Member, walk
from textsweep.reading.readers import read_document, read_documents

_NOT_ONE = Refusal(
    Cause.UNSUPPORTED, Message("It is not a single document."), Message("`textsweep check` takes folders and archives.")
)


def single_member(path: Path) -> Member:
    try:
        members = [] if path.is_dir() else list(islice(walk(path), 2))
    except (TextsweepError, OSError) as error:
        reason = Message("{sentence}", sentence=str(error))
        return Member(path.name, Refusal(Cause.INACCESSIBLE, reason, Message("Check the path.")))
    return members[0] if len(members) == 1 else Member(path.name, _NOT_ONE)


def read_member(member: Member) -> Document:
    return read_document(member.content, member.file)


def read_together(members: list[Member]) -> list[Document | Refusal]:
    return read_documents((each.content, each.file) for each in members)
