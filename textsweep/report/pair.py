"""The pair page: two submissions side by side, and the plot of what they share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from textsweep.detectors import detector_for
from textsweep.detectors.changes import changed_words
from textsweep.findings.results import Place, PlacedPassage, SubmissionResult
from textsweep.locale.translator import Translator
from textsweep.model.passage import Passage
from textsweep.model.span import Span
from textsweep.report.charts import CANVAS, Box, scaled
from textsweep.report.highlights import Highlight, mark_up
from textsweep.report.ranking import Case
from textsweep.report.report import Report
from textsweep.report.sheets import lay_out, span_of
from textsweep.text.tokenized import TokenizedText

MOST_POINTS = 1_200  # a diagonal of more points looks no different
MOST_NUMBERED_BOXES = 40  # more numbers would cover the plot
OPENING = 48  # characters of a passage in its row
GRID = 400  # the plot's points are rounded to about a pixel

Tokenizer = Callable[[str], TokenizedText]


class Row(NamedTuple):
    """A passage in the table and in the plot."""

    passage: PlacedPassage
    opening: str
    range_a: str
    range_b: str
    box: Box


class Pane:
    """One side of the page: those of a submission's files that hold the pair's passages, or all if there are none."""

    def __init__(self, report: Report, side: str, submission: SubmissionResult, share: float, files: set[str]) -> None:
        self.side, self.submission, self.share = side, submission, share
        self.sheets = lay_out(report, submission.id, [file for file in submission.files if file in files or not files])
        self.length = sum(len(sheet.text) for sheet in self.sheets.values()) or 1
        self.highlights: defaultdict[str, list[Highlight]] = defaultdict(list)  # by file
        self.changed_words: defaultdict[str, list[Span]] = defaultdict(list)

    def offset(self, place: Place) -> int:
        return self.sheets[place.file].base + place.start

    def html(self, translator: Translator) -> dict[str, Markup]:
        """The texts by file. What counts lies on top of what does not, and a short passage on top of a long one."""
        for highlights in self.highlights.values():
            highlights.sort(key=lambda highlight: (bool(highlight.reason), highlight.span.length))
        return {
            file: mark_up(sheet, self.highlights[file], self.changed_words[file], translator)
            for file, sheet in self.sheets.items()
        }


def pair_page(report: Report, case: Case, translator: Translator, tokenize: Tokenizer) -> dict[str, object]:
    """What pair.html shows. Passages are numbered in the order of the left text."""
    pair = case.pair
    a = Pane(report, "a", case.a, pair.share_a, {passage.a.file for passage in pair.passages})
    b = Pane(report, "b", case.b, pair.share_b, {passage.b.file for passage in pair.passages})
    passages = sorted(pair.passages, key=lambda passage: (a.offset(passage.a), b.offset(passage.b)))
    for number, passage in enumerate(passages, start=1):
        _add_passage(number, passage, a, b)
    return {
        "case": case,
        "panes": [(pane, pane.html(translator)) for pane in (a, b)],
        "rows": [_row(passage, a, b) for passage in passages],
        "numbered": len(passages) <= MOST_NUMBERED_BOXES,
        "points": _points(report, passages, a, b, tokenize),
        "grid": GRID,
    }


def _add_passage(number: int, passage: PlacedPassage, a: Pane, b: Pane) -> None:
    """Highlight a passage on both sides, and underline the words in which they differ."""
    x, y, reason = passage.a, passage.b, passage.excluded or ""
    a.highlights[x.file].append(Highlight(span_of(x), number, reason, f"#b{number}", f"a{number}"))
    b.highlights[y.file].append(Highlight(span_of(y), number, reason, f"#a{number}", f"b{number}"))
    text_a, text_b = a.sheets[x.file].text, b.sheets[y.file].text
    if not reason and text_a[x.start : x.end] != text_b[y.start : y.end]:
        in_a, in_b = changed_words(text_a, text_b, Passage(span_of(x), span_of(y), passage.change))
        a.changed_words[x.file] += in_a
        b.changed_words[y.file] += in_b


def _row(passage: PlacedPassage, a: Pane, b: Pane) -> Row:
    x, y = passage.a, passage.b
    in_a, in_b = a.sheets[x.file], b.sheets[y.file]
    width, height = x.end - x.start, y.end - y.start
    top = round(CANVAS - scaled(b.offset(y) + height, b.length), 2)
    box = Box(scaled(a.offset(x), a.length), top, scaled(width, a.length), scaled(height, b.length))
    return Row(passage, in_a.text[x.start : x.start + min(width, OPENING)], in_a.range_of(x), in_b.range_of(y), box)


def _points(report: Report, passages: Sequence[PlacedPassage], a: Pane, b: Pane, tokenize: Tokenizer) -> str:
    """The matching points as an SVG path. Each text runs away from the lower left corner, as in Zou et al."""
    files = {(passage.a.file, passage.b.file) for passage in passages} or set(product(a.sheets, b.sheets))
    detector = detector_for(report.method)
    dots: set[tuple[int, int]] = set()
    for file_a, file_b in files:
        x, y = a.sheets[file_a], b.sheets[file_b]
        points = detector.sample_points(tokenize(x.text), tokenize(y.text), MOST_POINTS // len(files) + 1)
        dots.update(map(tuple, (np.add(points, (x.base, y.base)) * GRID // (a.length, b.length)).tolist()))
    return "".join([f"M{x} {GRID - y}h0" for x, y in sorted(dots)])
