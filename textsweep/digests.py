"""Digests of the installed code. They are cache keys: what was derived by other code or weights is made again."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

LIBRARY = Path(__file__).parent


def source_digest(patterns: Iterable[str], folder: Path = LIBRARY) -> str:
    """A digest of the files under the folder that match any of these glob patterns."""
    paths = sorted({path for pattern in patterns for path in folder.glob(pattern)})
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
