"""PAN's measures for text alignment (Potthast et al., 2010), averaged over cases and over detections."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from textsweep.model.span import Span, subtract

Box = tuple[Span, Span]  # a passage's place in each of two texts
Alignment = tuple[Sequence[Box], Sequence[Box]]  # a pair's true cases, and its detections


@dataclass(frozen=True, slots=True)
class Scores:
    precision: float
    recall: float
    granularity: float  # the number of pieces that a detected case is found in

    @property
    def plagdet(self) -> float:
        """F1, lowered by the granularity."""
        if not self.recall:
            return 0.0
        return 2 * self.precision * self.recall / (self.precision + self.recall) / math.log2(1 + self.granularity)


def score(alignments: Iterable[Alignment]) -> Scores:
    recalls, precisions, pieces = [], [], []
    for cases, detections in alignments:
        recalls += [_covered(case, detections) for case in cases]
        precisions += [_covered(detection, cases) for detection in detections]
        pieces += [len(found) for case in cases if (found := overlapping(case, detections))]
    return Scores(fmean(precisions), fmean(recalls), fmean(pieces)) if pieces else Scores(0.0, 0.0, 1.0)


def overlapping(box: Box, others: Sequence[Box]) -> list[Box]:
    """Those of the others that overlap the box in both texts."""
    return [o for o in others if all(x.start < y.end and y.start < x.end for x, y in zip(box, o, strict=True))]


def _covered(box: Box, others: Sequence[Box]) -> float:
    met = overlapping(box, others)
    left = sum(span.length for axis in (0, 1) for span in subtract([box[axis]], [other[axis] for other in met]))
    return 1 - left / (box[0].length + box[1].length)
