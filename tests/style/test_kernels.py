"""Each compiled loop against a plain version."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.style import blocks, cohesion
from textsweep.style.features import CHANNELS, describe
from textsweep.style.prose import find_prose
from textsweep.style.tables import BUCKETS, SMOOTHING, load_tables
from textsweep.style.terms import count_terms


def test_a_sentences_vector_sums_the_directions_of_its_terms(english):
    prose, tables = find_prose(english.mixed, []), load_tables("en")
    terms = count_terms(prose)
    directions = dict(zip(tables.common.tolist(), tables.directions * tables.scales, strict=True))
    plain = -prose.sizes[:, None] * tables.centre
    for term, owner in zip(terms.distinct[terms.numbers].tolist(), terms.owners, strict=True):
        plain[owner] += directions.get(term % BUCKETS, 0)
    assert tables.embed(terms, prose.sizes) == pytest.approx(
        plain / np.sqrt(prose.sizes + SMOOTHING)[:, None], abs=1e-3
    )


@pytest.mark.parametrize("cuts", [np.arange(34), np.arange(3, 30, 2)], ids=["sentences", "a window of pairs"])
def test_gains_and_links(english, cuts):
    features = describe(Document(english.mixed), [], Method.DEFAULT)
    fragments = [features.repeats[features.bounds[a] : features.bounds[b]].tolist() for a, b in pairwise(cuts)]
    totals = Counter(term for fragment in fragments for term in fragment)
    priors = cohesion.PRIOR_WORDS * 0.5 ** features.rarities.astype(float)
    inner, outer, links = cohesion.weigh_terms(features, cuts)

    for first, size in [(0, 1), (2, 10), (len(fragments) - 3, 3)]:
        seen, within, without = Counter(), np.zeros(CHANNELS), np.zeros(CHANNELS)
        for term in (term for fragment in fragments[first : first + size] for term in fragment):
            within[features.channels[term]] += np.log1p(seen[term] / priors[term])
            seen[term] += 1
            without[features.channels[term]] += np.log1p((totals[term] - seen[term]) / priors[term])
        assert inner[first, size - 1] == pytest.approx(within, rel=1e-4)
        assert outer[first, size - 1] == pytest.approx(without, rel=1e-4)

    linked = np.zeros(links.shape[1:], bool)
    for term in totals:
        holders = [n for n, fragment in enumerate(fragments) if term in fragment]
        linked[holders[:-1], holders[1:]] = True
    assert ((links.sum(axis=0) > 0) == linked | linked.T).all()


def test_rectangle_sums():
    matrices = np.random.default_rng(0).normal(size=(9, 9, 2)).astype(np.float32)
    rectangles = np.array([[(0, 9, 0, 9), (2, 3, 3, 7), (4, 4, 1, 2)]], np.uint8)
    plain = [matrices.sum(axis=(0, 1)) / 9, matrices[2, 3:7].sum(axis=0) / 2, [0, 0]]
    assert blocks.sum_rectangles(matrices, rectangles)[0] == pytest.approx(np.array(plain), abs=1e-5)
