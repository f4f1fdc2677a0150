"""Find copied passages and changes of style in English, Chinese and Russian prose."""

from textsweep.api import check, check_style, compare, read
from textsweep.comparison import Comparison
from textsweep.errors import TextsweepError
from textsweep.findings.results import Results
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.passage import Change, Passage
from textsweep.model.span import Span
from textsweep.style.result import StyleResult, StyleSpan

__all__ = [
    "Change",
    "Comparison",
    "Document",
    "Method",
    "Passage",
    "Results",
    "Span",
    "StyleResult",
    "StyleSpan",
    "TextsweepError",
    "check",
    "check_style",
    "compare",
    "read",
]
