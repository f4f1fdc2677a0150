"""Stretches of a text."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """Offsets in code points: start included, end excluded."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


def merge(spans: Iterable[Span]) -> list[Span]:
    """The same characters as sorted spans that neither overlap nor touch."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        elif span.length:
            merged.append(span)
    return merged


def subtract(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """The characters of the spans that no hole covers."""
    left: list[Span] = []
    pending = merge(holes)[::-1]
    for span in merge(spans):
        start = span.start
        while pending and pending[-1].start < span.end:
            hole = pending[-1]
            if hole.start > start:
                left.append(Span(start, hole.start))
            start = max(start, hole.end)
            if hole.end > span.end:
                break
            pending.pop()
        if start < span.end:
            left.append(Span(start, span.end))
    return left
