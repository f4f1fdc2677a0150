"""Rings: passages that three or more submissions have, each with all of its holders.

A large ring has only some of its pairs, so its holders are found by following the passage from pair to pair.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textsweep.findings.results import Pair
from textsweep.model.passage import Change

_SMALLEST_RING = 3
# Two stretches of a file are the same passage if they overlap by this share of the longer. So a paragraph is not taken
# for the essay around it, which would make a holder of the essay out of everyone who has the paragraph.
_SAME_PASSAGE = 0.6


@dataclass(frozen=True, slots=True, order=True)
class Holding:
    """Where one submission has a passage."""

    submission: str
    file: str
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Holding") -> int:
        return min(self.end, other.end) - max(self.start, other.start) if self.file == other.file else 0


@dataclass(frozen=True, slots=True)
class Ring:
    holders: tuple[Holding, ...]  # one for each submission, sorted by its id


class _Link(NamedTuple):
    """The other side of a pair's passage."""

    other: Holding
    is_verbatim: bool


_Links = Mapping[tuple[str, str], Mapping[Holding, Sequence[_Link]]]  # by submission and file, then by the near side


def find_rings(pairs: Iterable[Pair]) -> list[Ring]:
    """The rings, largest first. A piece of another ring's passage is left out, unless it has a holder of its own."""
    links = _link(pairs)
    rings = []
    reached: set[Holding] = set()
    for seed in sorted((side for sides in links.values() for side in sides), key=lambda side: (-side.length, side)):
        if seed not in reached:
            places = _follow(seed, links)
            reached.update(*places.values())
            if len(places) >= _SMALLEST_RING:
                rings.append(Ring(tuple(sorted(map(typical, places.values())))))
    rings.sort(key=lambda ring: (-len(ring.holders), -typical(ring.holders).length, ring.holders))
    return list(_without_pieces(rings))


def typical(holdings: Iterable[Holding]) -> Holding:
    """The holding of median length."""
    ordered = sorted(holdings, key=lambda holding: (holding.length, holding))
    return ordered[len(ordered) // 2]


def _link(pairs: Iterable[Pair]) -> _Links:
    links: dict[tuple[str, str], dict[Holding, list[_Link]]] = defaultdict(lambda: defaultdict(list))
    for pair in pairs:
        for passage in pair.passages:
            if passage.excluded is None:
                a = Holding(pair.a, passage.a.file, passage.a.start, passage.a.end)
                b = Holding(pair.b, passage.b.file, passage.b.start, passage.b.end)
                for near, far in ((a, b), (b, a)):
                    links[near.submission, near.file][near].append(_Link(far, passage.change is Change.VERBATIM))
    return links


def _follow(seed: Holding, links: _Links) -> dict[str, set[Holding]]:
    """Every place of the seed's passage, by submission."""
    places = defaultdict(set, {seed.submission: {seed}})
    pending = [seed]
    while pending:
        here = pending.pop()
        for side, linked in links[here.submission, here.file].items():
            overlap = here.overlap(side)
            if overlap >= _SAME_PASSAGE * max(here.length, side.length):
                found = [link.other for link in linked] if side == here else [side]
            elif overlap >= _SAME_PASSAGE * here.length:
                # A verbatim copy of a longer stretch, such as the same file, has the passage too.
                copies = (link.other for link in linked if link.is_verbatim and link.other.submission not in places)
                found = [_within(copy, here, side) for copy in copies]
            else:
                continue
            for place in found:
                if place not in places[place.submission]:
                    places[place.submission].add(place)
                    pending.append(place)
    return places


def _within(copy: Holding, part: Holding, whole: Holding) -> Holding:
    """Where a part of the whole lies in its copy."""
    offsets = max(part.start, whole.start) - whole.start, min(part.end, whole.end) - whole.start
    start, end = (copy.start + offset * copy.length // whole.length for offset in offsets)
    return Holding(copy.submission, copy.file, start, end)


def _without_pieces(rings: Iterable[Ring]) -> Iterator[Ring]:
    listed: dict[str, list[Holding]] = defaultdict(list)
    for ring in rings:
        if not all(_is_within(holding, listed[holding.submission]) for holding in ring.holders):
            for holding in ring.holders:
                listed[holding.submission].append(holding)
            yield ring


def _is_within(holding: Holding, others: Iterable[Holding]) -> bool:
    return any(holding.overlap(other) >= _SAME_PASSAGE * holding.length for other in others)
