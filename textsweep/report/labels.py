"""The report's words in English, Chinese and Russian.

A catalogue is a TOML file with one table for each English text. labels.toml holds what the templates say.
messages.toml holds what other packages say, such as flags, reasons and notes, which reach the report in English.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from textsweep.errors import TextsweepError

LANGUAGES = ("en", "zh", "ru")
_FIELD = re.compile(r"\\\{(\w+)\\\}")  # {name}, after re.escape


class Labels:
    """Translates with the catalogues of some folders. A text that none of them has stays in English."""

    def __init__(self, language: str, folders: Iterable[Path]) -> None:
        if language not in LANGUAGES:
            raise TextsweepError(f"There are no labels in {language!r}. Choose one of {', '.join(LANGUAGES)}.")
        self._language = language
        self._labels: dict[str, str] = {}
        self._messages: dict[str, str] = {}
        for folder in folders:
            self._labels |= self._read(folder / "labels.toml")
            self._messages |= self._read(folder / "messages.toml")

    def label(self, english: str, /, **fields: object) -> str:
        """One of our own texts, with its {fields} filled in."""
        return self._labels.get(english, english).format_map(fields)

    def message(self, english: str) -> str:
        """A finished text from another package.

        The {fields} of an entry match whatever stands there, and the first entry that fits wins. A field whose name
        starts with "message" is translated in turn.
        """
        if english in self._messages:
            return self._messages[english]
        for pattern, translation in self._patterns:
            if match := pattern.fullmatch(english):
                fields = match.groupdict()
                inner = {name: self.message(text) for name, text in fields.items() if name.startswith("message")}
                return translation.format_map(fields | inner)
        return english

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], str]]:
        return [
            (re.compile(_FIELD.sub(r"(?P<\1>.+?)", re.escape(english))), translation)
            for english, translation in self._messages.items()
            if "{" in english
        ]

    def _read(self, catalogue: Path) -> dict[str, str]:
        if self._language == "en" or not catalogue.exists():
            return {}
        entries = tomllib.loads(catalogue.read_text("utf-8"))
        return {english: translations[self._language] for english, translations in entries.items()}
