"""Zip archives, through the standard library."""

import io
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from textsweep.model.document import Refusal, UnreadableError
from textsweep.reading import limits
from textsweep.reading.archives import packed
from textsweep.reading.archives.packed import Packed
from textsweep.reading.filenames import decode_names

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_DIRECTORY_RECORD = b"PK\x01\x02"
_LARGEST_DIRECTORY = 256 * limits.ARCHIVE_MEMBERS  # bytes; a record has 46 and a name
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)


class _Guarded(io.BufferedReader):
    """zipfile reads the whole directory at once and makes an object of each record: refuse before it does."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LARGEST_DIRECTORY:
            raise UnreadableError(packed.TOO_MANY)
        data = super().read(size)
        if data.startswith(_DIRECTORY_RECORD) and data.count(_DIRECTORY_RECORD) > limits.ARCHIVE_MEMBERS:
            raise UnreadableError(packed.TOO_MANY)
        return data


def open_stream(source: bytes | Path) -> io.BufferedReader:
    return _Guarded(io.BytesIO(source) if isinstance(source, bytes) else io.FileIO(source))


def open_zip(stream: io.BufferedReader) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(stream)
    except _FAULTS:
        raise UnreadableError(packed.DAMAGED) from None


def is_streamable(archive: zipfile.ZipFile) -> bool:
    """Whether zipfile can unpack it in bounded memory. It expands bzip2 and LZMA without any limit."""
    return not any(info.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) for info in archive.infolist())


def zip_files(archive: zipfile.ZipFile) -> Iterator[Packed]:
    """The files in the order of their names."""
    infos = archive.infolist()
    # zipfile takes every name without the UTF-8 flag for CP437, which gives its bytes back unharmed.
    unflagged = iter(decode_names([i.orig_filename.encode("cp437") for i in infos if not i.flag_bits & _UTF8_FLAG]))
    named = [(info.orig_filename if info.flag_bits & _UTF8_FLAG else next(unflagged), info) for info in infos]
    for name, info in sorted(named, key=lambda pair: pair[0]):
        if not name.endswith(("/", "\\")):
            yield Packed(name, info.file_size, _obstacle(info) or _chunks(archive, info))


def _obstacle(info: zipfile.ZipInfo) -> Refusal | None:
    if info.flag_bits & _ENCRYPTED_FLAG:
        return packed.ENCRYPTED
    if stat.S_ISLNK(info.external_attr >> 16):
        return packed.LINK
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return packed.UNKNOWN_PACKING
    return None


def _chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(info) as member:
            while chunk := member.read(packed.CHUNK_BYTES):
                yield chunk
    except _FAULTS:
        raise UnreadableError(packed.DAMAGED_MEMBER) from None
