import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textsweep.detectors.paper.winnowing import GRAM, WINDOW, winnow


def codes(least=0, most=120, letters=3):
    return st.lists(st.integers(0x10FFFF - letters + 1, 0x10FFFF), min_size=least, max_size=most)


def fingerprints(text):
    hashes, starts = winnow(np.array(text, np.uint32))
    return list(zip(starts.tolist(), hashes.tolist(), strict=True))


def plain_fingerprints(text):
    hashes = [fingerprints(text[i : i + GRAM])[0][1] for i in range(len(text) - GRAM + 1)]
    windows = [range(i, min(i + WINDOW, len(hashes))) for i in range(max(1, len(hashes) - WINDOW + 1))]
    chosen = {min(reversed(window), key=hashes.__getitem__) for window in windows if window}
    return [(start, hashes[start]) for start in sorted(chosen)]


@given(codes(most=30) | codes(least=40) | codes(least=40, letters=1))
def test_each_window_gives_its_last_lowest_hash(text):
    assert fingerprints(text) == plain_fingerprints(text)


@given(codes(GRAM + WINDOW - 1, GRAM + WINDOW - 1, letters=30), codes(), codes(), codes(), codes())
def test_texts_that_share_a_window_of_grams_share_a_fingerprint(shared, before_a, after_a, before_b, after_b):
    a = {(start - len(before_a), value) for start, value in fingerprints(before_a + shared + after_a)}
    b = {(start - len(before_b), value) for start, value in fingerprints(before_b + shared + after_b)}
    assert any(0 <= start < WINDOW for start, _ in a & b)


def test_fingerprints_are_at_most_a_window_apart_and_as_sparse_as_theory_says():
    hashes, starts = winnow(np.random.default_rng(0).integers(97, 123, 50_000, np.uint32))
    assert np.diff(starts).max() == WINDOW
    assert 0.95 < len(starts) / 50_000 / (2 / (WINDOW + 1)) < 1.05
    assert len(set(hashes)) > 0.999 * len(hashes)
