"""The text of a document that is in neither side of a share: template, bibliography and quotations."""

from collections.abc import Sequence

import numpy as np

from textsweep.detectors.scoring.templates import template_words
from textsweep.model.document import Document
from textsweep.model.passage import Excluded, Exclusion
from textsweep.model.span import Span, subtract
from textsweep.text.bibliography import find_bibliography
from textsweep.text.quotations import find_quotations
from textsweep.text.tokenized import TokenizedText


def find_exclusions(
    document: Document, templates: Sequence[TokenizedText], tokenized: TokenizedText | None = None
) -> tuple[Excluded, ...]:
    """The excluded spans, sorted and disjoint. Where reasons overlap, a template wins and a quotation loses.

    A caller that has the document's text prepared passes it, to save splitting it again.
    """
    found = {
        Exclusion.TEMPLATE: _template_spans(tokenized or TokenizedText(document.text), templates) if templates else [],
        Exclusion.BIBLIOGRAPHY: find_bibliography(document.text),
        Exclusion.QUOTATION: find_quotations(document.text, document.block_quotes),
    }
    excluded: list[Excluded] = []
    for reason, spans in found.items():
        if spans:
            excluded += [Excluded(span, reason) for span in subtract(spans, [taken.span for taken in excluded])]
    return tuple(sorted(excluded, key=lambda taken: taken.span))


def _template_spans(tokenized: TokenizedText, templates: Sequence[TokenizedText]) -> list[Span]:
    edges = np.flatnonzero(np.diff(template_words(tokenized, templates), prepend=False, append=False)).tolist()
    return [tokenized.span_of(first, after) for first, after in zip(edges[::2], edges[1::2], strict=True)]
