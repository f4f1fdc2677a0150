"""A table of figures, printed as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        header, *rows = (f"| {' | '.join(cells)} |" for cells in (self.header, *self.rows))
        return "\n".join([header, "|---" * len(self.header) + "|", *rows])


def percent(outcomes: Sequence[float], decimals: int = 0) -> str:
    """The mean of values between 0 and 1, in percent, or a dash if there are none."""
    return f"{100 * sum(outcomes) / len(outcomes):.{decimals}f}" if outcomes else "–"


def tally(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes):,} of {len(outcomes):,}"
