"""Giving freed memory back to the system."""

import ctypes
import sys


def trim_heap() -> None:
    """glibc keeps freed arrays of up to 32 MB for reuse, where larger ones that follow cannot use their room."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
