"""The pair page: two submissions side by side, and the plot of what they share."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from textsweep.detectors import detector_for
from textsweep.detectors.changes import changed_words
from textsweep.findings.results import Place, PlacedPassage, SubmissionResult
from textsweep.locale.translator import Translator
from textsweep.model.passage import Passage
from textsweep.model.span import Span
from textsweep.report.charts import CANVAS, Box, scaled
from textsweep.report.highlights import Highlight, mark_up, show_masks
from textsweep.report.ranking import Case, Ranking
from textsweep.report.report import Report
from textsweep.report.sheets import Sheet, lay_out, span_of
from textsweep.report.templating import colour
from textsweep.text.tokenized import TokenizedText

MOST_POINTS = 1_200  # a diagonal of more points looks no different
MOST_NUMBERED_BOXES = 40  # more numbers would cover the plot
OPENING = 48  # characters of a passage in its row
GRID = 400  # the plot's points are rounded to about a pixel

Sheets = Mapping[str, Sheet]
Changed = defaultdict[str, list[Span]]  # by file


@dataclass(frozen=True, slots=True)
class Pane:
    side: str
    submission: SubmissionResult
    name: str
    path: str | None
    share: float
    texts: list[tuple[str, Markup]]
    other_files: list[str]  # in which the pair shares nothing


@dataclass(frozen=True, slots=True)
class Row:
    """A passage in the table and in the plot."""

    passage: PlacedPassage
    colour: str
    opening: str
    range_a: str
    range_b: str
    box: Box


def pair_page(
    report: Report, ranking: Ranking, case: Case, translator: Translator, prepare: Callable[[str], TokenizedText]
) -> dict[str, object]:
    """What pair.html shows. Passages are numbered in the order of the left text."""
    a = _sheets(report, case.a, [passage.a for passage in case.pair.passages])
    b = _sheets(report, case.b, [passage.b for passage in case.pair.passages])
    passages = sorted(case.pair.passages, key=lambda p: (a[p.a.file].base + p.a.start, b[p.b.file].base + p.b.start))
    changed_a, changed_b = _changed_words(passages, a, b)

    def pane(side: str, submission: SubmissionResult, share: float, sheets: Sheets, changed: Changed) -> Pane:
        highlights = _highlights(passages, side)
        texts = [(file, mark_up(sheet, highlights[file], changed[file], translator)) for file, sheet in sheets.items()]
        other_files = [file for file in submission.files if file not in sheets]
        return Pane(side, submission, ranking.name(submission), ranking.path(submission), share, texts, other_files)

    return {
        "case": case,
        "panes": [
            pane("a", case.a, case.pair.share_a, a, changed_a),
            pane("b", case.b, case.pair.share_b, b, changed_b),
        ],
        "rows": [_row(number, passage, a, b, translator) for number, passage in enumerate(passages, start=1)],
        "numbered": len(passages) <= MOST_NUMBERED_BOXES,
        "points": _points(report, passages, a, b, prepare),
        "grid": GRID,
    }


def _sheets(report: Report, submission: SubmissionResult, places: Sequence[Place]) -> Sheets:
    sharing = {place.file for place in places}
    return lay_out(report, submission.id, [file for file in submission.files if file in sharing or not sharing])


def _highlights(passages: Sequence[PlacedPassage], side: str) -> defaultdict[str, list[Highlight]]:
    """By file. What counts lies on top of what does not, and a short passage on top of a long one around it."""
    highlights = defaultdict(list)
    for number, passage in enumerate(passages, start=1):
        place, other = (passage.a, "b") if side == "a" else (passage.b, "a")
        highlights[place.file].append(
            Highlight(span_of(place), number, passage.excluded or "", f"#{other}{number}", f"{side}{number}")
        )
    for in_file in highlights.values():
        in_file.sort(key=lambda highlight: (bool(highlight.reason), highlight.span.length))
    return highlights


def _changed_words(passages: Sequence[PlacedPassage], a: Sheets, b: Sheets) -> tuple[Changed, Changed]:
    changed_a: Changed = defaultdict(list)
    changed_b: Changed = defaultdict(list)
    for passage in passages:
        x, y = passage.a, passage.b
        text_a, text_b = a[x.file].text, b[y.file].text
        if passage.excluded is None and text_a[x.start : x.end] != text_b[y.start : y.end]:
            in_a, in_b = changed_words(text_a, text_b, Passage(span_of(x), span_of(y), passage.change))
            changed_a[x.file] += in_a
            changed_b[y.file] += in_b
    return changed_a, changed_b


def _length(sheets: Sheets) -> int:
    return sum(len(sheet.text) for sheet in sheets.values()) or 1


def _row(number: int, passage: PlacedPassage, a: Sheets, b: Sheets, translator: Translator) -> Row:
    x, y = passage.a, passage.b
    width, height = _length(a), _length(b)
    in_a, in_b = a[x.file], b[y.file]
    box = Box(
        scaled(in_a.base + x.start, width),
        round(CANVAS - scaled(in_b.base + y.end, height), 2),
        scaled(x.end - x.start, width),
        scaled(y.end - y.start, height),
    )
    opening = show_masks(in_a.text[x.start : min(x.end, x.start + OPENING)], translator)
    tint = "grey" if passage.excluded else colour(number)
    return Row(passage, tint, opening, in_a.range_of(span_of(x)), in_b.range_of(span_of(y)), box)


def _points(
    report: Report,
    passages: Sequence[PlacedPassage],
    a: Sheets,
    b: Sheets,
    prepare: Callable[[str], TokenizedText],
) -> str:
    """An SVG path of dots. Each text runs away from the lower left corner, as in Zou et al."""
    files = {(passage.a.file, passage.b.file) for passage in passages} or {(x, y) for x in a for y in b}
    dots: set[tuple[int, int]] = set()
    for file_a, file_b in files:
        x, y = a[file_a], b[file_b]
        points = detector_for(report.method).sample_points(
            prepare(x.text), prepare(y.text), MOST_POINTS // len(files) + 1
        )
        dots.update(map(tuple, (np.add(points, (x.base, y.base)) * GRID // (_length(a), _length(b))).tolist()))
    return "".join([f"M{x} {GRID - y}h0" for x, y in sorted(dots)])
