"""The text that stands for a ring's passage on the pages."""

from textsweep.findings.rings import Holding
from textsweep.locale.translator import Translator
from textsweep.report.highlights import show_masks
from textsweep.report.report import Report


def excerpt(report: Report, holding: Holding, translator: Translator, longest: int) -> str:
    """The holder's wording of the passage, cut after `longest` characters."""
    exhibit = report.exhibit(holding.submission, holding.file)
    text = exhibit.document.text[holding.start : holding.end] if exhibit else ""
    return show_masks(text[:longest], translator) + "…" * (len(text) > longest)
