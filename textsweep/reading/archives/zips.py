"""Zip archives, through the standard library."""

import io
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from textsweep.model.document import Refusal, UnreadableError
from textsweep.reading import limits, refusals
from textsweep.reading.archives.entry import CHUNK_BYTES, Entry
from textsweep.reading.filenames import decode_names

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_DIRECTORY_RECORD = b"PK\x01\x02"
_LARGEST_DIRECTORY = 256 * limits.ARCHIVE_MEMBERS  # bytes; a record has 46 and a name
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)


class _LimitedReader(io.BufferedReader):
    """Refuses a directory of too many files, before zipfile reads it whole and makes an object of each record."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LARGEST_DIRECTORY:
            raise UnreadableError(refusals.TOO_MANY_ENTRIES)
        data = super().read(size)
        if data.startswith(_DIRECTORY_RECORD) and data.count(_DIRECTORY_RECORD) > limits.ARCHIVE_MEMBERS:
            raise UnreadableError(refusals.TOO_MANY_ENTRIES)
        return data


@contextmanager
def open_zip(source: bytes | Path) -> Iterator[zipfile.ZipFile]:
    with _LimitedReader(io.BytesIO(source) if isinstance(source, bytes) else io.FileIO(source)) as stream:
        try:
            archive = zipfile.ZipFile(stream)
        except _FAULTS:
            raise UnreadableError(refusals.ARCHIVE_DAMAGED) from None
        yield archive


def is_streamable(archive: zipfile.ZipFile) -> bool:
    """Whether zipfile can unpack it in bounded memory. It expands bzip2 and LZMA without any limit."""
    return not any(info.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) for info in archive.infolist())


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    """Yield the files in the order of their names."""
    infos = archive.infolist()
    # zipfile takes every name without the UTF-8 flag for CP437, which gives its bytes back unharmed.
    unflagged = iter(decode_names([i.orig_filename.encode("cp437") for i in infos if not i.flag_bits & _UTF8_FLAG]))
    named = [(info.orig_filename if info.flag_bits & _UTF8_FLAG else next(unflagged), info) for info in infos]
    for name, info in sorted(named, key=lambda pair: pair[0]):
        if not name.endswith(("/", "\\")):
            yield Entry(name, info.file_size, _refusal(info) or _chunks(archive, info))


def _refusal(info: zipfile.ZipInfo) -> Refusal | None:
    if info.flag_bits & _ENCRYPTED_FLAG:
        return refusals.ARCHIVE_ENCRYPTED
    if stat.S_ISLNK(info.external_attr >> 16):
        return refusals.ENTRY_IS_LINK
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return refusals.UNKNOWN_COMPRESSION
    return None


def _chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(info) as member:
            while chunk := member.read(CHUNK_BYTES):
                yield chunk
    except _FAULTS:
        raise UnreadableError(refusals.ENTRY_DAMAGED) from None
