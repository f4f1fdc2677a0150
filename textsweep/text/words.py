"""The words of a text, each with its place, its folded form and its stem."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.characters import (
    ALPHANUMERIC,
    APOSTROPHE,
    CYRILLIC,
    DIGIT,
    FOREIGN,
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
    UPPER,
    WORDLIKE,
    Codes,
    code_points,
)
from textsweep.text.endings import COLUMN_MASK, FIRST_LETTER, Trie, build_trie
from textsweep.text.identification import (
    FEWEST_VOTES,
    FOREIGN_SPELLING,
    LANGUAGE_OF,
    NAME_OR_NUMBER,
    RULE_SETS,
    choose_rules,
)
from textsweep.text.languages.language import Script
from textsweep.text.languages.unknown import UNKNOWN
from textsweep.text.spacing import SHORTEST_RUN, close_gaps

__all__ = ["Script", "Words", "split_words"]


@dataclass(frozen=True, slots=True)
class Words:
    """One entry a word. A Chinese character is a word, and so is each part of "well-known"."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    forms: NDArray[np.uint32]  # hash of the folded word
    stems: NDArray[np.uint32]  # hash of its stem, which depends on the folded word and its rule set alone
    content: NDArray[np.bool_]  # not a stop word
    script: NDArray[np.uint8]
    rules: NDArray[np.uint8]  # an index of RULE_SETS

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def languages(self) -> NDArray[np.uint8]:
        """Each word's language, as an index of CODES."""
        return LANGUAGE_OF[self.rules, self.script]


_LATIN, _CYRILLIC, _HAN, _OTHER = map(int, Script)
# Odd, with well-mixed bits: the fraction of the golden ratio, as a signed 64-bit number.
_MULTIPLIER = 0x9E3779B97F4A7C15 - (1 << 64)
# The kernel remembers this many of a word's last letters: more than any suffix has.
_RING = 32
_RING_MASK = _RING - 1
# Several times the listed words, so that most look-ups end at the first slot.
_SLOTS = 1 << 13
# A suffix's value in the trie holds, in four bits each, the fewest letters it must leave of a Latin word, of a
# Cyrillic word, and of a word that could be either.
_LATIN_SHIFT, _CYRILLIC_SHIFT, _EITHER_SHIFT = 0, 4, 8
# English letters have only their low seven bits set. Cyrillic letters have this one as well.
_CYRILLIC_BIT = 0x400
# The columns of the scanner's output.
_START, _END, _FORM, _STEM, _CONTENT, _SCRIPT, _VOTES = range(7)


def split_words(text: str) -> Words:
    codes = code_points(text)
    found, single_letters, other_votes = _scan(codes, 0, _lexicon(0))
    if single_letters >= SHORTEST_RUN:
        codes = close_gaps(codes, *found[[_START, _END]].view(np.int32))
        found, _, other_votes = _scan(codes, 0, _lexicon(0))
    rules = np.zeros(found.shape[1], np.uint8)
    if other_votes >= FEWEST_VOTES:
        rules = choose_rules(codes, found[_END].astype(np.int32), found[_VOTES].copy())
        for number in range(1, rules.max() + 1):
            found = np.where(rules == number, _scan(codes, number, _lexicon(number))[0], found)
    starts, ends, forms, stems = found[:_CONTENT].copy()
    content, script = found[_CONTENT].astype(np.bool_), found[_SCRIPT].astype(np.uint8)
    return Words(starts.view(np.int32), ends.view(np.int32), forms, stems, content, script, rules)


def _scan(codes: Codes, rules: int, lexicon: Codes) -> tuple[Codes, int, int]:
    found, ring = np.empty((len(codes), _VOTES + 1), np.uint32), np.empty((_RING, 2), np.int64)
    count, single_letters, other_votes = _scan_words(codes, TABLE, _suffixes(rules), lexicon, ring, found)
    return found[:count].T, single_letters, other_votes


@cache
def _suffixes(rules: int) -> Trie:
    values: dict[str, int] = {}
    for language in RULE_SETS[rules]:
        shift = _CYRILLIC_SHIFT if language.script is Script.CYRILLIC else _LATIN_SHIFT
        for fewest, group in language.suffixes.items():
            values |= dict.fromkeys(group, fewest << shift | fewest << _EITHER_SHIFT)
    return build_trie(values)


