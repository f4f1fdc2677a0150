from collections import Counter
from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textsweep.detectors.points import MOST_REPEATS, index_seeds, join
from textsweep.detectors.words.runs import LONG_REPEAT, SHADOW, find_runs
from textsweep.detectors.words.seeds import word_seeds
from textsweep.text.tokenized import TokenizedText
from textsweep.text.words import split_words

sequences = st.lists(st.sampled_from([0, 1, 2, 7, 2**31, 2**32 - 1]), max_size=40)


def joined(a, b):
    return [tuple(point) for point in join(*(index_seeds(np.array(x, np.uint32)) for x in (a, b))).tolist()]


def word_points(a, b):
    return join(word_seeds(TokenizedText(a)), word_seeds(TokenizedText(b))).tolist()


@given(sequences, sequences)
def test_equal_seeds_are_matched_each_with_each_or_else_in_step(a, b):
    expected = []
    for value in set(a) & set(b):
        xs, ys = ([i for i, other in enumerate(text) if other == value] for text in (a, b))
        in_step = [(xs[k % len(xs)], ys[k % len(ys)]) for k in range(max(len(xs), len(ys)))]
        expected += in_step if min(len(xs), len(ys)) > MOST_REPEATS else product(xs, ys)
    assert joined(a, b) == sorted(expected)


def test_a_seed_outlasts_inflection_reordering_and_insertion():
    assert len(word_points("The rivers flooded.", "Flooding of a river")) == 1
    assert len(word_points("Реки разливаются.", "Разливается широкая северная река")) == 1
    assert word_points("rivers flooded", "rivers, lakes, ponds, marshes flooded") == []


def test_a_point_joins_equal_stems():
    a, b = "green tea grows on steep hills", "on hills so steep, tea is growing green"
    points = word_points(a, b)
    assert len(points) >= 8
    assert all(split_words(a).stems[x] == split_words(b).stems[y] for x, y in points)


def test_one_shared_chinese_word_is_no_seed():
    assert word_points("图书很多", "借图书看") == []
    assert word_points("学校图书馆关门", "新图书馆关闭")


def plain_runs(points, a, b):
    runs = Counter()
    for x, y in points:
        while x and y and a[x - 1] == b[y - 1]:
            x, y = x - 1, y - 1
        runs[x, y, max(n for n in range(len(a) - x + 1) if a[x : x + n] == b[y : y + n])] += 1

    def shadowed(run, axis):
        longer = [range(o[axis], o[axis] + o[2]) for o in runs if o[2] >= SHADOW * run[2]]
        return all(any(word in other for other in longer) for word in (run[axis], run[axis] + run[2] - 1))

    kept = [run for run in runs if run[2] >= LONG_REPEAT or not (shadowed(run, 0) or shadowed(run, 1))]
    return sorted((*run, runs[run]) for run in kept)


@given(sequences, sequences, sequences)
def test_runs_are_the_longest_agreements_that_no_far_longer_one_explains(a, b, shared):
    a, b = a + shared + shared, shared + b
    points = joined(a, b)
    runs = find_runs(np.array(points, np.int32).reshape(-1, 2), np.array(a, np.uint32), np.array(b, np.uint32))
    assert sorted(map(tuple, runs.tolist())) == plain_runs(points, a, b)
    assert (np.diff(runs[:, 0]) >= 0).all()
