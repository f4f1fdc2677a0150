"""What the style check finds."""

from dataclasses import dataclass

from textsweep.model.message import Message


@dataclass(frozen=True, slots=True)
class StyleSpan:
    start: int
    end: int
    score: float  # 0 to 1
    flagged: bool
    reasons: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class StyleCurve:
    """One value for each judged sentence."""

    starts: tuple[int, ...] = ()
    suspicion: tuple[float, ...] = ()  # 0 to 1
    qsum_length: tuple[float, ...] = ()  # cumulative deviation of sentence length
    qsum_habit: tuple[float, ...] = ()  # the same for Morton's habit words


@dataclass(frozen=True, slots=True)
class StyleResult:
    """Spans come most suspect first. A text too short to judge has none, and a note that says so."""

    spans: tuple[StyleSpan, ...]
    curve: StyleCurve = StyleCurve()
    note: Message | None = None

    @property
    def flagged(self) -> tuple[StyleSpan, ...]:
        return tuple(span for span in self.spans if span.flagged)
