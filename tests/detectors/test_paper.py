import numpy as np
import pytest

from textsweep.detectors.paper.positioning import Grams, locate_published
from textsweep.detectors.points import index_seeds
from textsweep.model.span import Span


def grams(matched, spacing, other):
    """400 fingerprints, `spacing` characters apart. Those at the matched ordinals are in both texts."""
    hashes = np.arange(400, dtype=np.uint32) + 1000 * other
    hashes[list(matched)] = np.arange(len(matched))
    starts = np.arange(400, dtype=np.int32) * spacing
    return Grams(index_seeds(hashes), starts, starts + 15)


def located(xs, ys, spacing=10):
    return locate_published(grams(xs, spacing, 1), grams(ys, spacing, 2))


def test_a_cluster_is_restored_to_the_text_from_its_first_gram_to_its_last():
    assert located(range(10, 40), range(200, 230)) == [(Span(100, 405), Span(2000, 2305))]


@pytest.mark.parametrize(("gap", "passages"), [(50, 1), (51, 2)])
def test_epsilon_is_fifty_fingerprints(gap, passages):
    ordinals = [*range(40), *range(39 + gap, 79 + gap)]
    assert len(located(ordinals, ordinals)) == passages


@pytest.mark.parametrize(
    ("step_x", "step_y", "kept"),
    [(3, 3, True), (4, 4, False), (2, 3, False), (3, 2, False), (1, 3, True), (3, 1, True)],
    ids=["diagonal", "too sparse", "too steep", "too flat", "steep but dense", "flat but dense"],
)
def test_a_cluster_needs_density_and_unless_it_is_dense_a_slope_near_one(step_x, step_y, kept):
    assert bool(located(range(0, 40 * step_x, step_x), range(0, 40 * step_y, step_y))) == kept


@pytest.mark.parametrize(("count", "kept"), [(28, True), (27, False)])
def test_the_shortest_passage_has_150_characters(count, kept):
    assert bool(located(range(count), range(count), spacing=5)) == kept
