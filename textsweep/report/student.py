"""The student page: one submission against all of its sources, and its style."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from textsweep.findings.results import StyleFlag
from textsweep.locale.translator import Translator
from textsweep.model.span import Span, merge, subtract
from textsweep.report.charts import StyleChart, style_chart
from textsweep.report.excerpts import excerpt
from textsweep.report.highlights import Highlight, mark_up, show_masks
from textsweep.report.ranking import Ranking, Source, Standing
from textsweep.report.report import Report
from textsweep.report.sheets import Sheet, lay_out, span_of

# The first sources are numbered wherever they occur. A later one is numbered only where it adds text, or a model
# answer that hundreds share would start with hundreds of numbers.
ALWAYS_NUMBERED = 5
MOST_RINGS = 5  # the largest are listed
OPENING = 80  # characters of a ring's passage


@dataclass(frozen=True, slots=True)
class StylePanel:
    file: str
    note: str | None
    chart: StyleChart | None
    flags: list[tuple[StyleFlag, str]]  # each with its text


def student_page(report: Report, ranking: Ranking, standing: Standing, translator: Translator) -> dict[str, object]:
    """What student.html shows."""
    student = standing.submission
    highlights = _highlights(standing.sources)
    sheets = _without_copies(lay_out(report, student.id, student.files), highlights)
    flags = {file: [flag for flag in student.style if flag.file == file] for file in sheets}
    return {
        "standing": standing,
        "student": student,
        "unread": ranking.not_checked.get(student.id, ()),
        "texts": [
            (file, mark_up(sheet, highlights[file], [Span(flag.start, flag.end) for flag in flags[file]], translator))
            for file, sheet in sheets.items()
        ],
        "sources": [(source, " ".join(_ranges(source, sheets))) for source in standing.sources],
        "rings": [
            (excerpt(report, held, translator, OPENING), len(ring.holders))
            for ring in ranking.rings_of([student.id])[:MOST_RINGS]
            for held in ring.holders
            if held.submission == student.id
        ],
        "panels": [panel for file, sheet in sheets.items() if (panel := _style_panel(sheet, flags[file], translator))],
    }


def _without_copies(sheets: Mapping[str, Sheet], marked: Container[str]) -> dict[str, Sheet]:
    """Passages are placed in the first of two identical files, so the second would look clean."""
    first = {sheet.text: file for file, sheet in reversed(list(sheets.items()))}
    return {file: sheet for file, sheet in sheets.items() if file in marked or first[sheet.text] == file}


def _highlights(sources: Sequence[Source]) -> defaultdict[str, list[Highlight]]:
    """By file: what counts, best source first, then what is excluded."""
    highlights: defaultdict[str, list[Highlight]] = defaultdict(list)
    covered: defaultdict[str, list[Span]] = defaultdict(list)
    excluded: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for number, source in enumerate(sources, start=1):
        counted = defaultdict(list)
        for place, passage in source.places:
            if passage.excluded:
                excluded[place.file, passage.excluded].append(span_of(place))
            else:
                counted[place.file].append(span_of(place))
        for file, spans in counted.items():
            for span in merge(spans):
                numbered = number <= ALWAYS_NUMBERED or subtract([span], covered[file])
                highlights[file].append(Highlight(span, number, link=f"../{source.case.path}" if numbered else ""))
            covered[file] = merge([*covered[file], *spans])
    for (file, reason), spans in excluded.items():
        highlights[file] += [Highlight(span, 0, reason) for span in subtract(spans, covered[file])]
    return highlights


def _ranges(source: Source, sheets: Mapping[str, Sheet]) -> Iterator[str]:
    for place, passage in source.places:
        if passage.excluded is None:
            yield sheets[place.file].range_of(span_of(place))


def _style_panel(sheet: Sheet, flags: Sequence[StyleFlag], translator: Translator) -> StylePanel | None:
    style = sheet.exhibit.style
    if style is None and not flags:
        return None
    spans = [Span(flag.start, flag.end) for flag in flags]
    chart = style_chart(style.curve, spans, len(sheet.text)) if style and style.curve.starts else None
    quoted = [(flag, show_masks(sheet.text[flag.start : flag.end], translator)) for flag in flags]
    return StylePanel(sheet.file, style.note if style else None, chart, quoted)
