"""A text's word table: for each word, all that the fitted trees may know of it and of the gap before it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import integer, kernel
from textsweep.detectors.words.runs import Runs
from textsweep.text import characters
from textsweep.text.characters import TABLE, Codes, code_points
from textsweep.text.tokenized import TokenizedText

WordTable = NDArray[np.int32]  # a row for each word, and one for the end of the text

# Its columns. A stop word's rarity is 0. EARLIER_POINTS counts the points that lie before the word.
STEM, RARITY, FLAGS, EARLIER_POINTS = range(4)
# The flags: what the gap holds, what the word is, and whether the other text has its stem, or a run through it.
# They are not Python's integers, for each of which numba would compile `distance_to` again.
SENTENCE, STOP, LINE, PARAGRAPH, BORDER, PAUSE, CAPITAL, CHINESE, ELSEWHERE, IN_RUN = 1 << np.arange(10)
BACKWARD, FORWARD = integer(-1), integer(1)
BREAKS = SENTENCE | STOP | LINE | PARAGRAPH | BORDER

# The rarity of a stem that its text has once. It falls with the square root of the count.
RAREST = 64


def make_word_table(tokenized: TokenizedText) -> WordTable:
    text, words, sentences = tokenized.text, tokenized.words, tokenized.sentences
    word_table = np.zeros((len(words) + 1, 4), np.int32)
    _rate_stems(words.stems, words.content, _table_for(word_table, np.uint16), word_table)
    _mark_gaps(code_points(text), TABLE, words.starts, words.ends, word_table)
    word_table[words.starts.searchsorted(sentences.starts), FLAGS] |= SENTENCE
    return word_table


def mark_shared(own: WordTable, other: WordTable, runs: Runs, axis: int) -> WordTable:
    """The word table of one text of a pair, with what it has in common with the other."""
    marked = own.copy()
    _mark_shared(marked, other, runs, axis, _table_for(other, np.uint8))
    return marked


def _table_for(word_table: WordTable, dtype: type[np.unsignedinteger]) -> NDArray[Any]:
    """A table to be indexed by the low bits of stems, large enough for few of them to collide."""
    return np.zeros(16 << len(word_table).bit_length(), dtype)


@kernel
def _rate_stems(stems: Codes, content: NDArray[np.bool_], counts: NDArray[np.uint16], word_table: WordTable) -> None:
    mask = len(counts) - 1
    for word in range(len(stems)):
        counts[stems[word] & mask] += counts[stems[word] & mask] < RAREST**2
    for word in range(len(stems)):
        word_table[word, STEM] = stems[word]
        word_table[word, RARITY] = content[word] * RAREST / counts[stems[word] & mask] ** 0.5


@kernel
def _mark_gaps(
    codes: Codes, table: Codes, starts: NDArray[np.int32], ends: NDArray[np.int32], word_table: WordTable
) -> None:
    for word in range(len(starts)):
        traits = line_ends = 0
        for i in range(ends[word - 1] if word else 0, starts[word]):
            traits |= table[codes[i], 0]
            line_ends += table[codes[i], 0] & characters.LINE_END != 0
        first = table[codes[starts[word]], 0]
        word_table[word, FLAGS] = (
            STOP * (traits & characters.STOP != 0)
            | PAUSE * (traits & characters.PAUSE != 0)
            | LINE * (line_ends > 0)
            | PARAGRAPH * (line_ends > 1)
            | CAPITAL * (first & characters.UPPER != 0)
            | CHINESE * (first & characters.HAN != 0)
        )
    word_table[0, FLAGS] |= BREAKS
    word_table[-1, FLAGS] = BREAKS


@kernel
def _mark_shared(own: WordTable, other: WordTable, runs: Runs, axis: int, seen: NDArray[np.uint8]) -> None:
    mask = len(seen) - 1
    for word in range(len(other) - 1):
        seen[other[word, STEM] & mask] = 1
    for run in range(len(runs)):
        start, length = runs[run, axis], runs[run, 2]
        own[start + length // 2 + 1, EARLIER_POINTS] += runs[run, 3]
        for word in range(start, start + length):
            own[word, FLAGS] |= IN_RUN
    for word in range(len(own) - 1):
        own[word, FLAGS] |= ELSEWHERE * seen[own[word, STEM] & mask]
        own[word + 1, EARLIER_POINTS] += own[word, EARLIER_POINTS]


@kernel
def distance_to(word_table: WordTable, flags: int, gap: int, step: int, limit: int) -> int:
    """The words from a gap, going by `step`, to the nearest gap with any of the flags; at most the limit."""
    distance = 0
    while distance < limit and 0 < gap < len(word_table) - 1 and not word_table[gap, FLAGS] & flags:
        gap += step
        distance += 1
    return distance
