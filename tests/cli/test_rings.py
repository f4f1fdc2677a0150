"""A ring in a class, before and after some of its members are erased."""

from collections import Counter

import pytest

from tests.support.classes import essay, paragraph
from tests.support.product import counted_pairs
from tests.support.sweeps import edited


@pytest.mark.parametrize(
    ("size", "work"),
    [
        (12, lambda n: essay(n, paragraph("ring"))),
        (24, lambda n: essay(n, edited(paragraph("ring"), 0.05, n))),
        (24, lambda n: essay(n // 18 * n, paragraph("ring"))),
    ],
    ids=["verbatim", "edited", "mostly the same file"],
)
def test_a_ring_has_no_hub_and_outlives_its_most_paired_members(product, size, work):
    product.write({f"s{n:03}.txt": work(n) if n < size else essay(n) for n in range(100)})
    product.run("add", "eng/2027/one", "class")
    product.run("sweep", "eng/2027/one", "--local", "--no-style")
    members = [f"s{n:03}" for n in range(size)]

    def pairs_of_each():
        product.run("report", "eng/2027/one")
        results = product.results()
        (group,) = results["groups"]
        assert group["members"] == [held["submission"] for held in group["passages"][0]["holders"]] == members
        return Counter(name for pair in counted_pairs(results) for name in pair).most_common()

    ranked = pairs_of_each()
    assert ranked[0][1] <= min(ranked[3][1] + 2, 15)
    for name, _ in ranked[:3]:
        product.run("forget", "eng", "--student", name, "--yes")
        members.remove(name)
    pairs_of_each()
