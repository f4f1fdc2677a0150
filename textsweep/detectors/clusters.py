"""Slope-density clustering (Zou, Tang, Long and Zhang, 2013).

A match between two texts is a point (x, y): its place in the first text and in the second. A cluster is known by its
box, a row (x0, y0, x1, y1) of its lower-left and upper-right corners, both included. A point is a box too.
"""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel

Boxes = NDArray[np.int32]
Labels = NDArray[np.int32]

LEAST_DENSITY = 0.3  # ρ: the paper's lowest slope density of a passage


def cluster(boxes: Boxes, reach: int) -> tuple[Boxes, Labels]:
    """Merge boxes, given and returned in order of x0, until none lies in another or has a corner within reach of one's.

    The first round is the paper's sequential phase and the others are its iterative phase. The labels give each
    box's cluster.
    """
    merged, labels = boxes.copy(), np.arange(len(boxes), dtype=np.int32)
    count = _merge_until_stable(merged, labels, reach)
    return merged[:count], labels


def slope_densities(points: NDArray[np.int32], clusters: Boxes, labels: Labels) -> NDArray[np.float64]:
    """For each cluster, the share of its box's side that its points project onto, on the axis where that is larger."""
    densities = np.zeros(len(clusters))
    for axis in (0, 1):
        owners = np.unique(labels.astype(np.int64) << 32 | points[:, axis]) >> 32
        sides = clusters[:, axis + 2] - clusters[:, axis] + 1
        densities = np.maximum(densities, np.bincount(owners, minlength=len(clusters)) / sides)
    return densities


@kernel
def _merge_until_stable(boxes: Boxes, labels: Labels, reach: int) -> int:
    """Leave the clusters in the first rows, and return their number."""
    count = len(boxes)
    while True:
        leaders = _link(boxes, count, reach)
        kept = 0
        for box in range(count):
            # A leader comes before its followers, so its entry already holds the row of their cluster.
            founds = leaders[box] == box
            row = leaders[box] = kept if founds else leaders[leaders[box]]
            kept += founds
            for low in range(2):
                if founds or boxes[box, low] < boxes[row, low]:
                    boxes[row, low] = boxes[box, low]
                if founds or boxes[box, low + 2] > boxes[row, low + 2]:
                    boxes[row, low + 2] = boxes[box, low + 2]
        if kept == count:
            return count
        count = kept
        for box in range(len(labels)):
            labels[box] = leaders[labels[box]]


@kernel
def _link(boxes: Boxes, count: int, reach: int) -> Labels:
    """For each of the first boxes, an earlier one of its group of linked boxes; for the group's first, itself.

    The sweep along x keeps, for each strip of y, a list of the boxes that cross it and are still within reach. So a box
    meets its neighbours only, even where thousands share its x.
    """
    height = reach + 1
    strips = entries = 0
    for box in range(count):
        strips = max(strips, boxes[box, 3] // height + 2)
        entries += boxes[box, 3] // height - boxes[box, 1] // height + 1
    leaders = np.zeros(count, np.int32)
    following = np.zeros(strips + entries, np.int32)  # the lists' heads, then their entries; 0 ends a list
    holders = np.zeros(strips + entries, np.int32)
    free = strips
    for box in range(count):
        leaders[box] = box
        for strip in range(max(0, boxes[box, 1] // height - 1), boxes[box, 3] // height + 2):
            entry = strip
            while following[entry]:
                other = holders[following[entry]]
                if boxes[other, 2] + reach < boxes[box, 0]:
                    following[entry] = following[following[entry]]
                    continue
                entry = following[entry]
                if leaders[other] != leaders[box] and _belong_together(boxes, box, other, reach):
                    mine, theirs = _leader(leaders, box), _leader(leaders, other)
                    leaders[mine] = leaders[theirs] = leaders[box] = leaders[other] = min(mine, theirs)
        for strip in range(boxes[box, 1] // height, boxes[box, 3] // height + 1):
            holders[free], following[free], following[strip] = box, following[strip], free
            free += 1
    return leaders


@kernel
def _leader(leaders: Labels, box: int) -> int:
    while leaders[box] != box:
        leaders[box] = leaders[leaders[box]]
        box = leaders[box]
    return box


@kernel
def _belong_together(boxes: Boxes, one: int, other: int, reach: int) -> bool:
    """The paper's rule 1 (corners within reach on both axes) and rule 2 (one box contains the other)."""
    for mine in range(0, 4, 2):
        for theirs in range(0, 4, 2):
            across, up = boxes[one, mine] - boxes[other, theirs], boxes[one, mine + 1] - boxes[other, theirs + 1]
            if -reach <= across <= reach and -reach <= up <= reach:
                return True
    inside = around = True
    for low in range(2):
        inside &= boxes[one, low] >= boxes[other, low] and boxes[one, low + 2] <= boxes[other, low + 2]
        around &= boxes[one, low] <= boxes[other, low] and boxes[one, low + 2] >= boxes[other, low + 2]
    return inside or around
