"""7z, RAR and tar archives, through libarchive in a child process: a crash or a hang costs only one archive.

The parent sends an archive's format and its bytes or path. For each file the child answers with a name and a size,
then chunks, then None or a refusal. One more None or refusal ends the archive.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ctypes import c_void_p
from pathlib import Path
from typing import IO, Any, cast

from textsweep.model.document import Cause, Refusal, UnreadableError
from textsweep.reading.archives import packed
from textsweep.reading.archives.packed import Packed
from textsweep.reading.filenames import decode_names

_COMMAND = (
    sys.executable,
    "-P",
    "-m",
    "textsweep.reading.archives.unpacker",
)  # -P: import nothing from the working folder
_PATIENCE_SECONDS = 60.0  # for one chunk, which takes under a second
_Header = tuple[str | bytes, int]
_Message = _Header | bytes | Refusal | None

_NO_LIBRARY = Refusal(
    Cause.UNSUPPORTED,
    "This kind of archive needs the system library libarchive, which is not installed.",
    "Install libarchive (libarchive13 on Debian and Ubuntu), or unpack the archive and check the files.",
    provisional=True,
)
_FAILED = Refusal(
    Cause.DAMAGED,
    "Unpacking the archive crashed or hung, so it is probably damaged.",
    "Unpack it with another program and check the files, or ask for a new copy.",
    provisional=True,
)


class Unpacker:
    """One child process, which unpacks one archive after another."""

    def __init__(self) -> None:
        # libarchive gives names in the locale's encoding. Python turns the C locale into the system's UTF-8 one.
        locale = {"LC_ALL": "", "LC_CTYPE": "C", "PYTHONCOERCECLOCALE": "1"}
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            _COMMAND, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=os.environ | locale
        )
        self._requests, self._answers = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        self._courier = ThreadPoolExecutor(1)  # a pipe has no time limit of its own on every system
        self._busy = False

    @property
    def is_ready(self) -> bool:
        """Whether it is running and has finished its last archive."""
        return not self._busy and self._child.poll() is None

    def files(self, kind: str, source: bytes | Path, most_bytes: int) -> Iterator[Packed]:
        """The files in the archive's own order. Those that are not read must still be unpacked, up to `most_bytes`."""
        self._busy = True
        self._wait(self._send, (kind, source, most_bytes))
        while isinstance(message := self._receive(), tuple):
            name, size = message
            chunks = self._chunks()
            yield Packed(decode_names([name])[0] if isinstance(name, bytes) else name, size, chunks)
            with suppress(UnreadableError):
                for _ in chunks:
                    pass
        self._busy = False
        if isinstance(message, Refusal):
            raise UnreadableError(message)

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self._courier.shutdown()
        self._answers.close()
        with suppress(OSError):
            self._requests.close()

    def _chunks(self) -> Iterator[bytes]:
        while isinstance(message := self._receive(), bytes):
            yield message
        if isinstance(message, Refusal):
            raise UnreadableError(message)

    def _send(self, request: tuple[str, bytes | Path, int]) -> None:
        pickle.dump(request, self._requests)
        self._requests.flush()

    def _receive(self) -> _Message:
        return self._wait(pickle.load, self._answers)

    def _wait(self, exchange: Callable[[Any], _Message], argument: object) -> _Message:
        try:
            return self._courier.submit(exchange, argument).result(_PATIENCE_SECONDS)
        except (OSError, EOFError, pickle.UnpicklingError):  # a timeout is an OSError too
            self._child.kill()
            self._child.wait()
            return _FAILED


def _unpack(kind: str, source: bytes | Path, most_bytes: int) -> Iterator[_Message]:
    try:
        import libarchive
    except (OSError, AttributeError, TypeError):  # how ctypes fails on Linux, macOS and Windows
        yield _NO_LIBRARY
        return
    try:
        reader = libarchive.memory_reader if isinstance(source, bytes) else libarchive.file_reader
        with reader(source if isinstance(source, bytes) else str(source), kind) as archive:
            for entry in archive:
                most_bytes -= entry.size or 0
                if most_bytes < 0:
                    yield packed.TOO_MUCH
                    return
                if not entry.isdir:
                    yield entry.pathname or "", entry.size or 0
                    yield from _content(entry)
    except libarchive.ArchiveError as error:
        yield _explain(error, packed.DAMAGED)
    else:
        yield None


def _content(entry: Any) -> Iterator[_Message]:
    from libarchive import ArchiveError, ffi

    # libarchive-c does not wrap this test, without which an encrypted RAR gives junk and no error.
    if ffi.libarchive.archive_entry_is_encrypted(c_void_p(entry._entry_p)):
        yield packed.ENCRYPTED
    elif entry.islnk or not entry.isfile:
        yield packed.LINK
    else:
        try:
            yield from entry.get_blocks(min(entry.size or packed.CHUNK_BYTES, packed.CHUNK_BYTES))
        except ArchiveError as error:
            yield _explain(error, packed.DAMAGED_MEMBER)
        else:
            yield None


def _explain(error: Exception, otherwise: Refusal) -> Refusal:
    """libarchive tells causes apart only in its messages."""
    message = str(error).lower()
    if "encrypt" in message or "passphrase" in message:
        return packed.ENCRYPTED
    if "support" in message or "unrecognized" in message:
        return packed.UNKNOWN_PACKING
    return otherwise


def _serve() -> None:
    with suppress(EOFError):
        while True:
            for message in _unpack(*pickle.load(sys.stdin.buffer)):
                pickle.dump(message, sys.stdout.buffer)
                sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
