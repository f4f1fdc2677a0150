"""The files in archives and in the archives within them, under the limits. Nothing is extracted to its own path."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from textsweep.errors import TextsweepError
from textsweep.model.document import Cause, Refusal, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import limits, refusals
from textsweep.reading.archives.entry import Entry
from textsweep.reading.archives.unpacker import unpack
from textsweep.reading.archives.zips import is_streamable, open_zip, zip_entries
from textsweep.reading.clutter import Found, is_clutter
from textsweep.reading.filenames import UniqueNames, names_an_archive, tidy
from textsweep.reading.own_files import OwnFiles, head_of

# An archive may unpack to a fixed amount plus a multiple of its own size. Prose packs 3 to 10 times; bombs, 1,000.
_FREE_BYTES = 128 * limits.MB
_EXPANSION = 100
_BYTES_PER_FILE = 4096  # charged for each file beside its content, so that a bomb of empty files runs out too
_LARGE_BYTES = 32 * limits.MB  # a larger file that is named as an archive is read from the disk, not from memory

# The groups are libarchive's names for the formats, but for "sevenzip". Compressed tar files count as tar.
_SIGNATURE = re.compile(
    rb"(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<sevenzip>7z\xbc\xaf\x27\x1c)|(?P<rar>Rar!\x1a\x07\x00)|(?P<rar5>Rar!\x1a\x07\x01)"
    rb"|(?P<tar>\x1f\x8b\x08|BZh\d1AY&SY|\xfd7zXZ\x00|\x28\xb5\x2f\xfd|.{257}ustar(?:\x00|  \x00))",
    re.DOTALL,
)
_BUNDLES = (".pages", ".key", ".numbers", ".epub", ".xps", ".oxps", ".jar", ".xmind")  # zips, but one document each

_TOO_LARGE = refusals.too_large(refusals.FILE_LIMIT, Message("Ask for a copy without its pictures or recordings."))
_TOO_DEEP = Refusal(
    Cause.TOO_LARGE,
    Message("Archives are nested too deep: the limit is {count} levels.", count=limits.ARCHIVE_DEPTH),
    Message("Unpack the outer ones and check the files."),
)
_EMPTY = Refusal(Cause.EMPTY, Message("The archive is empty."), Message("Ask for the work again."))


class UnpackLimitError(TextsweepError):
    """All the archives of one walk together unpack to more than its limit."""


@dataclass(slots=True)
class _Allowance:
    """What an archive may still unpack to. All that it takes is also taken from the archives around it."""

    size: int
    files: int
    depth: int = 0
    outer: "_Allowance | None" = None

    @property
    def room(self) -> int:
        """The most for one file or inner archive: half, so that one student's bomb leaves room for the class."""
        return self.size // 2

    def inner(self, packed_size: int) -> "_Allowance":
        size = min(_FREE_BYTES + _EXPANSION * packed_size, self.room)
        return _Allowance(size, self.files, self.depth + 1, self)

    def take(self, size: int, files: int = 0) -> None:
        self.size -= size
        self.files -= files
        if self.outer:
            self.outer.take(size, files)


