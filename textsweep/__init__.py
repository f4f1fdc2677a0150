"""Find copied passages and changes of style in English, Chinese and Russian prose."""

from textsweep.api import check_style, compare, read
from textsweep.comparison import Comparison
from textsweep.errors import TextsweepError
from textsweep.matching.passage import Change, Passage
from textsweep.method import Method
from textsweep.reading.document import Document
from textsweep.style.result import StyleResult, StyleSpan
from textsweep.text.span import Span

__all__ = [
    "Change",
    "Comparison",
    "Document",
    "Method",
    "Passage",
    "Span",
    "StyleResult",
    "StyleSpan",
    "TextsweepError",
    "check_style",
    "compare",
    "read",
]
