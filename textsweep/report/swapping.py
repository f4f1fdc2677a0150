"""Swapping two folders in one step, which the standard library cannot do."""

import ctypes
import errno
import os
import sys
from pathlib import Path

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


def swap(a: Path, b: Path) -> None:
    """Raises OSError where the system or the file system cannot: it takes Linux's renameat2."""
    rename = getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None) if sys.platform == "linux" else None
    if rename is None or rename(_AT_FDCWD, bytes(a), _AT_FDCWD, bytes(b), _RENAME_EXCHANGE):
        code = ctypes.get_errno() if rename else errno.ENOSYS
        raise OSError(code, os.strerror(code), str(b))
