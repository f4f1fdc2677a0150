"""Where a passage starts and ends. The trees weigh each gap at which an edge could lie."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import integer, kernel
from textsweep.detectors.words.fitted.cluster_stats import SHORT_PASSAGE, Features
from textsweep.detectors.words.fitted.overlap import (
    MARGIN,
    MEASURES,
    WORD_PAIRS,
    Overlap,
    Side,
    Sides,
    Sums,
    write_shares,
)
from textsweep.detectors.words.fitted.word_table import (
    BORDER,
    BREAKS,
    CHINESE,
    EARLIER_POINTS,
    FLAGS,
    LINE,
    SENTENCE,
    STEM,
    WordTable,
    distance_to,
)
from textsweep.trees import Trees

Choices = NDArray[np.int64]  # rows (gap, outward): -1 for the start's choices, which come first, and 1 for the end's

# In one move an edge may go this many words to a break in the text, or this many to where shared wording stops.
_TO_BREAK, _TO_WORDING = 60, 16
# It may also go to the end of its paragraph or text, as long as the other side could still be a summary of it all.
_MOST_CONDENSED = 20
_MOST_CHOICES = 2 * (2 * _TO_BREAK + 3)
# Each side moves in turn, since each is judged against the other. Nearly all boxes rest well before this many moves.
_MOST_MOVES = 6
# Agreement for longer than this says no more.
_AMPLE_AGREEMENT = 12
_GAP_FLAGS = int(CHINESE).bit_length()
_FEATURES = 11 * MEASURES + 2 * _GAP_FLAGS + 21


def fit_edges(box: Overlap, trees: Trees) -> Overlap:
    """Move the box's edges until they rest, starting on its narrower side."""
    axis = box.narrower
    for move in range(_MOST_MOVES):
        moved = move_edges(box, axis, trees)
        if move and moved is box:
            break
        box, axis = moved, 1 - axis
    return box


def move_edges(box: Overlap, axis: int, trees: Trees) -> Overlap:
    """Move each edge of one side to the median of its choices' probabilities, where the expected error is least."""
    choices, rows = describe_choices(box, axis)
    side = _medians(choices, trees.chances(rows))
    if side == box.sides[axis]:
        return box
    return Overlap(box.word_tables, (box.sides[0], side) if axis else (side, box.sides[1]))


def trim_chance(a: WordTable, b: WordTable, sides: Sides) -> Sides:
    """Drop a last word that starts a sentence in both texts, and a first word that ends one: it agrees by chance.

    The trees move one side at a time, and may leave such a word on each side for the sake of the other.
    """
    (x0, x1), (y0, y1) = sides
    if min(x1 - x0, y1 - y0) < 3:
        return sides
    both = [a[x, FLAGS] & b[y, FLAGS] & SENTENCE for x, y in ((x0, y0), (x0 + 1, y0 + 1), (x1 - 1, y1 - 1), (x1, y1))]
    first, last = int(both[1] > both[0]), int(both[2] > both[3])
    return (x0 + first, x1 - last), (y0 + first, y1 - last)


def describe_choices(box: Overlap, axis: int) -> tuple[Choices, Features]:
    own, side, sums = box.word_tables[axis], box.sides[axis], box.sums[axis]
    other, other_side, other_sums = box.word_tables[1 - axis], box.sides[1 - axis], box.sums[1 - axis]
    choices = np.empty((_MOST_CHOICES, 2), np.int64)
    choices = choices[: _list_choices(own, *side, other_side[1] - other_side[0], sums, choices)]
    rows = np.empty((len(choices), _FEATURES), np.float32)
    _describe_choices(choices, own, *side, sums, other, *other_side, other_sums, rows)
    return choices, rows


