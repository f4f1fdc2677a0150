"""A text's word table: for each word, all that the fitted trees may know of it and of the gap before it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import integer, kernel
from textsweep.detectors.words.runs import Runs
from textsweep.text import characters
from textsweep.text.characters import TABLE, Codes, code_points
from textsweep.text.tokenized import TokenizedText

Outline = NDArray[np.int32]  # a row for each word, and one for the end of the text

# Its columns. A stop word's rarity is 0. EARLIER_POINTS counts the points that lie before the word.
STEM, RARITY, FLAGS, EARLIER_POINTS = range(4)
# The flags: what the gap holds, what the word is, and whether the other text has its stem, or a run through it.
# They are not Python's integers, for each of which numba would compile `distance_to` again.
SENTENCE, STOP, LINE, PARAGRAPH, BORDER, PAUSE, CAPITAL, CHINESE, ELSEWHERE, IN_RUN = 1 << np.arange(10)
BACKWARD, FORWARD = integer(-1), integer(1)
BREAKS = SENTENCE | STOP | LINE | PARAGRAPH | BORDER

# The rarity of a stem that its text has once. It falls with the square root of the count.
RAREST = 64


def draw_outline(tokenized: TokenizedText) -> Outline:
    text, words, sentences = tokenized.text, tokenized.words, tokenized.sentences
    outline = np.zeros((len(words) + 1, 4), np.int32)
    _weigh_stems(words.stems, words.content, _table_for(outline, np.uint16), outline)
    _mark_gaps(code_points(text), TABLE, words.starts, words.ends, outline)
    outline[words.starts.searchsorted(sentences.starts), FLAGS] |= SENTENCE
    return outline


def mark_shared(own: Outline, other: Outline, runs: Runs, axis: int) -> Outline:
    """The outline of one text of a pair, with what it has in common with the other."""
    faced = own.copy()
    _mark_shared(faced, other, runs, axis, _table_for(other, np.uint8))
    return faced


def _table_for(outline: Outline, dtype: type[np.unsignedinteger]) -> NDArray[Any]:
    """A table to be indexed by the low bits of stems, large enough for few of them to collide."""
    return np.zeros(16 << len(outline).bit_length(), dtype)


@kernel
def _weigh_stems(stems: Codes, content: NDArray[np.bool_], counts: NDArray[np.uint16], outline: Outline) -> None:
    mask = len(counts) - 1
    for word in range(len(stems)):
        counts[stems[word] & mask] += counts[stems[word] & mask] < RAREST**2
    for word in range(len(stems)):
        outline[word, STEM] = stems[word]
        outline[word, RARITY] = content[word] * RAREST / counts[stems[word] & mask] ** 0.5


@kernel
def _mark_gaps(
    codes: Codes, table: Codes, starts: NDArray[np.int32], ends: NDArray[np.int32], outline: Outline
) -> None:
    for word in range(len(starts)):
        traits = line_ends = 0
        for i in range(ends[word - 1] if word else 0, starts[word]):
            traits |= table[codes[i], 0]
            line_ends += table[codes[i], 0] & characters.LINE_END != 0
        first = table[codes[starts[word]], 0]
        outline[word, FLAGS] = (
            STOP * (traits & characters.STOP != 0)
            | PAUSE * (traits & characters.PAUSE != 0)
            | LINE * (line_ends > 0)
            | PARAGRAPH * (line_ends > 1)
            | CAPITAL * (first & characters.UPPER != 0)
            | CHINESE * (first & characters.HAN != 0)
        )
    outline[0, FLAGS] |= BREAKS
    outline[-1, FLAGS] = BREAKS


@kernel
def _mark_shared(own: Outline, other: Outline, runs: Runs, axis: int, seen: NDArray[np.uint8]) -> None:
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
def distance_to(outline: Outline, flags: int, gap: int, step: int, limit: int) -> int:
    """The words from a gap, going by `step`, to the nearest gap with any of the flags; at most the limit."""
    distance = 0
    while distance < limit and 0 < gap < len(outline) - 1 and not outline[gap, FLAGS] & flags:
        gap += step
        distance += 1
    return distance