class Opener:
    """Gives a file's content or, if it is an archive, that of each file in it. textsweep's own files are left out."""

    def __init__(self, most_unpacked: int | None = None) -> None:
        self._most_unpacked = most_unpacked
        self._unpacked = 0
        self._names = UniqueNames()
        self._own = OwnFiles()

    def open(self, path: str, file: str, inside: str | None = None) -> Iterator[Found]:
        """Read a file on the disk under the name `file`. Names in an archive start with `inside`, or that name."""
        file = self._names.claim(file)
        with open(path, "rb", buffering=0) as stream:  # noqa: PTH123 (a Path for each file would double the time)
            size = stream.seek(0, 2)
            stream.seek(0)
            source = Path(path) if _stays_on_disk(file, size) else stream.readall()
        return self._expand(file, f"{file}/" if inside is None else inside, source, None)

    def _expand(self, file: str, inside: str, source: bytes | Path, outer: _Allowance | None) -> Iterator[Found]:
        head = source if isinstance(source, bytes) else head_of(source)
        if self._own.recognise(file, head):
            return
        kind = _archive_kind(file, source, head)
        if kind is None:
            yield file, source if isinstance(source, bytes) else _TOO_LARGE
            return
        outer = outer or _Allowance(2 * limits.ARCHIVE_BYTES, limits.ARCHIVE_MEMBERS)
        allowance = outer.inner(len(source) if isinstance(source, bytes) else source.stat().st_size)
        is_empty = True
        try:
            if allowance.depth > limits.ARCHIVE_DEPTH:
                raise UnreadableError(_TOO_DEEP)
            for entry in _entries(kind, source, allowance.size):
                self._count(allowance, _BYTES_PER_FILE, files=1)
                if allowance.files < 0 or allowance.size < 0:
                    raise UnreadableError(
                        refusals.TOO_MANY_ENTRIES if allowance.files < 0 else refusals.UNPACKS_TOO_LARGE
                    )
                name = tidy(entry.name)
                if not is_clutter(name):
                    is_empty = False
                    yield from self._read_entry(self._names.claim(inside + name), entry, allowance)
            if is_empty:
                raise UnreadableError(_EMPTY)
        except UnreadableError as error:
            # Bytes that only start like a zip may be a broken office file, which its reader explains better.
            is_office = error.refusal is refusals.ARCHIVE_DAMAGED and kind == "zip" and not names_an_archive(file)
            yield file, source if is_office and isinstance(source, bytes) else error.refusal

    def _read_entry(self, file: str, entry: Entry, allowance: _Allowance) -> Iterator[Found]:
        try:
            if isinstance(entry.chunks, Refusal):
                raise UnreadableError(entry.chunks)
            if entry.size > limits.FILE_BYTES and not names_an_archive(file):
                if self._own.recognise(file, next(self._metered(entry.chunks, allowance, entry.size), b"")):
                    return
                raise UnreadableError(_TOO_LARGE)
            if entry.size > allowance.room:
                raise UnreadableError(refusals.UNPACKS_TOO_LARGE)
            if not _stays_on_disk(file, entry.size):
                data = b"".join(self._metered(entry.chunks, allowance, limits.FILE_BYTES))
                yield from self._expand(file, f"{file}/", data, allowance)
                return
            with TemporaryDirectory(prefix="textsweep-") as folder:
                copy = Path(folder, "archive")
                with copy.open("wb") as stream:
                    stream.writelines(self._metered(entry.chunks, allowance, entry.size))
                yield from self._expand(file, f"{file}/", copy, allowance)
        except UnreadableError as error:
            yield file, error.refusal

    def _metered(self, chunks: Iterator[bytes], allowance: _Allowance, most_bytes: int) -> Iterator[bytes]:
        """Yield the chunks and count them as they come, since a declared size can be false."""
        left = min(most_bytes, allowance.room)
        for chunk in chunks:
            self._count(allowance, len(chunk))
            left -= len(chunk)
            if left < 0:
                raise UnreadableError(refusals.UNPACKS_TOO_LARGE)
            yield chunk

    def _count(self, allowance: _Allowance, size: int, files: int = 0) -> None:
        allowance.take(size, files)
        self._unpacked += size
        if self._most_unpacked is not None and self._unpacked > self._most_unpacked:
            raise UnpackLimitError(
                Message(
                    "These files unpack to more than the limit of {size:d} MB. Send them in parts, or unpacked.",
                    size=self._most_unpacked // limits.MB,
                )
            )


def _entries(kind: str, source: bytes | Path, most_bytes: int) -> Iterator[Entry]:
    if kind == "zip":
        with open_zip(source) as archive:
            if is_streamable(archive):
                yield from zip_entries(archive)
                return
    yield from unpack(kind, source, most_bytes)


def _stays_on_disk(file: str, size: int) -> bool:
    return size > limits.FILE_BYTES or (size > _LARGE_BYTES and names_an_archive(file))


def _archive_kind(file: str, source: bytes | Path, head: bytes) -> str | None:
    """Return libarchive's name for the format, by content: students rename archives to get them past an upload form."""
    signature = _SIGNATURE.match(head) if isinstance(source, bytes) or names_an_archive(file) else None
    if signature is None or file.lower().endswith(_BUNDLES):
        return None
    if signature.lastgroup == "zip" and isinstance(source, bytes):
        from textsweep.reading.formats.office import is_office  # only now, as a class of plain texts needs no parser

        return None if is_office(source) else "zip"
    return "7zip" if signature.lastgroup == "sevenzip" else signature.lastgroup
