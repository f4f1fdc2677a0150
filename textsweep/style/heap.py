"""Giving freed memory back to the system."""

import ctypes
import sys


def trim_heap() -> None:
    """Release freed memory. glibc keeps arrays of up to 32 MB for reuse, though larger ones cannot use their room."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
