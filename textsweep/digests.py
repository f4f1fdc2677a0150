"""Digests: of values, and of the installed code, so that what other code or weights derived is made again."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

LIBRARY = Path(__file__).parent


def source_digest(patterns: Iterable[str], folder: Path = LIBRARY) -> str:
    """A digest of the files under the folder that match any of these glob patterns."""
    paths = sorted({path for pattern in patterns for path in folder.glob(pattern)})
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def digest_of(*parts: bytes | str) -> str:
    return sha256(b"\0".join(part.encode() if isinstance(part, str) else part for part in parts)).hexdigest()[:32]
