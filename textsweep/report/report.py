"""All that a report is made from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from textsweep.evidence.results import Results
from textsweep.matching.passage import Excluded
from textsweep.method import Method
from textsweep.reading.document import Document
from textsweep.style.result import StyleResult
from textsweep.text.span import Span

PairKey = tuple[str, str]  # a pair's `a` and `b`
Verdict = Literal["confirmed", "dismissed"]


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One file as the pages show it."""

    document: Document
    excluded: tuple[Excluded, ...] = ()
    style: StyleResult | None = None
    withheld: tuple[Span, ...] = ()  # the blanked parts of another course's text


@dataclass(frozen=True, slots=True)
class Review:
    verdict: Verdict
    note: str


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    results: Results
    exhibit: Callable[[str, str], Exhibit | None]  # by submission id and file; None for a file that was not read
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
