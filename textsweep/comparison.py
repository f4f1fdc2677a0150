"""Comparing texts outside any class: all shared text is reported, and nothing is excluded."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textsweep.detectors import detector_for
from textsweep.findings.shares import share
from textsweep.model.method import Method
from textsweep.model.passage import Passage

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Comparison:
    share_a: float
    share_b: float
    passages: tuple[Passage, ...]


def compare_pairs(pairs: Sequence[tuple[K, K]], text_of: Callable[[K], str], method: Method) -> Iterator[Comparison]:
    """Compare each pair. A text is tokenized once, and dropped after its last pair."""
    from textsweep.text.tokenized import TokenizedText

    detector = detector_for(method)
    last_use = {key: turn for turn, pair in enumerate(pairs) for key in pair}
    tokenized: dict[K, TokenizedText] = {}
    for turn, pair in enumerate(pairs):
        for key in set(pair) - tokenized.keys():
            tokenized[key] = TokenizedText(text_of(key))
        a, b = tokenized[pair[0]], tokenized[pair[1]]
        passages = tuple(detector.position(a, b))
        yield Comparison(
            share([p.a for p in passages], len(a.text)), share([p.b for p in passages], len(b.text)), passages
        )
        for key in set(pair):
            if last_use[key] == turn:
                del tokenized[key]


def by_neighbourhood(pairs: Sequence[tuple[K, K]]) -> list[tuple[K, K]]:
    """The distinct pairs, with those that share a text close together, so that batches seldom need the same text."""
    touching: dict[K, list[tuple[K, K]]] = defaultdict(list)
    for pair in pairs:
        for key in pair:
            touching[key].append(pair)
    ordered: dict[tuple[K, K], None] = {}
    for start in list(touching):
        frontier = [start]
        while frontier:
            for pair in touching.pop(frontier.pop(), ()):
                ordered[pair] = None
                frontier += pair
    return list(ordered)