@kernel
def _list_choices(own: WordTable, start: int, end: int, other_length: int, sums: Sums, choices: Choices) -> int:
    """List the gaps where each edge could lie, from the inside out. They stop short of the side's middle."""
    count, short = 0, min(end - start, other_length) <= SHORT_PASSAGE
    for outward in range(-1, 2, 2):
        edge, room = (end, len(own) - 1 - end) if outward > 0 else (start, start)
        for offset in range(-min(_TO_BREAK, (end - start - 1) // 2), min(_TO_BREAK, room) + 1):
            gap = edge + outward * offset
            row = gap - start + MARGIN
            shared = sums[row - outward, WORD_PAIRS] != sums[row, WORD_PAIRS] == sums[row + outward, WORD_PAIRS]
            if not offset or own[gap, FLAGS] & BREAKS or (shared and -_TO_WORDING <= offset <= _TO_WORDING):
                choices[count, 0], choices[count, 1] = gap, outward
                count += 1
        reached, limit = _TO_BREAK, _MOST_CONDENSED * other_length * short - (end - start)
        for flags in (LINE, BORDER):
            offset = distance_to(own, flags, edge, outward, limit)
            if reached < offset < limit:
                choices[count, 0], choices[count, 1], reached = edge + outward * offset, outward, offset
                count += 1
    return count


@kernel
def _describe_choices(
    choices: Choices,
    own: WordTable,
    start: int,
    end: int,
    sums: Sums,
    other: WordTable,
    other_start: int,
    other_end: int,
    other_sums: Sums,
    rows: Features,
) -> None:
    other_length = other_end - other_start
    other_points = other[other_end, EARLIER_POINTS] - other[other_start, EARLIER_POINTS] + 1
    for choice in range(len(choices)):
        gap, outward, features = choices[choice, 0], choices[choice, 1], rows[choice]
        edge, opposite = (end, start) if outward > 0 else (start, end)
        other_edge, other_opposite = (other_end, other_start) if outward > 0 else (other_start, other_end)
        offset, length = (gap - edge) * outward, (gap - opposite) * outward
        inner = 1 + distance_to(own, SENTENCE, gap - outward, -outward, MARGIN)
        outer = 1 + distance_to(own, SENTENCE, gap + outward, outward, MARGIN)
        slack = distance_to(own, SENTENCE, edge, outward, MARGIN)
        other_slack = distance_to(other, SENTENCE, other_edge, outward, MARGIN)
        other_excess = distance_to(other, SENTENCE, other_edge, -outward, MARGIN)

        write_shares(other_sums, integer(0), other_length, features)
        column = MEASURES
        for words in (-length, -offset, -inner, -25, -8, -3, 3, 8, 25, outer):
            write_shares(sums, gap - start, gap - start + outward * words, features[column:])
            column += MEASURES
        for bit in range(_GAP_FLAGS):
            features[column], features[column + 1] = own[gap, FLAGS] >> bit & 1, other[other_edge, FLAGS] >> bit & 1
            column += 2
        counts = (
            outward,
            offset,
            offset - slack,
            offset - other_slack,
            offset + other_excess,
            slack,
            other_slack,
            other_excess,
            inner,
            outer,
            length,
            own[opposite, FLAGS] & BREAKS,
            other[other_opposite, FLAGS] & BREAKS,
            _agreement(own, gap, other, other_edge, -outward),
            _agreement(own, gap, other, other_edge, outward),
            _agreement(own, gap, other, other_edge + outward * other_slack, -outward),
        )
        ratios = (
            offset / (end - start),
            length / other_length,
            (end - start) / other_length,
            (own[gap, EARLIER_POINTS] - own[edge, EARLIER_POINTS]) * outward / other_points,
            (own[gap, EARLIER_POINTS] - own[opposite, EARLIER_POINTS]) * outward / other_points,
        )
        for i in range(len(counts)):
            features[column + i] = counts[i]
        for i in range(len(ratios)):
            features[column + len(counts) + i] = ratios[i]


@kernel
def _agreement(own: WordTable, gap: int, other: WordTable, other_gap: int, step: int) -> int:
    """For how many words the texts agree, going by `step` from a gap in each."""
    x, y = gap - (step < 0), other_gap - (step < 0)
    for count in range(_AMPLE_AGREEMENT):
        if not (0 <= x < len(own) - 1 and 0 <= y < len(other) - 1 and own[x, STEM] == other[y, STEM]):
            return count
        x, y = x + step, y + step
    return _AMPLE_AGREEMENT


@kernel
def _medians(choices: Choices, chances: NDArray[np.float64]) -> Side:
    start = end = 0
    for outward in range(-1, 2, 2):
        left = 0.0
        for choice in range(len(choices)):
            left += chances[choice] * (choices[choice, 1] == outward) / 2
        for choice in range(len(choices)):
            if choices[choice, 1] == outward and left >= 0:
                start, end = (start, choices[choice, 0]) if outward > 0 else (choices[choice, 0], end)
                left -= chances[choice]
    return start, end
