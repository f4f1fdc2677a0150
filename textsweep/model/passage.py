"""What positioning finds."""

from dataclasses import dataclass
from enum import StrEnum

from textsweep.model.span import Span


class Change(StrEnum):
    VERBATIM = "verbatim"
    LIGHT = "lightly edited"
    REWORDED = "reworded"


class Exclusion(StrEnum):
    TEMPLATE = "template"
    QUOTATION = "quotation"
    BIBLIOGRAPHY = "bibliography"
    COMMON = "common"


@dataclass(frozen=True, slots=True)
class Passage:
    """Text that two documents share. It counts unless it is excluded."""

    a: Span
    b: Span
    change: Change
    excluded: Exclusion | None = None


@dataclass(frozen=True, slots=True)
class Excluded:
    """Text of one document that is in neither side of a share."""

    span: Span
    reason: Exclusion
