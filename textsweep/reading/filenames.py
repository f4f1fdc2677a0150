"""File names, from the bytes in a folder or archive to text that is safe to store and show."""

import os
import re
import unicodedata
from collections.abc import Sequence

_ENCODINGS = ["utf-8", "gb18030", "cp866", "cp437"]  # of macOS and Linux; of Chinese, Russian and Western Windows
_ARCHIVE_SUFFIXES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")
_LONGEST = 500  # characters; a name must fit into a database index
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_IRREGULAR = re.compile(r"[\x00-\x1f\x7f\\]|^\.{0,2}(?:/|$)|/\.{0,2}(?:/|$)")
_SUFFIX = re.compile(r"(?<=[^/])(?:\.(?:tar|docx?|odt|rtf|pdf|txt))*\.(?:[a-z][a-z0-9]{0,4}|7z|markdown)$", re.I | re.A)


def decode_names(names: Sequence[bytes]) -> list[str]:
    """Decode the names of one folder or archive together: one alone is often too short to tell its encoding."""
    encoding = "ascii"
    if non_ascii := b"\n".join(name for name in names if not name.isascii()):
        from chardet import detect

        encoding = detect(non_ascii, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"] or "cp437"
    return [name.decode(encoding, "replace") for name in names]


def disk_names(names: Sequence[str]) -> list[str]:
    """Decode names from the file system. Python gives bytes that are not UTF-8 as surrogates, which do not print."""
    decoded = iter(decode_names([os.fsencode(name) for name in names if not name.isprintable()]))
    return [name if name.isprintable() else next(decoded) for name in names]


def tidy(name: str) -> str:
    """Normalise to a relative path with "/", composed letters and no control characters."""
    if _IRREGULAR.search(name):
        parts = _CONTROL.sub("\ufffd", name).replace("\\", "/").split("/")
        name = "/".join(part for part in parts if part not in ("", ".", "..")) or "unnamed"
    if len(name) > _LONGEST:
        name = f"{name[: _LONGEST // 2]}…{name[-_LONGEST // 2 :]}"
    return unicodedata.normalize("NFC", name)


def split_suffix(name: str) -> tuple[str, str]:
    """Split off a suffix such as ".docx", ".docx.pdf" or ".tar.gz". "Ann B. Lee" and "essay.2" have none."""
    found = _SUFFIX.search(name)
    return (name[: found.start()], found[0]) if found else (name, "")


def names_an_archive(name: str) -> bool:
    return name.lower().endswith(_ARCHIVE_SUFFIXES)


class UniqueNames:
    """Tells apart files of one name, as a browser does: essay.txt, essay (2).txt."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, name: str) -> str:
        unique = name
        while unique in self._uses:
            self._uses[name] += 1
            stem, suffix = split_suffix(name)
            unique = f"{stem} ({self._uses[name]}){suffix}"
        self._uses[unique] = 1
        return unique
