"""The first bytes by which formats are known. Each is strict enough that no prose begins with it."""

import re

from textsweep.model.message import Message

_PICTURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a.[\0-\x1f]|BM.{4}\0{4}|RIFF.{4}WEBP|P5\n\d+ \d+\n255\n",
    re.DOTALL,
)
_SHORTEST_PICTURE = 12  # bytes that tesseract needs to know the format
_UNSUPPORTED = {
    Message("a HEIC photograph, a video or a sound recording"): re.compile(
        rb"\0\0..ftyp|ID3[\2-\4]|OggS\0|RIFF.{4}(?:WAVE|AVI )|\x1aE\xdf\xa3", re.DOTALL
    ),
    Message("an archive"): re.compile(rb"\x1f\x8b\x08|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY"),
    Message("a program"): re.compile(rb"\x7fELF|MZ.[\0\1].\0", re.DOTALL),
    Message("a DjVu scan"): re.compile(rb"AT&TFORM"),
}


def is_picture(data: bytes) -> bool:
    return len(data) >= _SHORTEST_PICTURE and bool(_PICTURE.match(data))


def unsupported_kind(data: bytes) -> Message | None:
    """Name the kind of a known file that no reader takes."""
    return next((name for name, signature in _UNSUPPORTED.items() if signature.match(data)), None)