@cache
def _lexicon(rules: int) -> Codes:
    """A hash table, with linear probing, of the words that any language lists.

    A row is form, stem, content and votes. The stem is 0 if this rule set does not list the word.
    """
    lexicon = np.zeros((_SLOTS, 4), np.uint32)
    stems: dict[int, tuple[int, bool]] = {}
    votes: defaultdict[int, int] = defaultdict(int)
    for number, languages in enumerate(RULE_SETS):
        groups = [(each.stop_words, False) for each in languages]
        groups += [(group, True) for each in languages for group in each.irregular_forms.split(",")]
        for group, content in groups:
            found = _scan(code_points(group), number, lexicon)[0]
            for form in found[_FORM].tolist():
                votes[form] |= 1 << number
                if number == rules and UNKNOWN not in languages:
                    stems[form] = found[_STEM, 0] if content else form, content
    for form in votes:
        slot = form % _SLOTS
        while lexicon[slot, 0]:
            slot = (slot + 1) % _SLOTS
        lexicon[slot] = form, *stems.get(form, (0, True)), votes[form]
    return lexicon


@kernel
def _scan_words(
    codes: Codes, table: Codes, suffixes: Trie, lexicon: Codes, ring: NDArray[np.int64], found: Codes
) -> tuple[int, int, int]:
    """Fill a row of `found` for each word.

    Gives the number of words, the most letters in a run of one-letter words, and the votes against rule set 0.
    Row n % _RING of `ring` holds the word's nth letter, from 1, and the hash of its first n letters.
    `distinctive` is the union of the bits of its letters that have no twin: they show its script under any disguise.
    """
    count = other_votes = singles = most_singles = i = 0
    while i < len(codes):
        first = table[codes[i], 0]
        if not first & WORDLIKE:
            i += 1
            continue
        start = end = i
        length = state = distinctive = seen = 0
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
                    distinctive |= 0 if traits & TWIN else letter
                seen |= traits
                end = i = i + 1
                if traits & HAN:
                    break
            elif traits & MARK:
                end = i = i + 1
            elif traits & (INVISIBLE | APOSTROPHE | HYPHEN):
                continued = _continuation(codes, table, i)
                if not continued:
                    break
                i = continued
            else:
                break
        form = (state >> 32) & 0xFFFFFFFF
        cyrillic = distinctive & _CYRILLIC_BIT
        slot = form & (_SLOTS - 1)
        while lexicon[slot, 0] and lexicon[slot, 0] != form:
            slot = (slot + 1) & (_SLOTS - 1)
        if lexicon[slot, 1]:
            stem, content = lexicon[slot, 1], lexicon[slot, 2]
        else:
            shift = _CYRILLIC_SHIFT if cyrillic else _LATIN_SHIFT if distinctive else _EITHER_SHIFT
            kept = _stem_length(ring, length, suffixes, shift) if len(suffixes) > 1 else length
            stem, content = (ring[kept & _RING_MASK, 1] >> 32) & 0xFFFFFFFF, 1
        if first & HAN:
            script = _HAN
        elif not first & LETTER or (distinctive & ~(_CYRILLIC_BIT | 0x7F) and not first & (LATIN | CYRILLIC)):
            script = _OTHER
        else:
            script = _CYRILLIC if cyrillic or (not distinctive and first & CYRILLIC) else _LATIN
        found[count, _START], found[count, _END], found[count, _FORM] = start, end, form
        found[count, _STEM], found[count, _CONTENT], found[count, _SCRIPT] = stem, content, script
        votes = lexicon[slot, 3]
        if not votes and seen & FOREIGN and not (seen & LATIN and seen & CYRILLIC):  # mixed alphabets are a disguise
            votes = FOREIGN_SPELLING
        elif not votes and (first & DIGIT or first & ~table[codes[end - 1], 0] & UPPER):
            votes = NAME_OR_NUMBER
        found[count, _VOTES] = votes
        other_votes += votes != 0 and not votes & (1 | NAME_OR_NUMBER)
        count += 1
        singles = singles + (first & LETTER != 0) if length == 1 and not first & HAN else 0
        most_singles = max(singles, most_singles)
    return count, most_singles, other_votes


@kernel
def _continuation(codes: Codes, table: Codes, i: int) -> int:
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
def _stem_length(ring: NDArray[np.int64], length: int, suffixes: Trie, shift: int) -> int:
    """The letters left by the longest suffix that leaves enough, less a doubled last letter ("running")."""
    kept = length
    node = 0
    for left in range(length - 1, 2, -1):
        letter = ring[(left + 1) & _RING_MASK, 0]
        node = suffixes[node, letter & COLUMN_MASK] if letter & COLUMN_MASK and letter >= FIRST_LETTER else 0
        if not node:
            break
        if 0 < (suffixes[node, 0] >> shift) & 15 <= left:
            kept = left
    if kept > 3 and ring[kept & _RING_MASK, 0] == ring[(kept - 1) & _RING_MASK, 0] >= FIRST_LETTER:
        kept -= 1
    return kept
