"""From a located passage to its pieces that count, and those that an exclusion covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.changes import label_change
from textsweep.detectors.hash_arrays import run_starts
from textsweep.detectors.scoring.scored_document import (
    BIBLIOGRAPHY,
    COMMON,
    OWN,
    QUOTATION,
    REASONS,
    TEMPLATE,
    ScoredDocument,
)
from textsweep.detectors.scoring.tracing import Trace, trace
from textsweep.model.passage import Passage
from textsweep.model.span import Span

# The bits that it costs a trace to start, or to start again, within a located passage.
ENTRY = 20.0
# A passage keeps its located edge if that is at most so many words, about a sentence, from its evidence.
WIDEST_MARGIN = 20
# Excluded text of so many words splits a passage. Less was copied along with the prose around it, in one act.
SPLITS_FROM = {TEMPLATE: 3, BIBLIOGRAPHY: 3, COMMON: 25, QUOTATION: 50}
# The words that make a piece worth showing: beside counted text, and where nothing counts.
SHORTEST_PIECE, SHORTEST_EXCLUDED = 3, 20


@dataclass(frozen=True, slots=True)
class TracedPassage:
    """A located passage, its matched words, and the reason why each of those does not count."""

    a: Span
    b: Span
    matched: Trace
    reasons: NDArray[np.int8]


def _words_in(document: ScoredDocument, span: Span) -> slice:
    return slice(*document.tokenized.words.starts.searchsorted((span.start, span.end)).tolist())


def trace_passage(a: ScoredDocument, b: ScoredDocument, span_a: Span, span_b: Span) -> TracedPassage:
    x, y = _words_in(a, span_a), _words_in(b, span_b)
    found = trace(a.tokenized.words.stems[x], b.tokenized.words.stems[y], a.gains[x], b.gains[y], ENTRY)
    found.costs[:1] = 0
    matched = Trace(found.a + x.start, found.b + y.start, found.costs)
    reasons_a, reasons_b = a.reasons[matched.a], b.reasons[matched.b]
    reasons = np.maximum(reasons_a, reasons_b)
    # Quotation marks on one side do not excuse the other.
    quoted = reasons == QUOTATION
    reasons[quoted] = np.minimum(reasons_a, reasons_b)[quoted]
    return TracedPassage(span_a, span_b, matched, reasons)


def trimmed(a: ScoredDocument, b: ScoredDocument, located: TracedPassage, carried_by: slice) -> TracedPassage:
    """The passage without the long margins that add nothing to its evidence."""
    matched = located.matched[carried_by]
    span_a, span_b = _within_reach(a, located.a, matched.a), _within_reach(b, located.b, matched.b)
    return TracedPassage(span_a, span_b, matched, located.reasons[carried_by])


def _within_reach(side: ScoredDocument, whole: Span, words: NDArray[np.int32]) -> Span:
    box, first, last = _words_in(side, whole), words.min(), words.max()
    opens = side.sizes[box.start : first].sum() <= WIDEST_MARGIN
    closes = side.sizes[last + 1 : box.stop].sum() <= WIDEST_MARGIN
    return whole if opens and closes else _piece_span(side, words, whole, opens, closes)


def split_by_exclusion(
    a: ScoredDocument, b: ScoredDocument, located: TracedPassage, *, counts: bool
) -> Iterator[Passage]:
    """The passage in pieces that each have one reason, or none. Unless it counts, only its long excluded pieces."""
    matched, reasons = located.matched, located.reasons.copy()
    if not reasons.any():
        if counts:
            yield _passage(a, b, located.a, located.b, OWN)
        return
    sizes = a.sizes[matched.a]
    if counts:
        for first, end, reason, size in _pieces(reasons, sizes):
            if reason != OWN and size < SPLITS_FROM[reason]:
                reasons[first:end] = OWN
    for first, end, reason, size in _pieces(reasons, sizes):
        if size >= SHORTEST_PIECE if counts else reason != OWN and size >= SHORTEST_EXCLUDED:
            opens, closes = reason == OWN and first == 0, reason == OWN and end == len(matched)
            span_a = _piece_span(a, matched.a[first:end], located.a, opens, closes)
            span_b = _piece_span(b, matched.b[first:end], located.b, opens, closes)
            yield _passage(a, b, span_a, span_b, reason)


def _pieces(reasons: NDArray[np.int8], sizes: NDArray[np.float32]) -> list[tuple[int, int, int, float]]:
    """The runs of one reason: where each starts and ends, its reason, and its size in words."""
    edges = pairwise([*run_starts(reasons).tolist(), len(reasons)])
    return [(first, end, int(reasons[first]), float(sizes[first:end].sum())) for first, end in edges]


def _piece_span(side: ScoredDocument, words: NDArray[np.int32], whole: Span, opens: bool, closes: bool) -> Span:
    """From the first of the words to the last, or to the whole passage's edge where the piece opens or closes it."""
    span = side.tokenized.span_of(int(words.min()), int(words.max()) + 1)
    return Span(whole.start if opens else span.start, whole.end if closes else span.end)


def _passage(a: ScoredDocument, b: ScoredDocument, span_a: Span, span_b: Span, reason: int) -> Passage:
    change = label_change(a.tokenized.forms_in(span_a), b.tokenized.forms_in(span_b))
    return Passage(span_a, span_b, change, REASONS[reason])
