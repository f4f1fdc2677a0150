"""How much of a document or a submission is covered by passages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from textsweep.model.span import Span, subtract

_PLACES = 4


@dataclass(frozen=True, slots=True)
class Extent:
    """One of a submission's documents, as far as a share needs it."""

    length: int
    excluded: Sequence[Span]
    repeats: Mapping[int, Sequence[Span]]  # its text that another of the submission's documents has too, by that one


def share(spans: Iterable[Span], length: int, excluded: Iterable[Span] = ()) -> float:
    """The part of a text that the spans cover. Excluded text is in neither the numerator nor the denominator."""
    return _ratio(*_measure(spans, length, list(excluded)))


def submission_share(documents: Mapping[int, Extent], spans: Mapping[int, Sequence[Span]]) -> float:
    """The covered part of several documents. Text that a draft or a second format repeats is measured once.

    It is measured in the document with the most covered text, so that an earlier draft cannot dilute the share.
    """

    def rank(number: int) -> tuple[int, int]:
        document = documents[number]
        return -_measure(spans.get(number, ()), document.length, document.excluded)[0], number

    covered = total = 0
    measured: set[int] = set()
    for number in sorted(documents, key=rank) if len(documents) > 1 else documents:
        document = documents[number]
        repeated = [span for other, own in document.repeats.items() if other in measured for span in own]
        part, whole = _measure(spans.get(number, ()), document.length, [*document.excluded, *repeated])
        covered, total = covered + part, total + whole
        measured.add(number)
    return _ratio(covered, total)


def _measure(spans: Iterable[Span], length: int, excluded: Sequence[Span]) -> tuple[int, int]:
    covered, total = subtract(spans, excluded), subtract([Span(0, length)], excluded)
    return sum(span.length for span in covered), sum(span.length for span in total)


def _ratio(covered: int, total: int) -> float:
    return round(covered / total, _PLACES) if total else 0.0
