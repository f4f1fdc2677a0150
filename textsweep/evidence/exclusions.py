"""The text of a document that is in neither side of a share: template, bibliography and quotations."""

from collections.abc import Sequence

import numpy as np

from textsweep.matching.passage import Excluded, Exclusion
from textsweep.matching.prepared import Prepared
from textsweep.matching.templates import template_words
from textsweep.reading.document import Document
from textsweep.text.bibliography import find_bibliography
from textsweep.text.quotations import find_quotations
from textsweep.text.span import Span, subtract


def find_exclusions(
    document: Document, templates: Sequence[Prepared], prepared: Prepared | None = None
) -> tuple[Excluded, ...]:
    """Sorted and disjoint. Where reasons overlap, the template comes first and a quotation last.

    A caller that has the document's text prepared passes it, to save splitting it again.
    """
    found = {
        Exclusion.TEMPLATE: _template_spans(prepared or Prepared(document.text), templates) if templates else [],
        Exclusion.BIBLIOGRAPHY: find_bibliography(document.text),
        Exclusion.QUOTATION: find_quotations(document.text, document.block_quotes),
    }
    excluded: list[Excluded] = []
    for reason, spans in found.items():
        if spans:
            excluded += [Excluded(span, reason) for span in subtract(spans, [taken.span for taken in excluded])]
    return tuple(sorted(excluded, key=lambda taken: taken.span))


def _template_spans(prepared: Prepared, templates: Sequence[Prepared]) -> list[Span]:
    edges = np.flatnonzero(np.diff(template_words(prepared, templates), prepend=False, append=False)).tolist()
    return [prepared.span_of(first, after) for first, after in zip(edges[::2], edges[1::2], strict=True)]
