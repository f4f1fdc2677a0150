"""The data that a report is made from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from textsweep.findings.results import Results
from textsweep.findings.rings import Holding
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.passage import Excluded
from textsweep.model.review import PairKey, Review
from textsweep.model.span import Span
from textsweep.style.result import StyleResult


@dataclass(frozen=True, slots=True)
class DocumentView:
    """One file as the pages show it."""

    document: Document
    excluded: tuple[Excluded, ...] = ()
    style: StyleResult | None = None
    withheld: tuple[Span, ...] = ()  # the blanked parts of another course's text


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    results: Results
    exhibit: Callable[[str, str], DocumentView | None]  # by submission id and file; None for a file that was not read
    method: Method = Method.DEFAULT
    style_checked: bool = True
    templates: tuple[str, ...] = ()
    archives: tuple[str, ...] = ()
    grouping: str = ""  # how files were grouped into submissions
    finished: str = ""  # ISO 8601
    seconds: float = 0.0
    new_pairs: frozenset[PairKey] | None = None  # since the last sweep; None for a first sweep
    reviews: Mapping[PairKey, Review] = field(default_factory=dict)
    full_names: Mapping[str, str] = field(default_factory=dict)  # by submission id, where `author` is only a login

    def excerpt(self, holding: Holding, longest: int) -> str:
        """One student's wording of a ring's passage, cut after `longest` characters."""
        view = self.exhibit(holding.submission, holding.file)
        text = view.document.text[holding.start : holding.end] if view else ""
        return text[:longest] + "…" * (len(text) > longest)
