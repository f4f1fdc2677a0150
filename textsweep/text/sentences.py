"""The sentences of a text, in any mix of languages."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.characters import (
    ALPHANUMERIC,
    APOSTROPHE,
    CLOSER,
    CYRILLIC,
    DASH,
    DIGIT,
    HAN,
    HYPHEN,
    INVISIBLE,
    LATIN,
    LETTER,
    LINE_END,
    OPENER,
    PAUSE,
    SILENT,
    SPACE,
    STOP,
    TABLE,
    UPPER,
    WIDE,
    WORDLIKE,
    Codes,
    code_points,
)
from textsweep.text.endings import COLUMN_MASK, FIRST_LETTER, Trie, build_trie
from textsweep.text.languages import LANGUAGES
from textsweep.text.wrapping import FULL_LINE, WIDEST_WRAP

# The kinds of word beside a full stop, as bits. Language describes them.
_TITLE, _ABBREVIATION, _NUMBER_LABEL, _STARTER, _FINAL = 1, 2, 4, 8, 16
_FULL_STOP, _WIDE_FULL_STOP, _ELLIPSIS, _LEFT_QUOTE = map(ord, ".．…“")
# An unlisted word up to this long, before a full stop and a small letter, is taken for an abbreviation.
_LATIN_ABBREVIATION, _CYRILLIC_ABBREVIATION = 1, 6


@dataclass(frozen=True, slots=True)
class Sentences:
    """Sorted, disjoint and trimmed of white space. Every word lies in one of them."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.starts)


