"""Translates finished English sentences, for the code that gives a string where it should give a Message."""

import re
import tomllib
from functools import cache
from pathlib import Path

_FIELD = re.compile(r"\\\{(\w+)\\\}")  # {name}, after re.escape


def translate_sentence(language: str, folders: tuple[Path, ...], english: str) -> str:
    """By the first entry of the folders' messages.toml that fits. A field named message… is translated in turn."""
    entries = _entries(language, folders)
    if english in entries:
        return entries[english]
    for text, translation in entries.items():
        if "{" in text and (match := _pattern(text).fullmatch(english)):
            fields = match.groupdict()
            inner = {n: translate_sentence(language, folders, fields[n]) for n in fields if n.startswith("message")}
            return translation.format_map(fields | inner)
    return english


@cache
def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(_FIELD.sub(r"(?P<\1>.+?)", re.escape(text)))


@cache
def _entries(language: str, folders: tuple[Path, ...]) -> dict[str, str]:
    files = (tomllib.loads((folder / "messages.toml").read_text("utf-8")) for folder in folders)
    return {english: entry[language] for file in files for english, entry in file.items()}
