"""The words of a text, each with its place, its folded form and its stem."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text import vocabulary
from textsweep.text.characters import (
    ALPHANUMERIC,
    APOSTROPHE,
    CYRILLIC,
    HAN,
    HYPHEN,
    INVISIBLE,
    LATIN,
    LETTER,
    LIGATURE,
    LINE_END,
    MARK,
    MOST_LETTERS,
    SPACE,
    TABLE,
    TWIN,
    WORDLIKE,
    Codes,
    code_points,
)
from textsweep.text.endings import COLUMN_MASK, FIRST_LETTER, Trie, build_trie
from textsweep.text.spacing import SHORTEST_RUN, close_gaps


class Script(IntEnum):
    LATIN = 0
    CYRILLIC = 1
    HAN = 2
    OTHER = 3  # numbers too


@dataclass(frozen=True, slots=True)
class Words:
    """One entry a word. A Chinese character is a word, and so is each part of "well-known"."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    forms: NDArray[np.uint32]  # hash of the folded word
    stems: NDArray[np.uint32]  # hash of its stem, which depends on the folded word alone
    content: NDArray[np.bool_]  # not a stop word
    script: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.starts)


_LATIN, _CYRILLIC, _HAN, _OTHER = map(int, Script)
# Odd, with well-mixed bits: the fraction of the golden ratio, as a signed 64-bit number.
_MULTIPLIER = 0x9E3779B97F4A7C15 - (1 << 64)
# The kernel remembers this many of a word's last letters: more than any suffix has.
_RING = 32
_RING_MASK = _RING - 1
# Ten times the listed words, so that most look-ups end at the first slot.
_SLOTS = 1 << 13
# A suffix's value in the trie holds, in four bits each, the fewest letters it must leave of an English word, of a
# Russian word, and of a word that could be either.
_ENGLISH, _RUSSIAN, _EITHER = 0, 4, 8
# English letters have only their low seven bits set. Russian letters have this one as well.
_RUSSIAN_BIT = 0x400


def split_words(text: str) -> Words:
    codes = code_points(text)
    words, lone_letters = _split(codes, _lexicon())
    if lone_letters >= SHORTEST_RUN:
        words, _ = _split(close_gaps(codes, words.starts, words.ends), _lexicon())
    return words


def _split(codes: Codes, lexicon: Codes) -> tuple[Words, int]:
    found = np.empty((len(codes), 6), np.uint32)
    ring = np.empty((_RING, 2), np.int64)
    count, lone_letters = _scan_words(codes, TABLE, _suffixes(), lexicon, ring, found)
    starts, ends, forms, stems = found[:count, :4].T.copy()
    content, script = found[:count, 4].astype(np.bool_), found[:count, 5].astype(np.uint8)
    return Words(starts.view(np.int32), ends.view(np.int32), forms, stems, content, script), lone_letters


@cache
def _suffixes() -> Trie:
    values: dict[str, int] = {}
    for language, suffixes in ((_ENGLISH, vocabulary.ENGLISH_SUFFIXES), (_RUSSIAN, vocabulary.RUSSIAN_SUFFIXES)):
        for fewest, group in suffixes.items():
            values |= dict.fromkeys(group, fewest << language | fewest << _EITHER)
    return build_trie(values)


@cache
def _lexicon() -> Codes:
    """A hash table, with linear probing, of the words that no suffix explains. A row is form, stem, content."""
    lexicon = np.zeros((_SLOTS, 3), np.uint32)
    rows = {form: (form, form, 0) for form in _split(code_points(vocabulary.STOP_WORDS), lexicon)[0].forms.tolist()}
    for group in vocabulary.IRREGULAR_FORMS.split(","):
        words, _ = _split(code_points(group), lexicon)
        rows |= {form: (form, words.stems[0], 1) for form in words.forms.tolist()}
    for form, row in rows.items():
        slot = form % _SLOTS
        while lexicon[slot, 0]:
            slot = (slot + 1) % _SLOTS
        lexicon[slot] = row
    return lexicon


