"""From pairs to passages with all of their holders."""

from tests.findings.test_findings import entry, lengths, match
from textsweep.findings.assembly import find
from textsweep.findings.rings import find_rings
from textsweep.model.passage import Exclusion


def rings(documents, matches):
    """`documents` gives a document's number for each of the students a, b, c and so on."""
    entries = [entry(chr(ord("a") + n), number) for n, number in enumerate(documents)]
    pairs = find(entries, lengths(*[1000] * len(entries)), matches).pairs
    found = find_rings(pairs)
    assert found == find_rings(reversed(pairs))
    return [{held.submission: (held.start, held.end) for held in ring.holders} for ring in found]


def test_a_passage_is_followed_from_pair_to_pair():
    matches = [match(0, 1, 200, 0, 100), match(1, 2, 180, 110, 500), match(2, 3, 180, 500, 0)]
    assert rings(range(4), matches) == [{"a": (0, 200), "b": (100, 300), "c": (500, 680), "d": (0, 180)}]


def test_other_passages_and_excluded_ones_make_no_ring():
    assert not rings(range(3), [match(0, 1, 300), match(1, 2, 300, at_a=250)])
    assert not rings(range(3), [match(0, 1, 300), match(1, 2, 300, excluded=Exclusion.QUOTATION)])


def test_who_has_a_paragraph_of_a_copied_essay_does_not_hold_the_essay_or_its_other_paragraphs():
    matches = [match(0, 0, 1000), match(0, 1, 200), match(0, 2, 200, at_a=700)]
    found = rings([0] * 20 + [1, 2], matches)
    assert sorted((len(ring), "u" in ring, "v" in ring, ring["k"]) for ring in found) == [
        (20, False, False, (0, 1000)),
        (21, False, True, (700, 900)),
        (21, True, False, (0, 200)),
    ]


def test_a_piece_of_a_rings_passage_is_no_second_ring():
    matches = [match(0, 1, 600), match(1, 2, 600), match(0, 2, 200)]
    assert rings(range(3), matches) == [dict.fromkeys("abc", (0, 600))]
