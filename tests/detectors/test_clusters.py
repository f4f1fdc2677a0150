from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.detectors.clusters import cluster, slope_densities


def clustered(boxes, reach):
    merged, labels = cluster(np.array(boxes, np.int32).reshape(-1, 4), reach)
    return [tuple(box) for box in merged.tolist()], labels.tolist()


def reachable(p, q, reach):
    return any(abs(p[i] - q[j]) <= reach and abs(p[i + 1] - q[j + 1]) <= reach for i in (0, 2) for j in (0, 2))


def bounds(boxes):
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def plain_clusters(boxes, reach):
    while True:
        groups = [{i} for i in range(len(boxes))]
        for (i, p), (j, q) in combinations(enumerate(boxes), 2):
            if reachable(p, q, reach) or bounds([p, q]) in (p, q):
                joined = groups[i] | groups[j]
                groups = [joined if k in joined else group for k, group in enumerate(groups)]
        merged = [bounds([boxes[k] for k in group]) for i, group in enumerate(groups) if i == min(group)]
        if merged == boxes:
            return boxes
        boxes = merged


places, sides = st.integers(0, 80), st.sampled_from([0, 0, 0, 1, 4, 25])
box = st.builds(lambda x, y, width, height: (x, y, x + width, y + height), places, places, sides, sides)


@given(st.lists(box, max_size=5) | st.lists(box, min_size=20, max_size=50), st.integers(0, 12))
def test_clusters_are_those_of_the_plain_rules(boxes, reach):
    boxes.sort()
    merged, labels = clustered(boxes, reach)
    assert merged == plain_clusters(boxes, reach)
    for number, found in enumerate(merged):
        assert found == bounds([box for box, label in zip(boxes, labels, strict=True) if label == number])


@pytest.mark.parametrize(("x", "y", "clusters"), [(150, 150, 1), (150, 50, 1), (151, 100, 2), (100, 151, 2)])
def test_points_merge_within_reach_on_both_axes(x, y, clusters):
    assert len(clustered([(100, 100, 100, 100), (x, y, x, y)], 50)[0]) == clusters


def test_only_the_corners_on_the_diagonal_reach():
    assert len(clustered([(0, 0, 100, 100), (105, 0, 105, 0)], 10)[0]) == 2
    assert len(clustered([(0, 0, 100, 100), (105, 105, 105, 105)], 10)[0]) == 1


def test_a_contained_cluster_is_absorbed():
    assert clustered([(0, 0, 100, 100), (70, 20, 75, 25)], 5) == ([(0, 0, 100, 100)], [0, 0])


def test_the_second_phase_merges_what_only_a_merged_box_reaches():
    points = [(0, 10, 0, 10), (10, 0, 10, 0), (20, 20, 20, 20)]
    assert clustered(points, 10) == ([(0, 0, 20, 20)], [0, 0, 0])
    assert len(clustered(points[::2], 10)[0]) == len(clustered(points[1:], 10)[0]) == 2


def test_slope_density_counts_distinct_places_on_the_denser_axis():
    points = np.array([(0, 0), (0, 4), (9, 4), (100, 100), (101, 109)], np.int32)
    assert slope_densities(points, *cluster(np.hstack([points, points]), 10)).tolist() == [2 / 5, 1]
