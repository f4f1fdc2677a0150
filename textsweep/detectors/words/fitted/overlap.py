"""How much of any stretch of words, in or around one side of a box, the box's other side has too."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import integer, kernel
from textsweep.detectors.words.fitted.word_table import ELSEWHERE, FLAGS, IN_RUN, RAREST, RARITY, STEM, WordTable

Side = tuple[int, int]  # the first word, and the one after the last
Sides = tuple[Side, Side]  # of a box, in the first text and in the second
Sums = NDArray[np.int32]

# The words that are looked at before and after a side: three or four sentences.
MARGIN = integer(80)
# The other side's margin is narrower: it is there to show that a copy goes on, and a wide one matches by chance.
_NEAR = 40
_LONGEST_GRAM = 4

# What is found of a word is kept as bits. There is a byte for each length of gram, with two bits for each gram that
# holds the word: whether the other side has it, and whether it or its margins do. Then come the word's own flags.
_INSIDE, _AROUND, _FLAGS_SHIFT = 0x55, 0xAA, 8 * _LONGEST_GRAM
_STILL_HELD = 0xFC3C0C00  # the bits that last from one word to the next
# A measure is the share of a stretch's weight that is on words with any of certain bits.
_ALL, _CONTENT, _RARE = range(3)
_MEASURES = np.array(
    [
        (_INSIDE, _CONTENT),
        (_INSIDE, _RARE),
        (_INSIDE << 8, _ALL),
        (_INSIDE << 8, _RARE),
        (_INSIDE << 24, _ALL),
        (_AROUND, _RARE),
        (_AROUND << 16, _ALL),
        (ELSEWHERE << _FLAGS_SHIFT, _RARE),
        (IN_RUN << _FLAGS_SHIFT, _RARE),
    ]
)
MEASURES = len(_MEASURES)
RARE_WORDS, WORD_PAIRS, RARE_PAIRS, LONG_GRAMS = range(1, 5)  # four of them, by their rows

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# The table of grams has at least 64 bytes a word, so that little of it is taken, but no more than a book needs.
_MOST_BITS = 24


class Overlap:
    """A box and, for each side with its margins, the running sums of each measure and then of each weight."""

    def __init__(self, word_tables: tuple[WordTable, WordTable], sides: Sides) -> None:
        self.word_tables, self.sides = word_tables, sides
        self.sums = self._sums(0), self._sums(1)
        width, height = (end - start for start, end in sides)
        self.size = width + height
        self.narrower = int(height < width)  # the axis of the narrower side

    def _sums(self, axis: int) -> Sums:
        (start, end), (other_start, other_end) = self.sides[axis], self.sides[1 - axis]
        bits = min(_MOST_BITS, (64 * (other_end - other_start + 2 * _NEAR)).bit_length())
        grams, sums = np.zeros(1 << bits, np.uint8), np.zeros((end - start + 2 * MARGIN + 1, MEASURES + 3), np.int32)
        own, other = self.word_tables[axis], self.word_tables[1 - axis]
        _sum_overlap(own, start, other, other_start, other_end, grams, 64 - bits, sums)
        return sums


@kernel
def _sum_overlap(
    own: WordTable,
    start: int,
    other: WordTable,
    other_start: int,
    other_end: int,
    grams: NDArray[np.uint8],
    shift: int,
    sums: Sums,
) -> None:
    for word in range(max(0, other_start - _NEAR), min(len(other) - 1, other_end + _NEAR)):
        gram = np.uint64(0)
        for last in range(word, word + _LONGEST_GRAM):
            gram = (gram + np.uint64(other[min(last, len(other) - 1), STEM])) * _MULTIPLIER
            grams[gram >> np.uint64(shift)] |= 2 | (word >= other_start) & (last < other_end)
    found = 0
    for row in range(1, len(sums)):
        word = start - MARGIN + row - 1
        found = found << 2 & _STILL_HELD
        weights: tuple[int, int, int] = (0, 0, 0)
        if 0 <= word < len(own) - 1:
            weights = (RAREST, RAREST * (own[word, RARITY] > 0), integer(own[word, RARITY]))
            found |= integer(own[word, FLAGS]) << _FLAGS_SHIFT
            gram = np.uint64(0)
            for length in range(_LONGEST_GRAM):
                gram = (gram + np.uint64(own[min(word + length, len(own) - 1), STEM])) * _MULTIPLIER
                found |= integer(grams[gram >> np.uint64(shift)]) << 8 * length
        for measure in range(MEASURES):
            weight = weights[_MEASURES[measure, 1]] * (found & _MEASURES[measure, 0] != 0)
            sums[row, measure] = sums[row - 1, measure] + weight
        for kind in range(3):
            sums[row, MEASURES + kind] = sums[row - 1, MEASURES + kind] + weights[kind]


@kernel
def write_shares(sums: Sums, one: int, other: int, features: NDArray[np.float32]) -> None:
    """Begin the features with each measure of the words between two gaps, which count from the side's start."""
    low = min(max(min(one, other) + MARGIN, 0), len(sums) - 1)
    high = min(max(max(one, other) + MARGIN, 0), len(sums) - 1)
    for measure in range(MEASURES):
        kind = MEASURES + _MEASURES[measure, 1]
        total = sums[high, kind] - sums[low, kind]
        features[measure] = (sums[high, measure] - sums[low, measure]) / total if total else -1