def split_sentences(text: str) -> Sentences:
    found = np.empty((len(text) // 2 + 1, 2), np.int32)
    count = _scan_sentences(code_points(text), TABLE, _word_kinds(), found)
    return Sentences(found[:count, 0].copy(), found[:count, 1].copy())


@cache
def _word_kinds() -> Trie:
    kinds: dict[str, int] = {}
    for each in LANGUAGES:
        lists = each.titles, each.abbreviations, each.number_labels, each.sentence_starters, each.final_words
        kinds |= {word: 1 << bit for bit, words in enumerate(lists) for word in words.split()}
    return build_trie(kinds)


@kernel
def _scan_sentences(codes: Codes, table: Codes, words: Trie, found: NDArray[np.int32]) -> int:
    count = i = line = width_above = 0
    start = -1
    seen = 0  # the traits of the sentence so far
    while i < len(codes):
        traits = table[codes[i], 0]
        if start < 0 and not traits & (SPACE | INVISIBLE):
            start, seen = i, 0
        while not traits & (STOP | LINE_END) and start >= 0 and i + 1 < len(codes):
            seen |= traits
            i += 1
            traits = table[codes[i], 0]
        seen |= traits
        end = i + 1
        ended = False
        if traits & LINE_END:
            width = _width(codes, table, line)
            ended = start >= 0 and _ends_paragraph(codes, table, i, width, width_above)
            line, width_above = end, width
        elif traits & STOP:
            end = _skip(codes, table, i, 1, STOP | INVISIBLE)
            while end < len(codes) and table[codes[end], 0] & (CLOSER | STOP | INVISIBLE):
                # “ closes Russian „…“, but elsewhere opens the next sentence.
                if codes[end] == _LEFT_QUOTE and _traits(codes, table, end + 1) & (WORDLIKE | OPENER | STOP):
                    break
                end += 1
            # "1." before a list item is no sentence.
            ended = seen & (LETTER | HAN) != 0 and _ends_sentence(codes, table, words, i, end)
        i = end
        if start >= 0 and (ended or i == len(codes)):
            found[count, 0], found[count, 1] = start, _skip(codes, table, end - 1, -1, SPACE | INVISIBLE) + 1
            count += 1
            start = -1
    return count


@kernel
def _skip(codes: Codes, table: Codes, i: int, step: int, wanted: int) -> int:
    """The first place from i on, going by `step`, with none of the wanted traits; it may be off the text."""
    while 0 <= i < len(codes) and table[codes[i], 0] & wanted:
        i += step
    return i


@kernel
def _traits(codes: Codes, table: Codes, i: int) -> int:
    return table[codes[i], 0] if 0 <= i < len(codes) else 0


@kernel
def _width(codes: Codes, table: Codes, i: int) -> int:
    """The columns of the line that starts at i, counted no further than it matters."""
    width = 0
    while i < len(codes) and width <= WIDEST_WRAP and not table[codes[i], 0] & LINE_END:
        traits = table[codes[i], 0]
        width += 2 if traits & WIDE else traits & SILENT == 0
        i += 1
    return width


@kernel
def _ends_paragraph(codes: Codes, table: Codes, i: int, width: int, width_above: int) -> bool:
    """Whether the line end at i, with no stop before it, was typed rather than made by wrapping."""
    following = i + 1
    while _traits(codes, table, following) & (SPACE | INVISIBLE):
        if table[codes[following], 0] & LINE_END:
            return True
        following += 1
    last = _traits(codes, table, _skip(codes, table, i, -1, SPACE))
    if last & HYPHEN or _traits(codes, table, following) & (LETTER | UPPER) == LETTER:
        return False
    width_below = _width(codes, table, i + 1)
    return width > WIDEST_WRAP or width < FULL_LINE * (width_above if width_above > width_below else width_below)


@kernel
def _word_kind(codes: Codes, table: Codes, words: Trie, end: int) -> tuple[int, int, int]:
    """The kind of the word that ends at `end`, the number of its letters and digits, and its first one's traits."""
    node = length = first = 0
    i = end - 1
    while i >= 0 and table[codes[i], 0] & (ALPHANUMERIC | SILENT | APOSTROPHE):
        letter = table[codes[i], 1]
        if letter:
            listed = (node or not length) and letter >= FIRST_LETTER and letter & COLUMN_MASK
            node = words[node, letter & COLUMN_MASK] if listed else 0
            length += 1
            first = table[codes[i], 0]
        i -= 1
    return words[node, 0], length, first


@kernel
def _ends_sentence(codes: Codes, table: Codes, words: Trie, stop: int, end: int) -> bool:
    """Whether the stops and closing marks from `stop` to `end` end a sentence."""
    following = _skip(codes, table, end, 1, SPACE | INVISIBLE)
    word = _skip(codes, table, following, 1, SPACE | SILENT | DASH | OPENER)
    after = _traits(codes, table, word)
    before = _traits(codes, table, _skip(codes, table, stop - 1, -1, SILENT))
    spaced = following > end and _skip(codes, table, end, 1, INVISIBLE) < following
    if after & PAUSE or (spaced and _traits(codes, table, following) & STOP):
        return False
    if table[codes[stop], 0] & WIDE:
        return not (before & after & DIGIT and codes[stop] == _WIDE_FULL_STOP)
    if (before | after) & HAN and not before & DIGIT:
        return codes[stop] != _ELLIPSIS or _traits(codes, table, end - 1) & CLOSER != 0 or spaced
    small = after & (LETTER | UPPER) == LETTER
    word_end = _skip(codes, table, word, 1, ALPHANUMERIC | SILENT)
    next_kind, next_length, _ = _word_kind(codes, table, words, word_end)
    if not spaced and not (after & UPPER and not _traits(codes, table, word_end - 1) & UPPER * (next_length > 1)):
        return False
    if codes[stop] != _FULL_STOP or _skip(codes, table, stop + 1, 1, INVISIBLE) < end:
        return not small
    kind, length, first = _word_kind(codes, table, words, stop)
    if kind & _TITLE or (kind & _NUMBER_LABEL and after & DIGIT):
        return False
    if kind & _ABBREVIATION or kind & _FINAL or (length == 1 and first & LETTER):
        surely_new = next_kind & _STARTER or _traits(codes, table, following) & DASH
        # A capital is an initial even if it is also a word, but "I" has no other form.
        mostly_final = kind & _FINAL and next_length > 1 and (length > 1 or not first & UPPER or first & LATIN)
        return after & UPPER != 0 and (surely_new != 0 or mostly_final != 0)
    if small:
        # Some students start their sentences with a small letter.
        longest_abbreviation = _CYRILLIC_ABBREVIATION if first & CYRILLIC else _LATIN_ABBREVIATION
        return word == following and first & LETTER != 0 and length > longest_abbreviation
    return True
