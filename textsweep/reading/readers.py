"""Bytes to a document."""

from textsweep.reading.document import Document
from textsweep.reading.formats.plain import decode

VERSION = 1


def is_document(data: bytes) -> bool:
    """Whether bytes that start like a zip are an office file rather than an archive."""
    return b"[Content_Types].xml" in data or data[30:38] == b"mimetype"


def read_document(data: bytes, name: str) -> Document:
    return Document(decode(data).replace("\r\n", "\n"))
