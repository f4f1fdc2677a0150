"""A document's text as HTML, with its passages marked.

The text is cut wherever a highlight starts or ends, so elements never overlap and the browser never counts characters.
Numbers, reasons and page breaks are empty elements that the stylesheet fills: the text of the HTML is the document's.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup, escape

from textsweep.locale.translator import Translator
from textsweep.model.message import Message
from textsweep.model.span import Span, merge, subtract
from textsweep.report.sheets import Sheet
from textsweep.report.templating import colour

LONGEST_WHOLE_TEXT = 200_000  # a long thesis; beyond it a page would grow with the book, not with the findings
CONTEXT = 1_000  # characters kept around each highlight of a longer text


@dataclass(frozen=True, slots=True)
class Highlight:
    span: Span
    item: int  # the number of the passage or source that it belongs to; 0 for none
    reason: str = ""  # why it does not count
    link: str = ""  # where its number leads; it shows no number without one
    anchor: str = ""


def mark_up(
    sheet: Sheet, highlights: Sequence[Highlight], underlined: Sequence[Span], translator: Translator
) -> Markup:
    """The file's text as HTML. Where highlights overlap, the earlier one in the list gives the colour."""
    text, excluded = sheet.text, sheet.view.excluded
    layers = [*(Highlight(part.span, 0, part.reason) for part in excluded), *highlights]
    underlined = merge(underlined)
    shown = [*(highlight.span for highlight in highlights), *underlined]
    gaps = {gap.start: gap.end for gap in merge([*_omitted(shown, len(text)), *sheet.view.withheld])}
    inserts = _inserts(sheet, layers, translator)
    opening, closing = defaultdict(list), defaultdict(list)
    for layer, highlight in enumerate(layers):
        opening[highlight.span.start].append(layer)
        closing[highlight.span.end].append(layer)

    cuts = sorted({0, len(text), *opening, *closing, *inserts, *gaps, *gaps.values()})
    html: list[str] = []
    active: set[int] = set()
    shown_from = 0
    for start, end in pairwise(cuts):
        active.update(opening.get(start, ()))
        active.difference_update(closing.get(start, ()))
        if start in gaps:
            shown_from = gaps[start]
            note = Message(
                "{count} character with no shared text is left out here",
                "{count} characters with no shared text are left out here",
                count=shown_from - start,
            )
            html.append(_label("gap", translator.message(note)))
        if start >= shown_from:
            html += inserts.get(start, ())
            piece = _underline(text, start, end, underlined)
            html.append(_highlight(piece, sheet.base + start, [layers[n] for n in sorted(active)]) if active else piece)
    return Markup("".join(html))


def _label(kind: str, text: str) -> str:
    return f'<span class="{kind}" data-label="{escape(text)}"></span>'


@lru_cache(1024)
def _page_break(number: int, translator: Translator) -> str:
    return _label("page", translator.message(Message("page {page}", page=number)))


def _omitted(shown: list[Span], length: int) -> list[Span]:
    """The stretches that are left out of a very long text."""
    if length <= LONGEST_WHOLE_TEXT:
        return []
    far = subtract([Span(0, length)], (Span(span.start - CONTEXT, span.end + CONTEXT) for span in shown))
    return [gap for gap in far if gap.length > CONTEXT]


def _inserts(sheet: Sheet, layers: Sequence[Highlight], translator: Translator) -> dict[int, list[str]]:
    """The page breaks, numbers and reasons, by offset."""
    inserts = defaultdict(list)
    for number, offset in enumerate(sheet.view.document.pages[1:], start=2):
        inserts[offset].append(_page_break(number, translator))
    labelled = merge(part.span for part in sheet.view.excluded)
    for layer, highlight in enumerate(layers):
        at, item = highlight.span.start, highlight.item
        if highlight.link:
            anchor = f' id="{highlight.anchor}"' if highlight.anchor else ""
            tint = "grey" if highlight.reason else colour(item)
            inserts[at].append(f'<a class="tag {tint}"{anchor} href="{highlight.link}" data-item="{item}"></a>')
        # A passage inside a quotation need not repeat the label that the quotation has.
        if highlight.reason and not (layer >= len(sheet.view.excluded) and _overlaps(labelled, highlight.span)):
            inserts[at].append(_label("reason", translator.message(Message(highlight.reason))))
    return inserts


def _first_ending_after(spans: Sequence[Span], offset: int) -> int:
    return bisect_right(spans, offset, key=lambda span: span.end)


def _overlaps(spans: Sequence[Span], span: Span) -> bool:
    first = _first_ending_after(spans, span.start)
    return first < len(spans) and spans[first].start < span.end


def _underline(text: str, start: int, end: int, underlined: Sequence[Span]) -> str:
    html = []
    for number in range(_first_ending_after(underlined, start), len(underlined)):
        span = underlined[number]
        if span.start >= end:
            break
        left, right = max(start, span.start), min(end, span.end)
        html += [escape(text[start:left]), "<u>", escape(text[left:right]), "</u>"]
        start = right
    return "".join([*html, escape(text[start:end])])


def _highlight(html: str, offset: int, covering: Sequence[Highlight]) -> str:
    top = covering[0]
    item = next((highlight.item for highlight in covering if highlight.item), None)
    place = f'data-at="{offset}" data-item="{item}"' if item else ""
    if top.reason:
        return f'<span class="excluded" {place}>{html}</span>'
    overlap = " overlap" if len(covering) > 1 and not covering[1].reason else ""
    return f'<mark class="{colour(top.item)}{overlap}" {place}>{html}</mark>'
