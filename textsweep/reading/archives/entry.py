"""A file in an archive, as zips.py and unpacker.py hand it over."""

from collections.abc import Iterator
from dataclasses import dataclass

from textsweep.model.document import Refusal
from textsweep.reading import limits

CHUNK_BYTES = limits.MB


@dataclass(frozen=True, slots=True)
class Entry:
    """Its chunks can be read until the next entry is asked for, and may raise UnreadableError."""

    name: str
    size: int  # as the archive declares it
    chunks: Iterator[bytes] | Refusal
