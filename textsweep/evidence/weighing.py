"""Position a candidate pair, and decide which of its passages count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textsweep.evidence.examined import BIBLIOGRAPHY, COMMON, OWN, QUOTATION, REASONS, TEMPLATE, Examined
from textsweep.evidence.exclusions import find_exclusions
from textsweep.evidence.strength import Strength, strength
from textsweep.matching.alignment import label_change
from textsweep.matching.background import Background
from textsweep.matching.keys import run_starts
from textsweep.matching.passage import Passage
from textsweep.matching.positioning import locate
from textsweep.matching.prepared import Prepared
from textsweep.matching.tracing import Trace, trace
from textsweep.method import Method
from textsweep.reading.document import Document
from textsweep.text.span import Span

# Positioning may be this unsure of a passage, since the class has the last word.
LOCATING_BAR = 0.2
# The bits that it costs a trace to start, or to start again, within a located passage.
ENTRY = 20.0
# Passages that are too weak alone count together for what each has above this strength.
SUPPORTING = 0.6
# A passage keeps its located edge if that is at most so many words, about a sentence, from its evidence.
WIDEST_MARGIN = 20
# Excluded text of so many words splits a passage. Less was copied along with the prose around it, in one act.
SPLITS_FROM = {TEMPLATE: 3, BIBLIOGRAPHY: 3, COMMON: 25, QUOTATION: 50}
# The words that make a piece worth showing: beside counted text, and where nothing counts.
SHORTEST_PIECE, SHORTEST_EXCLUDED = 3, 20
# The paper weighs nothing. What exclusions leave of one of its passages counts from so many words on.
SHORTEST_REST = 15


@dataclass(frozen=True, slots=True)
class _Located:
    """A located passage, its matched words, and the reason why each of those does not count."""

    a: Span
    b: Span
    matched: Trace
    reasons: NDArray[np.int8]


class Weigher:
    def __init__(self, background: Background, templates: Sequence[str], method: Method) -> None:
        self._background, self._method = background, method
        self._templates = [Prepared(text) for text in templates]

    def examine(self, document: Document) -> Examined:
        prepared = Prepared(document.text)
        return Examined(prepared, find_exclusions(document, self._templates, prepared), self._background)

    def weigh(self, a: Examined, b: Examined) -> tuple[Passage, ...]:
        """The pair's counted and excluded passages, in the order of `a`. Where `a` is `b`, two students have it."""
        # One text is one whole passage, which the paper's method would blur or, if it is short, drop.
        spans = locate(a.prepared, b.prepared, Method.DEFAULT if a is b else self._method, LOCATING_BAR)
        located = [_trace(a, b, *pair) for pair in spans]
        strengths = [self._strength(a, b, each) for each in located]
        convincing = sum(max(each.value - SUPPORTING, 0) for each in strengths) >= 1 - SUPPORTING
        passages: list[Passage] = []
        for each, strong in zip(located, strengths, strict=True):
            if not convincing or strong.value <= SUPPORTING:
                passages += _split(a, b, each, counts=False)
            elif self._method is Method.PAPER:
                passages += _split(a, b, each, counts=True)
            else:
                passages += _split(a, b, _trimmed(a, b, each, strong.carried_by), counts=True)
        return tuple(sorted(passages, key=lambda passage: (passage.a, passage.b)))

    def _strength(self, a: Examined, b: Examined, located: _Located) -> Strength:
        if self._method is Method.DEFAULT:
            return strength(a, b, located.matched, located.reasons)
        own = located.reasons == OWN
        return Strength(float(own.all() or a.sizes[located.matched.a[own]].sum() >= SHORTEST_REST), slice(None))


def _words_in(examined: Examined, span: Span) -> slice:
    return slice(*examined.prepared.words.starts.searchsorted((span.start, span.end)).tolist())


def _trace(a: Examined, b: Examined, span_a: Span, span_b: Span) -> _Located:
    x, y = _words_in(a, span_a), _words_in(b, span_b)
    found = trace(a.prepared.words.stems[x], b.prepared.words.stems[y], a.gains[x], b.gains[y], ENTRY)
    found.costs[:1] = 0
    matched = Trace(found.a + x.start, found.b + y.start, found.costs)
    reasons_a, reasons_b = a.reasons[matched.a], b.reasons[matched.b]
    reasons = np.maximum(reasons_a, reasons_b)
    # Quotation marks on one side do not excuse the other.
    quoted = reasons == QUOTATION
    reasons[quoted] = np.minimum(reasons_a, reasons_b)[quoted]
    return _Located(span_a, span_b, matched, reasons)


def _trimmed(a: Examined, b: Examined, located: _Located, carried_by: slice) -> _Located:
    """The passage without the long margins that add nothing to its evidence."""
    matched = located.matched[carried_by]
    span_a, span_b = _within_reach(a, located.a, matched.a), _within_reach(b, located.b, matched.b)
    return _Located(span_a, span_b, matched, located.reasons[carried_by])


def _within_reach(side: Examined, whole: Span, words: NDArray[np.int32]) -> Span:
    box, first, last = _words_in(side, whole), words.min(), words.max()
    opens = side.sizes[box.start : first].sum() <= WIDEST_MARGIN
    closes = side.sizes[last + 1 : box.stop].sum() <= WIDEST_MARGIN
    return whole if opens and closes else _piece_span(side, words, whole, opens, closes)


def _split(a: Examined, b: Examined, located: _Located, *, counts: bool) -> Iterator[Passage]:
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


def _piece_span(side: Examined, words: NDArray[np.int32], whole: Span, opens: bool, closes: bool) -> Span:
    """From the first of the words to the last, or to the whole passage's edge where the piece opens or closes it."""
    span = side.prepared.span_of(int(words.min()), int(words.max()) + 1)
    return Span(whole.start if opens else span.start, whole.end if closes else span.end)


def _passage(a: Examined, b: Examined, span_a: Span, span_b: Span, reason: int) -> Passage:
    change = label_change(a.prepared.forms_in(span_a), b.prepared.forms_in(span_b))
    return Passage(span_a, span_b, change, REASONS[reason])
