"""Printed lines, and which of them belong to the page rather than to the text."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

_MARGIN = 0.18  # of the page's height, within which a header or footer lies; LaTeX's lie farthest in
_OUTER_MARGIN = 0.08  # nearer the edge than any usual body text
_MOST_LINES = 3  # of one header or footer
_SET_APART = 1.2  # times the usual distance between lines
_USUAL_PITCH = 1.2  # times the type size, where there are too few lines to tell

_STOPS = tuple(".!?:…。！？：")
_AFTER_STOP = "\"'”’»)]」』）0123456789"  # closing marks, and a footnote's number
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(
    r"[\s\-–—\[·]*(?:page|p\.|стр\.?|страница|第)?\s*(?:\d{1,4}|[ivx]{1,6})\s*页?"
    r"(?:[\s,，/]*(?:of|из|/|共)\s*\d{1,4}\s*页?)?[\s\-–—\]·]*",
    re.IGNORECASE,
)
_SHORT_CHARACTERS = 40  # of a page number with its words, or with a surname
_MANY_PAGES = 5  # among which two lines may agree by chance


class Line(NamedTuple):
    """Lengths are in points, rightwards and downwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    depth: float  # 0 at the top of the page, 1 at the bottom

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip(_AFTER_STOP).endswith(_STOPS)


def usual_pitch(pages: list[list[Line]]) -> float:
    """The distance between the lines of a paragraph, in type sizes: the least of those that are common."""
    steps = Counter(
        round((below.baseline - above.baseline) / below.size, 1)
        for lines in pages
        for above, below in pairwise(lines)
        if not above.ends_sentence and above.size < below.baseline - above.baseline + 0.1 * above.size < 4 * above.size
    )
    most = max(steps.values(), default=0)
    return min((step for step, count in steps.items() if count * 2 >= most), default=_USUAL_PITCH)


def without_running_lines(pages: list[list[Line]], pitch: float) -> list[list[Line]]:
    """Remove the page numbers, and the headers and footers that repeat."""
    edges = [_edge(lines, pitch, top=True) + _edge(lines, pitch, top=False) for lines in pages]
    repeats = Counter(key for lines in edges for key in set(map(_key, lines)))
    often = 2 if len(pages) < _MANY_PAGES else 3
    kept = []
    for number, (lines, edge) in enumerate(zip(pages, edges, strict=True), 1):
        running = [line for line in edge if repeats[_key(line)] >= often or _numbers_page(line, number)]
        kept.append([line for line in lines if line not in running])
    return kept


def _edge(lines: list[Line], pitch: float, *, top: bool) -> list[Line]:
    """The lines that may be a header or footer: those in a margin that a gap sets apart, or else the outermost."""
    inward = sorted(lines, key=lambda line: line.depth, reverse=not top)[: _MOST_LINES + 1]
    edge: list[Line] = []
    for count, (line, inner) in enumerate(pairwise(inward), 1):
        distance = line.depth if top else 1 - line.depth
        if distance > _MARGIN:
            break
        gap = abs(inner.baseline - line.baseline) > _SET_APART * pitch * min(line.size, inner.size)
        if gap or (count == 1 and sum(other.text == line.text for other in lines) == 1):
            edge = inward[:count]
    return edge or [line for line in inward if len(lines) == 1 and _is_page_number(line.text)]


def _key(line: Line) -> tuple[str, int]:
    return _NUMBER.sub("#", line.text.replace(" ", "")), round(line.depth * 20)


def _is_page_number(text: str) -> bool:
    return len(text) <= _SHORT_CHARACTERS and bool(_PAGE_NUMBER.fullmatch(text))


def _numbers_page(line: Line, number: int) -> bool:
    """Whether it is a bare number, or a header such as "Lee 2" on page 2, which need not repeat."""
    is_header = line.depth < _OUTER_MARGIN and len(line.text) <= _SHORT_CHARACTERS
    return _is_page_number(line.text) or (is_header and line.text.endswith(f" {number}"))
