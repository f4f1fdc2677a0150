import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.style.fcbf import select_features, symmetrical_uncertainty


def test_symmetrical_uncertainty_by_hand():
    x = np.array([0, 0, 1, 1])
    assert symmetrical_uncertainty(x, 1 - x) == 1
    assert symmetrical_uncertainty(x, np.array([0, 1, 0, 1])) == 0
    assert symmetrical_uncertainty(x, np.array([0, 1, 2, 3])) == pytest.approx(2 * 1 / (1 + 2))
    assert symmetrical_uncertainty(x * 0, x * 0) == 0


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1))
def test_symmetrical_uncertainty_is_symmetrical_and_bounded(pairs):
    x, y = np.array(pairs).T
    assert 0 <= symmetrical_uncertainty(x, y) == pytest.approx(symmetrical_uncertainty(y, x))
    assert symmetrical_uncertainty(x, y) <= 1


@pytest.fixture
def table():
    """The class has two independent causes. Columns: noise, weak cause, its copy, strong cause, a blurred one."""
    rng = np.random.default_rng(0)
    strong, weak, noise = rng.integers(4, size=4000), rng.integers(2, size=4000), rng.integers(3, size=4000)
    blurred = np.where(rng.random(4000) < 0.2, noise, strong)
    return np.stack([noise, weak, 5 - weak, strong, blurred], axis=1), 2 * strong + weak


def test_causes_are_kept_in_order_and_their_copies_dropped(table):
    assert select_features(*table, least=0.01) == [3, 1]


def test_delta_drops_the_weak_cause(table):
    assert select_features(*table, least=0.6) == [3]


def test_values_and_classes_may_be_any_labels():
    assert select_features([[-2.5, 7], [-2.5, 7], [0.5, 7], [0.5, 7]], ["ann", "ann", "bo", "bo"]) == [0]
