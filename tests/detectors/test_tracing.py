import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.detectors.scoring.tracing import BREAK, NEW_WORD, SHIFT, trace

GAIN, ENTRY = 8.0, 20.0


def traced(a, b):
    stems_a, stems_b = np.array(a, np.uint32), np.array(b, np.uint32)
    return trace(stems_a, stems_b, np.full(len(a), GAIN, np.float32), np.full(len(b), GAIN, np.float32), ENTRY)


def plain_best_score(a, b):
    """Every match may follow every earlier one. The texts are short and in one order, so no edit is out of reach."""
    scores = {}
    for i, j in [(i, b.index(word)) for i, word in enumerate(a) if word in b]:
        options = [-ENTRY]
        for (x, y), score in scores.items():
            new, skipped = i - x - 1, j - y - 1
            edit = BREAK * bool(new or skipped) + NEW_WORD * new + SHIFT * abs(skipped - new)
            options.append(score - min(edit, BREAK + math.log2(len(b) + 1) + 2 + NEW_WORD * new, ENTRY))
        scores[i, j] = max(options) + GAIN
    return max([0, *scores.values()])


@given(st.sets(st.integers(0, 13), min_size=1), st.sets(st.integers(0, 13), min_size=1))
def test_a_trace_scores_what_a_plain_search_does(a, b):
    found = traced(sorted(a), sorted(b))
    assert GAIN * len(found) - found.costs.sum() == pytest.approx(plain_best_score(sorted(a), sorted(b)), abs=1e-3)


@given(st.lists(st.integers(0, 5), max_size=80), st.lists(st.integers(0, 5), max_size=80))
def test_a_trace_matches_equal_words_in_the_first_texts_order(a, b):
    found = traced(a, b)
    assert [a[i] for i in found.a] == [b[j] for j in found.b]
    assert (np.diff(found.a) > 0).all()


def test_a_trace_follows_swapped_words_and_moved_sentences():
    source = list(range(40))
    copy = [*source[20:], 1, 0, *source[2:20]]
    assert traced(copy, source).b.tolist()[-18:] == source[2:20]
    assert traced(copy, source).b.tolist()[:20] == source[20:]


def test_scattered_words_make_no_trace():
    assert not len(traced([word for n in range(20) for word in (n * 37 % 200, 1000, 1001, 1002)], range(200)))


def test_a_repeated_sentence_is_traced_along_the_diagonal():
    text = list(range(10)) * 5000
    found = traced(text, text)
    assert found.a.tolist() == found.b.tolist() == list(range(len(text)))
