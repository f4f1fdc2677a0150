"""What the readers of archives hand over, and why they refuse."""

from collections.abc import Iterator
from dataclasses import dataclass

from textsweep.model.document import Cause, Refusal
from textsweep.reading import limits

CHUNK_BYTES = limits.MB


@dataclass(frozen=True, slots=True)
class Packed:
    """A file in an archive. Its chunks can be read until the next file is asked for, and may raise UnreadableError."""

    name: str
    size: int  # as the archive declares it
    chunks: Iterator[bytes] | Refusal


ENCRYPTED = Refusal(
    Cause.ENCRYPTED,
    "The archive is encrypted with a password.",
    "Unpack it with the password and check the files, or ask for a copy without one.",
)
DAMAGED = Refusal(
    Cause.DAMAGED,
    "The archive is damaged or cut short, so some or all of it cannot be read.",
    "Download it again, or ask for a new copy.",
)
DAMAGED_MEMBER = Refusal(
    Cause.DAMAGED, "The file is damaged inside its archive.", "Download the archive again, or ask for a new copy."
)
UNKNOWN_PACKING = Refusal(
    Cause.UNSUPPORTED,
    "It is packed in a way that is not supported.",
    "Unpack it with another program and check the files.",
)
LINK = Refusal(Cause.UNSUPPORTED, "It is a link or a device, not a file.", "Ask for the document itself.")
TOO_MUCH = Refusal(
    Cause.TOO_LARGE,
    f"It unpacks to too much: an archive may hold {limits.ARCHIVE_BYTES // limits.GB} GB, "
    "and not far more than its own size suggests.",
    "If it is real work, unpack it and check the files.",
)
TOO_MANY = Refusal(
    Cause.TOO_LARGE,
    f"The archive holds too many files: the limit is {limits.ARCHIVE_MEMBERS:,}.",
    "Split it, or unpack it and check the folder.",
)
