"""The kernels that describe boxes to the trees, each against a plain version."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.detectors.words.fitted import cluster_stats, overlap, word_table
from textsweep.detectors.words.fitted.edges import describe_choices, fit_edges
from textsweep.detectors.words.fitted.overlap import MARGIN, MEASURES, Overlap, write_shares
from textsweep.detectors.words.fitted.proposals import propose
from textsweep.detectors.words.fitted.search import Plane, load_weights
from textsweep.detectors.words.fitted.word_table import FLAGS, RARITY, STEM
from textsweep.text.tokenized import TokenizedText

WORDS = ["the ", "of ", "river ", "stone, ", "mill. ", "Winter ", "bread\n", "lamp ", "河", "石。"]
texts = st.lists(st.sampled_from(WORDS), min_size=2, max_size=90).map("".join)


@st.composite
def boxes(draw):
    plane = Plane(TokenizedText(draw(texts)), TokenizedText(draw(texts)))
    gaps = [st.lists(st.integers(0, len(own) - 1), min_size=2, max_size=2, unique=True) for own in (plane.a, plane.b)]
    return Overlap((plane.a, plane.b), tuple(tuple(sorted(draw(side))) for side in gaps))


def test_the_word_table_knows_breaks_rarity_and_what_the_other_text_has():
    a = Plane(TokenizedText("Old mills grind, and mills rest.\n\nSnow\nfalls"), TokenizedText("snow on old mills")).a

    def having(flag):
        return np.flatnonzero(a[:, FLAGS] & flag).tolist()

    assert a[:, RARITY].tolist() == [64, 45, 64, 0, 45, 64, 64, 64, 0]
    assert having(word_table.SENTENCE) == having(word_table.PARAGRAPH) == having(word_table.STOP) == [0, 6, 8]
    assert (having(word_table.LINE), having(word_table.PAUSE), having(word_table.CAPITAL)) == (
        [0, 6, 7, 8],
        [3],
        [0, 6],
    )
    assert having(word_table.ELSEWHERE) == [0, 1, 4, 6]
    assert {0, 1} <= set(having(word_table.IN_RUN)) <= {0, 1, 4, 6}


@given(boxes())
def test_a_measure_is_the_share_of_words_in_grams_that_the_other_side_has(box):
    (start, end), (other_start, other_end) = box.sides
    own, other = box.word_tables[0][:-1, STEM].tolist(), box.word_tables[1][other_start:other_end, STEM].tolist()
    shares = np.empty(MEASURES, np.float32)
    write_shares(box.sums[0], 0, end - start, shares)
    for measure, n in ((overlap.WORD_PAIRS, 2), (overlap.LONG_GRAMS, 4)):
        grams = [other[i : i + n] for i in range(len(other) - n + 1)]
        held = {i + k for i in range(len(own)) if own[i : i + n] in grams for k in range(n)}
        found = set(np.flatnonzero(np.diff(box.sums[0][:, measure])) + start - MARGIN)
        # Grams are looked up by a few bits of their hashes, so a word may be found in error but is never missed.
        assert held & set(range(start, end)) <= found
        assert len(found - held) <= 3 * n + len(own) // 4
        assert shares[measure] == pytest.approx(len(found & set(range(start, end))) / (end - start))


@given(texts, texts)
def test_a_cluster_s_tally_is_that_of_runs_inside_it(a, b):
    plane = Plane(TokenizedText(a), TokenizedText(b))
    clusters, rows = plane.clusters()
    assert np.isfinite(rows).all()
    sums = slice(cluster_stats.POINTS, cluster_stats.WIDTH)
    for whole in clusters:
        inside = plane.runs[(plane.runs[:, :2] >= whole[:2]).all(1) & (plane.runs[:, 2:4] <= whole[2:4]).all(1)]
        assert (whole[sums] <= inside[:, sums].sum(axis=0) + 1e-6).all()
        assert [*inside[:, :2].min(axis=0), *inside[:, 2:4].max(axis=0)] == whole[:4].tolist()
    if len(plane.runs) > 1:
        [everything] = cluster_stats.merge_clusters(plane.runs, [1000])
        assert everything[sums] == pytest.approx(plane.runs[:, sums].sum(axis=0))
        assert everything[cluster_stats.LONGEST] == plane.runs[:, cluster_stats.LONGEST].max()


@given(boxes())
def test_edges_may_stay_or_go_to_any_near_sentence_but_never_cross_or_leave_the_text(box):
    (start, end), own = box.sides[0], box.word_tables[0]
    choices, rows = describe_choices(box, 0)
    starts, ends = (set(choices[choices[:, 1] == outward, 0].tolist()) for outward in (-1, 1))
    sentences = np.flatnonzero(own[:, FLAGS] & word_table.SENTENCE)
    assert {start, *(gap for gap in sentences if start - 60 <= gap < start)} <= starts
    assert {end, *(gap for gap in sentences if end < gap <= end + 60)} <= ends
    assert 0 <= min(starts) <= max(starts) < min(ends) <= max(ends) < len(own)
    assert np.isfinite(rows).all()
    fitted = fit_edges(box, load_weights().edges)
    assert all(0 <= s < e < len(text) for (s, e), text in zip(fitted.sides, box.word_tables, strict=True))


@given(texts, texts)
def test_the_trees_ask_for_no_feature_that_is_not_there(a, b):
    plane, weights = Plane(TokenizedText(a + b), TokenizedText(b)), load_weights()
    clusters, cluster_rows = plane.clusters()
    _, proposal_rows = propose(clusters[:3], np.ones(len(clusters[:3])), plane.a, plane.b, weights.edges)
    _, edge_rows = describe_choices(Overlap((plane.a, plane.b), ((0, 1), (0, 1))), 0)
    assert np.isfinite(proposal_rows).all()
    for trees, rows in (
        (weights.clusters, cluster_rows),
        (weights.edges, edge_rows),
        (weights.proposals, proposal_rows),
    ):
        assert trees.columns.max() < rows.shape[1]
