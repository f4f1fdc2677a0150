"""The student page: one submission against all of its sources, and its style."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from textsweep.locale.translator import Translator
from textsweep.model.span import Span, merge, subtract
from textsweep.report.charts import style_chart
from textsweep.report.highlights import Highlight, mark_up
from textsweep.report.ranking import RankedStudent, Ranking, Source
from textsweep.report.sheets import Sheet, lay_out, span_of

# The first sources are numbered wherever they occur. A later one is numbered only where it adds text, or a model
# answer that hundreds share would start with hundreds of numbers.
ALWAYS_NUMBERED = 5
MOST_RINGS = 5  # the largest are listed
OPENING = 80  # characters of a ring's passage


def student_page(ranking: Ranking, entry: RankedStudent, translator: Translator) -> dict[str, object]:
    """What student.html shows."""
    student = entry.submission
    highlights = _highlights(entry.sources)
    sheets = _without_copies(lay_out(ranking.report, student.id, student.files), highlights)
    texts, style_panels = {}, []
    for file, sheet in sheets.items():
        style, flags = sheet.view.style, [flag for flag in student.style if flag.file == file]
        flagged = [Span(flag.start, flag.end) for flag in flags]
        texts[file] = mark_up(sheet, highlights[file], flagged, translator)
        if style or flags:
            chart = style_chart(style.curve, flagged, len(sheet.text)) if style and style.curve.starts else None
            style_panels.append((sheet, chart, flags))
    return {
        "entry": entry,
        "student": student,
        "texts": texts,
        "sources": [(source, " ".join(_ranges(source, sheets))) for source in entry.sources],
        "rings": [
            (ranking.report.excerpt(held, OPENING), len(ring.holders))
            for ring in ranking.rings_of([student.id])[:MOST_RINGS]
            for held in ring.holders
            if held.submission == student.id
        ],
        "panels": style_panels,
    }


def _without_copies(sheets: Mapping[str, Sheet], marked: Container[str]) -> dict[str, Sheet]:
    """Leave out the second of two identical files: passages are placed in the first, so it would look clean."""
    first = {sheet.text: file for file, sheet in reversed(list(sheets.items()))}
    return {file: sheet for file, sheet in sheets.items() if file in marked or first[sheet.text] == file}


def _highlights(sources: Sequence[Source]) -> defaultdict[str, list[Highlight]]:
    """The highlights by file: what counts, best source first, then what is excluded."""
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
            yield sheets[place.file].range_of(place)
