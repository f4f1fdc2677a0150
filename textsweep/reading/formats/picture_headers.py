"""What a picture file says of its pages and its size, which is read without decoding it."""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress

_TIFF_BYTE_ORDERS = {b"II*\0": "<", b"MM\0*": ">"}
_TIFF_ENTRY_BYTES = 12
_TIFF_WIDTH, _TIFF_HEIGHT = 256, 257  # tags
_TIFF_SHORT = 3  # a type
_ANIMATION = re.compile(rb"GIF8(?>.*?\x21\xf9\x04.{4}\0\x2c).*?\x21\xf9\x04.{4}\0\x2c|\x89PNG.{,200}acTL", re.DOTALL)


def is_animated(picture: bytes) -> bool:
    """Whether it is a GIF or PNG file with several frames, of which tesseract reads only the first."""
    return bool(_ANIMATION.match(picture))


def count_pixels(picture: bytes) -> int:
    """Count the pixels of a PNG or a TIFF's first page. Other formats give 0: vast ones run out of memory at once."""
    with suppress(struct.error, KeyError):
        if picture.startswith(b"\x89PNG"):
            width, height = struct.unpack_from(">II", picture, 16)
            return int(width * height)
        order = _TIFF_BYTE_ORDERS[picture[:4]]
        (directory,) = struct.unpack_from(f"{order}I", picture, 4)
        values = {}
        for number in range(struct.unpack_from(f"{order}H", picture, directory)[0]):
            tag, kind, value = struct.unpack_from(f"{order}HH4x4s", picture, directory + 2 + _TIFF_ENTRY_BYTES * number)
            (values[tag],) = struct.unpack_from(order + ("H" if kind == _TIFF_SHORT else "I"), value)
        return int(values[_TIFF_WIDTH] * values[_TIFF_HEIGHT])
    return 0


def split_pages(picture: bytes) -> Iterator[bytes]:
    """Yield a picture of each page, so that every page of a TIFF file is counted and read by itself.

    Such a file is a linked list of directories, one for a page. Each copy's list is cut down to one of them.
    """
    order = _TIFF_BYTE_ORDERS.get(picture[:4])
    if not order:
        yield picture
        return
    seen = {0}
    pointer = 4
    try:
        while (directory := struct.unpack_from(f"{order}I", picture, pointer)[0]) not in seen:
            seen.add(directory)
            pointer = directory + 2 + _TIFF_ENTRY_BYTES * struct.unpack_from(f"{order}H", picture, directory)[0]
            page = bytearray(picture)
            struct.pack_into(f"{order}I", page, 4, directory)
            struct.pack_into(f"{order}I", page, pointer, 0)
            yield bytes(page)
    except struct.error:  # the file is cut short, and the pages that it promises count as missed
        yield b""
