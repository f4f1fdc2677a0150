"""Cluster statistics: each cluster's box with the sums over its runs, and the trees' features of those."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.clusters import Boxes, Labels, cluster
from textsweep.detectors.words.fitted.overlap import Sides
from textsweep.detectors.words.fitted.word_table import CHINESE, EARLIER_POINTS, FLAGS, RAREST, RARITY, WordTable
from textsweep.detectors.words.runs import Runs

ClusterStats = NDArray[np.float64]  # a row each, which starts with its box in words: x0, y0, x1, y1, the ends excluded
Features = NDArray[np.float32]

# The columns that add up when clusters merge. The sums over points give the scatter about the diagonal.
POINTS, RUNS, WORDS, RARE, HAN, SUM_X, SUM_Y, SUM_XX, SUM_XY, SUM_YY = range(4, 14)
WIDTH, HEIGHT, CREDIT = range(14, 17)  # of proposals: their sides, and their sides times their scores
# The columns that keep their largest value: the longest run, in words, and the best proposal's score.
LONGEST, BEST = range(17, 19)
# The columns that tell of the latest merge: the points of its largest part, the number of parts, and its reach.
LARGEST, PARTS, REACH = range(19, 22)
_COLUMNS = 22

# Most Chinese words have two characters and the commonest have one.
WORDS_IN_CHARACTER = 0.6
# Only a short passage may have wide gaps, as a summary has. In a long one they would be the writer's own text, and
# too small a share of it for the trees to mind. Both are in words.
WIDE_GAP, SHORT_PASSAGE = 30, 400
# The stretch on each side of a box in which points count as its rivals.
_RIVALRY = 40
_FEATURES = 26


def run_stats(runs: Runs, a: WordTable) -> ClusterStats:
    stats = np.zeros((len(runs), _COLUMNS))
    _run_stats(runs, a, stats)
    return stats


def merge_clusters(parts: ClusterStats, reaches: Iterable[int], fewest_points: int = 0) -> ClusterStats:
    """Cluster the parts, which are in order of x0, at each reach (the paper's ε) in turn. Give the new clusters."""
    boxes = parts[:, :4].astype(np.int32)
    unions = np.empty((len(parts), _COLUMNS))
    count = 0
    for reach in reaches:
        boxes, labels = cluster(boxes, reach)
        if len(boxes) < len(parts):
            wholes = np.zeros((len(boxes), _COLUMNS))
            count = _add_up(parts, labels, boxes, reach, wholes, fewest_points, unions, count)
            parts = wholes
    return unions[:count]


def list_sides(stats: ClusterStats | Boxes) -> list[Sides]:
    return [((x0, x1), (y0, y1)) for x0, y0, x1, y1 in stats[:, :4].astype(int).tolist()]


def cluster_features(stats: ClusterStats, a: WordTable, b: WordTable) -> Features:
    """The features of each cluster. The narrower side comes first, so the order of the texts does not matter."""
    rows = np.empty((len(stats), _FEATURES), np.float32)
    _cluster_features(stats, a, b, rows)
    return rows


@kernel
def _run_stats(runs: Runs, a: WordTable, stats: ClusterStats) -> None:
    for run in range(len(runs)):
        x, y, length, points = runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3]
        rare = han = 0.0
        for word in range(x, x + length):
            rare += a[word, RARITY] / RAREST
            han += a[word, FLAGS] & CHINESE != 0
        across, up = x + length / 2, y + length / 2
        own = stats[run]
        own[0], own[1], own[2], own[3] = x, y, x + length, y + length
        own[POINTS], own[RUNS], own[WORDS], own[RARE], own[HAN] = points, 1, length, rare, han
        own[SUM_X], own[SUM_Y] = points * across, points * up
        own[SUM_XX], own[SUM_XY], own[SUM_YY] = points * across**2, points * across * up, points * up**2
        own[LONGEST], own[LARGEST] = length - han * (1 - WORDS_IN_CHARACTER), points


@kernel
def _add_up(
    parts: ClusterStats,
    labels: Labels,
    boxes: Boxes,
    reach: int,
    wholes: ClusterStats,
    fewest_points: int,
    unions: ClusterStats,
    count: int,
) -> int:
    """Fill the wholes, add those that are new and may be passages to the unions, and return the unions' count."""
    for part in range(len(parts)):
        whole = labels[part]
        for column in range(4):
            wholes[whole, column] = boxes[whole, column]
        for column in range(POINTS, LONGEST):
            wholes[whole, column] += parts[part, column]
        for column in range(LONGEST, PARTS):
            wholes[whole, column] = max(wholes[whole, column], parts[part, POINTS if column == LARGEST else column])
        wholes[whole, PARTS] += 1
        wholes[whole, REACH] = reach
    for whole in range(len(wholes)):
        if wholes[whole, PARTS] > 1 and wholes[whole, POINTS] >= fewest_points and _holds_together(wholes[whole]):
            for column in range(_COLUMNS):
                unions[count, column] = wholes[whole, column]
            count += 1
    return count


@kernel
def _holds_together(own: ClusterStats) -> bool:
    """Whether the cluster is short, or else its reach is no wide gap or no wider than its editing would leave."""
    narrow = min(own[2] - own[0], own[3] - own[1])
    in_words = 1 - (1 - WORDS_IN_CHARACTER) * own[HAN] / own[WORDS]
    # The widest of n random gaps is about ln n times their mean, and seldom half as much again.
    widest_by_chance = 1.5 * math.log(own[RUNS]) * (narrow - own[WORDS]) / own[RUNS]
    return bool(narrow * in_words <= SHORT_PASSAGE or own[REACH] < max(WIDE_GAP / in_words, widest_by_chance))


@kernel
def _cluster_features(stats: ClusterStats, a: WordTable, b: WordTable, rows: Features) -> None:
    for row in range(len(stats)):
        own = stats[row]
        width, height, points, words = own[2] - own[0], own[3] - own[1], own[POINTS], own[WORDS]
        narrow, wide = (width, height) if width <= height else (height, width)
        x, y = own[SUM_X] / points, own[SUM_Y] / points
        # A word's worth is added to each moment, which makes a single run a perfect diagonal.
        xx, xy = own[SUM_XX] / points - x * x + 1, own[SUM_XY] / points - x * y + 1
        yy = own[SUM_YY] / points - y * y + 1
        features = (
            narrow,
            wide,
            narrow / wide,  # the slope
            words / narrow,  # the slope density
            words / wide,
            points,
            points / narrow,
            own[RUNS],
            own[RARE],
            own[RARE] / narrow,
            own[RARE] / words,
            own[LONGEST],
            own[REACH],
            own[HAN] / words,
            own[LARGEST] / points,
            xx + yy - 2 * xy,
            xy * abs(xy) / (xx * yy),
            min(xx, yy) / narrow**2,
        )
        for column in range(len(features)):
            rows[row, column] = features[column]
        for axis in range(2):
            side, start, end = b if axis else a, int(own[axis]), int(own[axis + 2])
            inside = side[end, EARLIER_POINTS] - side[start, EARLIER_POINTS]
            before, after = max(start - _RIVALRY, 0), min(end + _RIVALRY, len(side) - 1)
            column = len(features) + 4 * (axis == (width <= height))
            rows[row, column] = points / (inside + 1)
            rows[row, column + 1] = points / (side[after, EARLIER_POINTS] - side[before, EARLIER_POINTS] + 1)
            rows[row, column + 2] = inside / (side[-1, EARLIER_POINTS] + 1)
            rows[row, column + 3] = (end - start) / (len(side) - 1)
