"""The search for the passages of one pair, step by step."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from textsweep.matching.fitted.drafts import describe_drafts, draft, list_sides
from textsweep.matching.fitted.edges import Sides
from textsweep.matching.fitted.outline import face
from textsweep.matching.fitted.tallies import LONGEST, POINTS, WORDS, Tallies, describe_tallies, gather, tally_runs
from textsweep.matching.prepared import Prepared
from textsweep.matching.runs import find_runs
from textsweep.matching.seeds import join
from textsweep.trees import Trees

Scores = NDArray[np.float64]  # for each box, the overlap (Dice's) with a real passage that the trees expect

# In words: from a changed word or two, over a rewritten sentence, to the paragraphs that a summary skips.
REACHES = (4, 9, 18, 40, 90, 200)
# Fewer points than this are everywhere by chance. Three content words in a row make as many.
FEWEST_POINTS = 3
# A cluster is drafted at this low score, because its settled edges tell much more.
DRAFT_BAR = 0.1
# A pair's best passage must score this much, or the pair has none. It keeps unrelated pairs clear.
PAIR_BAR = 0.7
# Once copying between two texts is shown, more of it is likely.
PASSAGE_BAR = 0.35
# A run of this many words is shared text whatever the trees say. So is a run of fewer that is all of one text.
SURE_RUN, SURE_TEXT = 15, 5
# Passages may have this many words in common in both texts, where their edges meet.
_TOUCH = 3


@dataclass(frozen=True, slots=True)
class Weights:
    """The trees for each step, which `python -m fitting.positioning` rebuilds."""

    clusters: Trees
    edges: Trees
    drafts: Trees


WEIGHTS_FOLDER = Path(__file__).parent


@cache
def load_weights() -> Weights:
    return Weights(*(Trees.load(WEIGHTS_FOLDER / f"{step}.npz") for step in Weights.__slots__))


def search(a: Prepared, b: Prepared, bar: float) -> list[Sides]:
    """The passages of two texts, in words."""
    weights, plane = load_weights(), Plane(a, b)
    clusters = plane.clusters()
    drafts = plane.drafts(
        clusters, weights.clusters.chances(describe_tallies(clusters, plane.a, plane.b)), weights.edges
    )
    scores = weights.drafts.chances(describe_drafts(drafts, plane.a, plane.b)) if len(drafts) else np.empty(0)
    return plane.passages(drafts, scores, bar)


class Plane:
    """Two texts as the axes of a plane, with the runs that they share."""

    def __init__(self, a: Prepared, b: Prepared) -> None:
        runs = find_runs(join(a.seeds, b.seeds), a.words.stems, b.words.stems)
        self.a, self.b = face(a.outline, b.outline, runs, 0), face(b.outline, a.outline, runs, 1)
        self.runs = tally_runs(runs, self.a)

    def clusters(self) -> Tallies:
        """The runs and their clusters at every reach, if they have enough points to be scored."""
        alone = self.runs[self.runs[:, POINTS] >= FEWEST_POINTS]
        return np.concatenate([alone, gather(self.runs, REACHES, FEWEST_POINTS)])

    def drafts(self, clusters: Tallies, scores: Scores, edges: Trees) -> Tallies:
        chosen = self.choose(clusters, scores, DRAFT_BAR)
        return draft(clusters[chosen], scores[chosen], self.a, self.b, edges) if chosen else clusters[:0]

    def passages(self, drafts: Tallies, scores: Scores, bar: float) -> list[Sides]:
        """The best drafts, and any sure runs that they leave out."""
        longest, words = self.runs[:, LONGEST], self.runs[:, WORDS]
        sure = self.runs[(longest >= SURE_RUN) | (longest >= SURE_TEXT) & (words == min(len(self.a), len(self.b)) - 1)]
        if not len(sure) and scores.max(initial=0) < bar:
            return []
        least = min(bar, PASSAGE_BAR)
        boxes = np.concatenate([drafts, sure[(-sure[:, WORDS]).argsort(kind="stable")]])
        return list_sides(boxes[self.choose(boxes, np.append(scores, [least] * len(sure)), least)])

    def choose(self, boxes: Tallies, scores: Scores, bar: float) -> list[int]:
        """The rows of the boxes that reach the bar and that no better one stands in the way of.

        Text that is taken cannot be most of another box, unless that has a sure run: one text then repeats itself.
        """
        rows = np.flatnonzero(scores >= bar)
        rows = rows[(-scores[rows]).argsort(kind="stable")]
        taken_a, taken_b = bytearray(len(self.a)), bytearray(len(self.b))
        chosen = []
        for row, ((x0, x1), (y0, y1)) in zip(rows.tolist(), list_sides(boxes[rows]), strict=True):
            in_a, in_b = taken_a.count(1, x0, x1), taken_b.count(1, y0, y1)
            mostly_taken = 2 * in_a > x1 - x0 or 2 * in_b > y1 - y0
            if min(in_a, in_b) <= _TOUCH and (not mostly_taken or boxes[row, LONGEST] >= SURE_RUN):
                taken_a[x0:x1], taken_b[y0:y1] = b"\1" * (x1 - x0), b"\1" * (y1 - y0)
                chosen.append(row)
        return chosen
