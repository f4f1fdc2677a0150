"""Drafts: the clusters that may be passages, with their edges settled, and the features that decide on them."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.matching.fitted.edges import Sides, narrower, settle
from textsweep.matching.fitted.outline import BACKWARD, FLAGS, FORWARD, LINE, SENTENCE, Outline, distance_to
from textsweep.matching.fitted.overlap import MARGIN, MEASURES, RARE_PAIRS, RARE_WORDS, Sums, sum_overlap, write_shares
from textsweep.matching.fitted.tallies import BEST, CREDIT, HEIGHT, WIDTH, Features, Tallies, describe_tallies, gather
from textsweep.trees import Trees

# Drafts are clustered again, in case they are pieces of one passage: from touching ones to a summary's far sources.
REACHES = (0, 12, 40, 120, 400)

# The words before and after a side that show whether it is only a piece of something.
_CONTEXT = 30
_SIDE_FEATURES = 5 * MEASURES + 8


def draft(clusters: Tallies, scores: NDArray[np.float64], a: Outline, b: Outline, trees: Trees) -> Tallies:
    """The clusters and then their unions, each with its edges settled."""
    drafts = _settled(clusters, a, b, trees)
    drafts[:, WIDTH : HEIGHT + 1] = drafts[:, 2:4] - drafts[:, :2]
    drafts[:, BEST], drafts[:, CREDIT] = scores, scores * (drafts[:, WIDTH] + drafts[:, HEIGHT])
    if len(drafts) < 2:
        return drafts
    unions = gather(drafts[drafts[:, 0].argsort(kind="stable")], REACHES)
    return np.concatenate([drafts, _settled(unions, a, b, trees)])


def list_sides(tallies: Tallies) -> list[Sides]:
    return [((x0, x1), (y0, y1)) for x0, y0, x1, y1 in tallies[:, :4].astype(int).tolist()]


def describe_drafts(drafts: Tallies, a: Outline, b: Outline) -> Features:
    rows = np.empty((len(drafts), 2 * _SIDE_FEATURES + 2), np.float32)
    rows[:, -2], rows[:, -1] = drafts[:, BEST], drafts[:, CREDIT] / (drafts[:, 2:4] - drafts[:, :2]).sum(axis=1)
    for row, sides in enumerate(list_sides(drafts)):
        for axis, (own, other) in enumerate([(a, b), (b, a)]):
            sums = sum_overlap(own, sides[axis], other, sides[1 - axis])
            column = _SIDE_FEATURES * (axis != narrower(sides))
            _describe_side(own, *sides[axis], sums, drafts[row, WIDTH + axis], rows[row, column:])
    return np.concatenate([describe_tallies(drafts, a, b), rows], axis=1)


def _settled(tallies: Tallies, a: Outline, b: Outline, trees: Trees) -> Tallies:
    settled = tallies.copy()
    for row, sides in enumerate(list_sides(tallies)):
        (x0, x1), (y0, y1) = settle(a, b, sides, trees)
        settled[row, :4] = x0, y0, x1, y1
    return settled


@kernel
def _describe_side(own: Outline, start: int, end: int, sums: Sums, drafted: float, features: Features) -> None:
    length = end - start
    write_shares(sums, np.int64(0), length, features)
    column = MEASURES
    for depth in ((length + 2) // 3, -_CONTEXT):
        write_shares(sums, np.int64(0), depth, features[column:])
        write_shares(sums, length - depth, length, features[column + MEASURES :])
        # Which end is which does not matter, so the two ends' shares are put in order.
        for i in range(column, column + MEASURES):
            if features[i] > features[i + MEASURES]:
                features[i], features[i + MEASURES] = features[i + MEASURES], features[i]
        column += 2 * MEASURES
    sentences = lines = 0.0
    for word in range(start, end):
        sentences += own[word, FLAGS] & SENTENCE != 0
        lines += own[word, FLAGS] & LINE != 0
    before, after = (
        distance_to(own, SENTENCE, start, BACKWARD, MARGIN),
        distance_to(own, SENTENCE, end, FORWARD, MARGIN),
    )
    above, below = distance_to(own, LINE, start, BACKWARD, 4 * MARGIN), distance_to(own, LINE, end, FORWARD, 4 * MARGIN)
    shape = (
        float(min(before, after)),
        float(max(before, after)),
        length / (length + above + below),
        drafted / length,
        sentences,
        lines,
        float(np.int64(sums[MARGIN + length, RARE_WORDS] - sums[MARGIN, RARE_WORDS])),
        float(np.int64(sums[MARGIN + length, RARE_PAIRS] - sums[MARGIN, RARE_PAIRS])),
    )
    for i in range(len(shape)):
        features[column + i] = shape[i]
