"""Groups of three or more submissions that are tied by copying.

A pair is a tie if it is a large part of either submission, or if its text is also in another pair of one of the two:
one passage went round. Short passages that have nothing to do with each other tie nobody, however long their chain.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from textsweep.findings.results import Group, Pair

_LARGE_SHARE = 0.2  # a paragraph of a five-paragraph essay
_SMALLEST_GROUP = 3


def find_groups(pairs: Sequence[Pair]) -> tuple[Group, ...]:
    """The connected groups of the pairs that are ties, largest first."""
    ties = {n for n, pair in enumerate(pairs) if max(pair.share_a, pair.share_b) >= _LARGE_SHARE}
    ties.update(_sharing_text(pairs))
    neighbours = defaultdict(list)
    for pair in (pairs[n] for n in ties):
        neighbours[pair.a].append(pair.b)
        neighbours[pair.b].append(pair.a)
    groups = []
    while neighbours:
        first, pending = neighbours.popitem()
        members = {first}
        while pending:
            members.add(member := pending.pop())
            pending += neighbours.pop(member, ())
        if len(members) >= _SMALLEST_GROUP:
            groups.append(Group(tuple(sorted(members))))
    return tuple(sorted(groups, key=lambda group: (-len(group.members), group.members)))


def _sharing_text(pairs: Sequence[Pair]) -> Iterator[int]:
    """The pairs with a counted passage that overlaps one of another pair, by half of the shorter or more."""
    places = defaultdict(list)
    for n, pair in enumerate(pairs):
        for passage in pair.passages:
            if passage.excluded is None:
                places[pair.a, passage.a.file].append((passage.a.start, passage.a.end, n))
                places[pair.b, passage.b.file].append((passage.b.start, passage.b.end, n))
    for spans in places.values():
        furthest, *others = sorted(spans)
        for start, end, n in others:
            first_start, first_end, first_n = furthest
            if n != first_n and 2 * (min(end, first_end) - start) >= min(end - start, first_end - first_start):
                yield from (n, first_n)
            if end > first_end:
                furthest = start, end, n
