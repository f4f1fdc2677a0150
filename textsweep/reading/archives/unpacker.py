"""7z, RAR and tar archives, through libarchive in a child process: a crash or a hang costs only one archive.

For each file the child yields a name and a size, then chunks, then None or a refusal. A refusal in place of a name
ends the archive.
"""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from itertools import repeat
from pathlib import Path
from typing import Any

from textsweep.model.document import Cause, Refusal, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.archives.entry import CHUNK_BYTES, Entry
from textsweep.reading.filenames import decode_names
from textsweep.reading.isolation.process import run_isolated

_Message = tuple[str | bytes, int] | bytes | Refusal | None

_NO_LIBRARY = Refusal(
    Cause.UNSUPPORTED,
    Message("This kind of archive needs the system library libarchive, which is not installed."),
    Message("Install libarchive (libarchive13 on Debian and Ubuntu), or unpack the archive and check the files."),
    provisional=True,
)
_FAILED = Refusal(
    Cause.DAMAGED,
    Message("Unpacking the archive crashed or hung, so it is probably damaged."),
    Message("Unpack it with another program and check the files, or ask for a new copy."),
    provisional=True,
)


def unpack(kind: str, source: bytes | Path, most_bytes: int) -> Iterator[Entry]:
    """Yield the files in the archive's own order. Those that are not read still count towards `most_bytes`."""
    with closing(_messages(kind, source, most_bytes)) as messages:
        while isinstance(message := next(messages, None), tuple):
            name, size = message
            chunks = _chunks(messages)
            yield Entry(decode_names([name])[0] if isinstance(name, bytes) else name, size, chunks)
            with suppress(UnreadableError):
                for _ in chunks:
                    pass
        if isinstance(message, Refusal):
            next(messages, None)  # lets the child finish, so that it can be used again
            raise UnreadableError(message)


def _messages(kind: str, source: bytes | Path, most_bytes: int) -> Generator[_Message, None, None]:
    try:
        yield from run_isolated(partial(_unpack, kind, source, most_bytes))
    except UnreadableError:
        yield from repeat(_FAILED)  # for the file in hand, and then for the archive


def _chunks(messages: Iterator[_Message]) -> Iterator[bytes]:
    while isinstance(message := next(messages), bytes):
        yield message
    if isinstance(message, Refusal):
        raise UnreadableError(message)


def _unpack(kind: str, source: bytes | Path, most_bytes: int) -> Iterator[_Message]:
    try:
        import libarchive
    except (OSError, AttributeError, TypeError):  # how ctypes fails on Linux, macOS and Windows
        yield _NO_LIBRARY
        return
    encrypted = _encrypted_in_rar(source) if kind.startswith("rar") else set()
    damage = refusals.ENTRY_DAMAGED
    try:
        reader = libarchive.memory_reader if isinstance(source, bytes) else libarchive.file_reader
        with reader(source if isinstance(source, bytes) else str(source), kind) as archive:
            for number, entry in enumerate(archive):
                most_bytes -= entry.size or 0
                if most_bytes < 0:
                    yield refusals.UNPACKS_TOO_LARGE
                    return
                if not entry.isdir:
                    yield entry.pathname or "", entry.size or 0
                    refusal = refusals.ARCHIVE_ENCRYPTED if number in encrypted else (yield from _read(entry, damage))
                    yield refusal
                    if refusal is refusals.ARCHIVE_ENCRYPTED:
                        damage = refusal  # in a 7z, libarchive calls the encrypted files after the first one damaged
    except libarchive.ArchiveError as error:
        yield _explain(error, refusals.ARCHIVE_DAMAGED)


def _encrypted_in_rar(source: bytes | Path) -> set[int]:
    """Return the positions of the encrypted entries. For these, libarchive gives junk and no error."""
    import rarfile

    rarfile.RAR_MAX_COMMENT = -1  # skips comments, which it would unpack with an outside program
    headers: list[Any] = []
    with suppress(rarfile.Error):  # libarchive reports the damage
        rarfile.RarFile(
            BytesIO(source) if isinstance(source, bytes) else source, info_callback=headers.append, part_only=True
        )
    entries = (header for header in headers if header.type == rarfile.RAR_BLOCK_FILE)
    return {number for number, entry in enumerate(entries) if entry.needs_password()}


def _read(entry: Any, damage: Refusal) -> Generator[bytes, None, Refusal | None]:
    """Yield an entry's chunks, and return the refusal if they cannot all be read."""
    from libarchive import ArchiveError

    if entry.islnk or not entry.isfile:
        return refusals.ENTRY_IS_LINK
    try:
        yield from entry.get_blocks(min(entry.size or CHUNK_BYTES, CHUNK_BYTES))
    except ArchiveError as error:
        return _explain(error, damage)
    return None


def _explain(error: Exception, otherwise: Refusal) -> Refusal:
    """Choose the refusal for an error. libarchive tells causes apart only in its messages."""
    message = str(error).lower()
    if "encrypt" in message or "passphrase" in message:
        return refusals.ARCHIVE_ENCRYPTED
    if "support" in message or "unrecognized" in message:
        return refusals.UNKNOWN_COMPRESSION
    return otherwise
