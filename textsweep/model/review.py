"""An instructor's mark on a pair."""

from dataclasses import dataclass
from typing import Literal

PairKey = tuple[str, str]  # a pair's `a` and `b`
Verdict = Literal["confirmed", "dismissed"]


@dataclass(frozen=True, slots=True)
class Review:
    verdict: Verdict
    note: str
