"""The search for the passages of one pair, step by step."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.clusters import LEAST_DENSITY, cluster
from textsweep.detectors.points import join
from textsweep.detectors.words.fitted.cluster_stats import (
    LONGEST,
    POINTS,
    SHORT_PASSAGE,
    WORDS,
    ClusterStats,
    Features,
    cluster_features,
    list_sides,
    merge_clusters,
    run_stats,
)
from textsweep.detectors.words.fitted.edges import trim_chance
from textsweep.detectors.words.fitted.overlap import Sides
from textsweep.detectors.words.fitted.proposals import propose
from textsweep.detectors.words.fitted.word_table import make_word_table, mark_shared
from textsweep.detectors.words.runs import find_runs
from textsweep.detectors.words.seeds import word_seeds
from textsweep.text.tokenized import TokenizedText
from textsweep.trees import Trees

Scores = NDArray[np.float64]  # for each box, the overlap (Dice's) with a real passage that the trees expect

# In words: from a changed word or two, over a rewritten sentence, to the paragraphs that a summary skips.
REACHES = (4, 9, 18, 40, 90, 200)
# Fewer points than this are everywhere by chance. Three content words in a row make as many.
FEWEST_POINTS = 3
# A cluster is proposed at this low score, because its fitted edges tell much more.
PROPOSAL_BAR = 0.1
# A pair's best passage must score this much, or the pair has none. It keeps unrelated pairs clear.
PAIR_BAR = 0.7
# Once copying between two texts is shown, more of it is likely.
PASSAGE_BAR = 0.35
# A run of this many words is shared text whatever the trees say. So is a run of fewer that is all of one text.
SURE_RUN, SURE_TEXT = 15, 5
# Where their edges meet, a better passage may take this share of another in both texts.
_SLIGHT = 0.1
# A repeat, which is all taken in one text, must be free in the other but for this share.
_TRACE = 0.02


@dataclass(frozen=True, slots=True)
class Weights:
    """The trees for each step, which `python -m fitting.positioning` rebuilds."""

    clusters: Trees
    edges: Trees
    proposals: Trees

    def save(self) -> None:
        for step, path in _FILES.items():
            getattr(self, step).save(path)


_FILES = {step.name: Path(__file__).with_name(f"{step.name}.npz") for step in fields(Weights)}


@cache
def load_weights() -> Weights:
    return Weights(**{step: Trees.load(path) for step, path in _FILES.items()})


def search(a: TokenizedText, b: TokenizedText, bar: float) -> list[Sides]:
    """The passages of two texts, in words."""
    weights, plane = load_weights(), Plane(a, b)
    clusters, rows = plane.clusters()
    proposals, scores = plane.choose(clusters, weights.clusters.chances(rows), PROPOSAL_BAR)
    if len(proposals):
        proposals, rows = propose(proposals, scores, plane.a, plane.b, weights.edges)
        scores = weights.proposals.chances(rows)
    return plane.passages(proposals, scores, bar)


class Plane:
    """Two texts as the axes of a plane, with the runs that they share."""

    def __init__(self, a: TokenizedText, b: TokenizedText) -> None:
        runs = find_runs(join(a.derived(word_seeds), b.derived(word_seeds)), a.words.stems, b.words.stems)
        x, y = a.derived(make_word_table), b.derived(make_word_table)
        self.a, self.b = mark_shared(x, y, runs, 0), mark_shared(y, x, runs, 1)
        self.runs = run_stats(runs, self.a)

    def clusters(self) -> tuple[ClusterStats, Features]:
        """The runs and their clusters at every reach, if they have enough points to be scored."""
        alone = self.runs[self.runs[:, POINTS] >= FEWEST_POINTS]
        clusters = np.concatenate([alone, merge_clusters(self.runs, REACHES, FEWEST_POINTS)])
        return clusters, cluster_features(clusters, self.a, self.b)

    def passages(self, proposals: ClusterStats, scores: Scores, bar: float) -> list[Sides]:
        """The best proposals, and any sure runs that they leave out. A box inside another, or joined to it, merges."""
        longest, words = self.runs[:, LONGEST], self.runs[:, WORDS]
        sure = self.runs[(longest >= SURE_RUN) | (longest >= SURE_TEXT) & (words == min(len(self.a), len(self.b)) - 1)]
        if not len(sure) and _boost_long_clusters(proposals, scores).max(initial=0) < bar:
            return []
        least = min(bar, PASSAGE_BAR)
        boxes = np.concatenate([proposals, sure[(-sure[:, WORDS]).argsort(kind="stable")]])
        chosen = self.choose(boxes, np.append(scores, [least] * len(sure)), least)[0][:, :4].astype(np.int32)
        merged, _ = cluster(chosen[chosen[:, 0].argsort(kind="stable")], 0)
        return [trim_chance(self.a, self.b, sides) for sides in list_sides(merged)]

    def choose(self, boxes: ClusterStats, scores: Scores, bar: float) -> tuple[ClusterStats, Scores]:
        """The boxes that reach the bar and that no better one stands in the way of.

        Text that is taken cannot be most of another box, unless that has a sure run: one text then repeats itself.
        """
        scores = _boost_long_clusters(boxes, scores)
        rows = np.flatnonzero(scores >= bar)
        rows = rows[(-scores[rows]).argsort(kind="stable")]
        taken_a, taken_b = bytearray(len(self.a)), bytearray(len(self.b))
        chosen = []
        for row, ((x0, x1), (y0, y1)) in zip(rows.tolist(), list_sides(boxes[rows]), strict=True):
            less, more = sorted([taken_a.count(1, x0, x1) / (x1 - x0), taken_b.count(1, y0, y1) / (y1 - y0)])
            if (less <= _SLIGHT and more <= 0.5) or (less <= _TRACE and boxes[row, LONGEST] >= SURE_RUN):
                taken_a[x0:x1], taken_b[y0:y1] = b"\1" * (x1 - x0), b"\1" * (y1 - y0)
                chosen.append(row)
        return boxes[chosen], scores[chosen]


def _boost_long_clusters(boxes: ClusterStats, scores: Scores) -> Scores:
    """Lift long boxes that have the paper's slope density just over the bar, the longest most.

    The trees were fitted on essays and articles, and take a chapter of an edited book for a mere fragment.
    """
    words = boxes[:, WORDS]
    if words.max(initial=0) <= LEAST_DENSITY * SHORT_PASSAGE:
        return scores
    width, height = (boxes[:, 2:4] - boxes[:, :2]).T
    certain = (np.minimum(width, height) > SHORT_PASSAGE) & (words >= LEAST_DENSITY * np.maximum(width, height))
    least: NDArray[np.float64] = certain * (PAIR_BAR + 0.01 * words / words.max())
    return np.maximum(scores, least)
