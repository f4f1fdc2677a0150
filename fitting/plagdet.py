"""PAN's measures for text alignment (Potthast et al., 2010), averaged over cases and over detections."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from textsweep.model.span import Span, subtract

Box = tuple[Span, Span]


def report(results: Iterable[tuple[Sequence[Box], Sequence[Box]]]) -> str:
    """A line of figures for the (true cases, detections) of some pairs."""
    recalls, precisions, pieces, alarms = [], [], [], []
    for cases, detections in results:
        recalls += [_covered(case, detections) for case in cases]
        precisions += [_covered(detection, cases) for detection in detections]
        pieces += [len(found) for case in cases if (found := _meeting(case, detections))]
        alarms += [] if cases else [bool(detections)]
    figures = f"{sum(alarms)} of {len(alarms)} clean pairs flagged" if alarms else ""
    if not pieces:
        return figures
    precision, recall, granularity = fmean(precisions), fmean(recalls), fmean(pieces)
    plagdet = 2 * precision * recall / (precision + recall) / math.log2(1 + granularity)
    return f"plagdet {plagdet:.3f}  precision {precision:.3f}  recall {recall:.3f}  pieces {granularity:.3f}  {figures}"


def _meeting(box: Box, others: Sequence[Box]) -> list[Box]:
    return [other for other in others if all(subtract([s], [o]) != [s] for s, o in zip(box, other, strict=True))]


def _covered(box: Box, others: Sequence[Box]) -> float:
    met = _meeting(box, others)
    left = sum(span.length for axis in (0, 1) for span in subtract([box[axis]], [other[axis] for other in met]))
    return 1 - left / (box[0].length + box[1].length)
