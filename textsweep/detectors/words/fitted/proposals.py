"""Proposals: the clusters that may be passages, with their edges fitted, and the features that decide on them."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import integer, kernel
from textsweep.detectors.words.fitted.cluster_stats import (
    BEST,
    CREDIT,
    HEIGHT,
    WIDTH,
    ClusterStats,
    Features,
    cluster_features,
    list_sides,
    merge_clusters,
)
from textsweep.detectors.words.fitted.edges import fit_edges
from textsweep.detectors.words.fitted.overlap import (
    LONG_GRAMS,
    MARGIN,
    MEASURES,
    RARE_PAIRS,
    RARE_WORDS,
    Overlap,
    Sums,
    write_shares,
)
from textsweep.detectors.words.fitted.word_table import BACKWARD, FLAGS, FORWARD, LINE, SENTENCE, WordTable, distance_to
from textsweep.trees import Trees

# Proposals are clustered again, in case they are pieces of one passage: from touching ones to a summary's far sources.
REACHES = (0, 12, 28, 60, 150, 400)

# Reaching the ends of its sentences seldom makes a box grow by more than this factor.
_MUCH_GROWTH = 1.25
# The words before and after a side that show whether it is only a piece of something.
_CONTEXT = 30
_SIDE_FEATURES = 5 * MEASURES + 10


def propose(
    clusters: ClusterStats, scores: NDArray[np.float64], a: WordTable, b: WordTable, edges: Trees
) -> tuple[ClusterStats, Features]:
    """The clusters with their edges fitted, their unions likewise, and the clusters as they were; with features."""
    unfitted = [Overlap((a, b), sides) for sides in list_sides(clusters)]
    boxes = [fit_edges(box, edges) for box in unfitted]
    proposals = _credited(_moved(clusters, boxes), scores)
    # Edges can run astray where two texts are on one topic, so a cluster that has grown much stays as a rival.
    rivals = [row for row, box in enumerate(unfitted) if boxes[row].size > _MUCH_GROWTH * box.size]
    if len(proposals) > 1:
        unions = unite(proposals)
        boxes += [fit_edges(Overlap((a, b), sides), edges) for sides in list_sides(unions)]
        proposals = _moved(np.concatenate([proposals, unions]), boxes)
    if rivals:
        boxes += [unfitted[row] for row in rivals]
        proposals = np.concatenate([proposals, _credited(clusters[rivals], scores[rivals])])

    rows = np.empty((len(proposals), 2 * _SIDE_FEATURES + 2), np.float32)
    rows[:, -2], rows[:, -1] = (
        proposals[:, BEST],
        proposals[:, CREDIT] / (proposals[:, 2:4] - proposals[:, :2]).sum(axis=1),
    )
    for row, box in enumerate(boxes):
        for axis, column in ((box.narrower, 0), (1 - box.narrower, _SIDE_FEATURES)):
            proposed = proposals[row, WIDTH + axis]
            _describe_side(box.word_tables[axis], *box.sides[axis], box.sums[axis], proposed, rows[row, column:])
    return proposals, np.concatenate([cluster_features(proposals, a, b), rows], axis=1)


def unite(proposals: ClusterStats) -> ClusterStats:
    return merge_clusters(proposals[proposals[:, 0].argsort(kind="stable")], REACHES)


def _credited(proposals: ClusterStats, scores: NDArray[np.float64]) -> ClusterStats:
    proposals[:, WIDTH : HEIGHT + 1] = proposals[:, 2:4] - proposals[:, :2]
    proposals[:, BEST], proposals[:, CREDIT] = scores, scores * (proposals[:, WIDTH] + proposals[:, HEIGHT])
    return proposals


def _moved(stats: ClusterStats, boxes: list[Overlap]) -> ClusterStats:
    moved = stats.copy()
    for row, box in enumerate(boxes):
        moved[row, 0:4:2], moved[row, 1:4:2] = box.sides
    return moved


@kernel
def _describe_side(own: WordTable, start: int, end: int, sums: Sums, proposed: float, features: Features) -> None:
    length = end - start
    write_shares(sums, integer(0), length, features)
    column = MEASURES
    for depth in ((length + 2) // 3, -_CONTEXT):
        write_shares(sums, integer(0), depth, features[column:])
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
        proposed / length,
        sentences,
        lines,
        _longest_hole(sums, length, integer(RARE_PAIRS)),
        _longest_hole(sums, length, integer(LONG_GRAMS)),
        float(integer(sums[MARGIN + length, RARE_WORDS] - sums[MARGIN, RARE_WORDS])),
        float(integer(sums[MARGIN + length, RARE_PAIRS] - sums[MARGIN, RARE_PAIRS])),
    )
    for i in range(len(shape)):
        features[column + i] = shape[i]


@kernel
def _longest_hole(sums: Sums, length: int, measure: int) -> float:
    """The most words in a row that add nothing to a measure: a writer's own text, in the middle of a copy."""
    longest = hole = 0.0
    for row in range(MARGIN, MARGIN + length):
        hole = hole + 1 if sums[row + 1, measure] == sums[row, measure] else 0.0
        longest = max(longest, hole)
    return longest
