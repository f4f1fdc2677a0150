"""Telling a name from a title or a topic, by how the essays use its words."""

import re
from collections import Counter

from textsweep.report.anonymize.spellings import HAN, LETTER

_WORD = re.compile(f"{LETTER}+")
_CHINESE_PAIR = re.compile(f"(?=([{HAN}]{{2}}))")
_SAMPLE = 20_000  # characters of an essay, which are enough to show its topic
_SHORTEST_PROSE_LINE = 40  # characters; a shorter one may be a heading, or a page's running head
_TOPIC_MENTIONS = 3  # in one essay's prose; writers seldom name themselves so often
_TOPIC_SHARE = 0.2  # of a class's essays
_TOPIC_ESSAYS = 4  # in a small class, since a name may be copied with its essay
_STEM = 5  # letters that a long word keeps in all its forms


class WordUsage:
    """The words in the prose of some essays. A Chinese word is any two characters in a row."""

    def __init__(self) -> None:
        self._essays = 0
        self._document_frequency: Counter[str] = Counter()

    def add(self, prose: str) -> None:
        self._essays += 1
        self._document_frequency.update({*_WORD.findall(prose), *_CHINESE_PAIR.findall(prose)})

    def is_ordinary(self, word: str) -> bool:
        """Whether it is written in lower case at least as often as with a capital."""
        lower, title = word.lower(), word.title()
        return lower != title and self._document_frequency[lower] >= max(1, self._document_frequency[title])

    def is_common(self, word: str) -> bool:
        return self._document_frequency[word.title()] >= max(_TOPIC_ESSAYS, _TOPIC_SHARE * self._essays)


def prose_of(text: str) -> str:
    return "\n".join(line for line in text[:_SAMPLE].split("\n") if len(line) >= _SHORTEST_PROSE_LINE or "。" in line)


def is_topic_of(prose: str, word: str) -> bool:
    return _mentions(prose, word.title()) >= _TOPIC_MENTIONS


def is_ordinary_in(prose: str, word: str) -> bool:
    """Whether an essay has the word, or another form of it, in lower case."""
    return word.lower() != word.title() and bool(_mentions(prose, word.lower()))


def _mentions(prose: str, word: str) -> int:
    """How often the prose has the word: a long one with any ending, and a short one only as it is."""
    stem = re.escape(word[:-1] if len(word) > _STEM else word)
    ending = f"{LETTER}{{0,3}}" if len(word) >= _STEM else ""
    return len(re.findall(f"(?<!{LETTER}){stem}{ending}(?!{LETTER})", prose)) if stem in prose else 0