@kernel
def _scan_words(
    codes: Codes, table: Codes, suffixes: Trie, lexicon: Codes, ring: NDArray[np.int64], found: Codes
) -> tuple[int, int]:
    """Fill a row of `found` for each word, in the order of the fields of Words.

    Gives the number of words, and the most letters in a run of one-character words.
    Row n % _RING of `ring` holds the word's nth letter, from 1, and the hash of its first n letters.
    `telling` is the union of the bits of its letters that have no twin: they tell its language under any disguise.
    """
    count = lone = most_lone = i = 0
    while i < len(codes):
        first = table[codes[i], 0]
        if not first & WORDLIKE:
            i += 1
            continue
        start = end = i
        length = state = telling = 0
        while i < len(codes):
            code = codes[i]
            traits = table[code, 0]
            if traits & ALPHANUMERIC or i == start:
                for column in range(1, 1 + MOST_LETTERS):
                    letter = table[code, column]
                    if column > 1 and not (traits & LIGATURE and letter):
                        break
                    length += 1
                    state = (state ^ (state >> 29) ^ letter) * _MULTIPLIER
                    ring[length & _RING_MASK, 0] = letter
                    ring[length & _RING_MASK, 1] = state
                    telling |= 0 if traits & TWIN else letter
                end = i = i + 1
                if traits & HAN:
                    break
            elif traits & MARK:
                end = i = i + 1
            elif traits & (INVISIBLE | APOSTROPHE | HYPHEN):
                resumed = _resumption(codes, table, i)
                if not resumed:
                    break
                i = resumed
            else:
                break
        form = (state >> 32) & 0xFFFFFFFF
        russian = telling & _RUSSIAN_BIT
        slot = form & (_SLOTS - 1)
        while lexicon[slot, 0] and lexicon[slot, 0] != form:
            slot = (slot + 1) & (_SLOTS - 1)
        if lexicon[slot, 0]:
            stem, content = lexicon[slot, 1], lexicon[slot, 2]
        else:
            kept = _stem_length(ring, length, suffixes, _RUSSIAN if russian else _ENGLISH if telling else _EITHER)
            stem, content = (ring[kept & _RING_MASK, 1] >> 32) & 0xFFFFFFFF, 1
        if first & HAN:
            script = _HAN
        elif not first & LETTER or (telling & ~(_RUSSIAN_BIT | 0x7F) and not first & (LATIN | CYRILLIC)):
            script = _OTHER
        else:
            script = _CYRILLIC if russian or (not telling and first & CYRILLIC) else _LATIN
        found[count, 0], found[count, 1], found[count, 2] = start, end, form
        found[count, 3], found[count, 4], found[count, 5] = stem, content, script
        count += 1
        lone = lone + (first & LETTER != 0) if length == 1 and not first & HAN else 0
        most_lone = lone if lone > most_lone else most_lone
    return count, most_lone


@kernel
def _resumption(codes: Codes, table: Codes, i: int) -> int:
    """Where a word goes on after invisible characters, an apostrophe or a hyphen at a line end; 0 if it does not."""
    sign = line_ends = 0  # `sign` has the traits of the one visible apostrophe or hyphen
    hyphenated = spaced = False
    while i < len(codes):
        traits = table[codes[i], 0]
        if traits & (LETTER if sign or spaced else ALPHANUMERIC | MARK):
            needed = 1 if spaced or sign & HYPHEN else 0
            return i if line_ends == needed else 0
        if traits & SPACE and hyphenated:
            spaced = True
            line_ends += traits & LINE_END != 0
        elif traits & (APOSTROPHE | HYPHEN) and not (traits & INVISIBLE or sign or spaced):
            sign = traits
        elif not traits & INVISIBLE:
            break
        hyphenated |= traits & HYPHEN != 0
        i += 1
    return 0


@kernel
def _stem_length(ring: NDArray[np.int64], length: int, suffixes: Trie, language: int) -> int:
    """The letters left by the longest suffix that leaves enough, less a doubled last letter ("running")."""
    kept = length
    node = 0
    for left in range(length - 1, 2, -1):
        letter = ring[(left + 1) & _RING_MASK, 0]
        node = suffixes[node, letter & COLUMN_MASK] if letter & COLUMN_MASK and letter >= FIRST_LETTER else 0
        if not node:
            break
        if 0 < (suffixes[node, 0] >> language) & 15 <= left:
            kept = left
    if kept > 3 and ring[kept & _RING_MASK, 0] == ring[(kept - 1) & _RING_MASK, 0] >= FIRST_LETTER:
        kept -= 1
    return kept
