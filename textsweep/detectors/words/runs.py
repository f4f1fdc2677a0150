"""Runs: stretches in which two texts agree stem for stem."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.points import Points

Runs = NDArray[np.int32]  # rows (x, y, length, points), in order of x

# A run is dropped if, in either text, it lies in runs this many times as long: that text just repeats a phrase.
SHADOW = 2
# A repeat of this many words is a passage of its own, whatever it lies in.
LONG_REPEAT = 24


def find_runs(points: Points, stems_a: NDArray[np.uint32], stems_b: NDArray[np.uint32]) -> Runs:
    """The longest runs through the points, each with the number of points in it, less those that others explain."""
    runs = np.empty((len(points), 4), np.int32)
    words = len(stems_a) + len(stems_b)
    runs = runs[: _extend(points, stems_a, stems_b, np.zeros(words, np.int32), runs)]
    runs = runs[: _drop_shadowed(runs, np.zeros((2, words), np.int32))]
    return runs[runs[:, 0].argsort(kind="stable")]


@kernel
def _extend(points: Points, a: NDArray[np.uint32], b: NDArray[np.uint32], latest: NDArray[np.int32], runs: Runs) -> int:
    """Grow each point into its run. `latest` is one past each diagonal's last run, so that none is walked twice."""
    count = 0
    for point in range(len(points)):
        x, y = points[point, 0], points[point, 1]
        run = latest[x - y + len(b)] - 1
        if run >= 0 and x < runs[run, 0] + runs[run, 2]:
            runs[run, 3] += 1
        elif a[x] == b[y]:  # unless two seeds' hashes collided
            before = after = 0
            while before < x and before < y and a[x - before - 1] == b[y - before - 1]:
                before += 1
            while x + after < len(a) and y + after < len(b) and a[x + after] == b[y + after]:
                after += 1
            runs[count, 0], runs[count, 1], runs[count, 2], runs[count, 3] = x - before, y - before, before + after, 1
            latest[x - y + len(b)] = count = count + 1
    return count


@kernel
def _drop_shadowed(runs: Runs, longest: NDArray[np.int32]) -> int:
    for run in range(len(runs)):
        for axis in range(2):
            for word in range(runs[run, axis], runs[run, axis] + runs[run, 2]):
                if longest[axis, word] < runs[run, 2]:
                    longest[axis, word] = runs[run, 2]
    kept = 0
    for run in range(len(runs)):
        length, shadowed = runs[run, 2], False
        for axis in range(2):
            first, last = runs[run, axis], runs[run, axis] + length - 1
            shadowed |= longest[axis, first] >= SHADOW * length and longest[axis, last] >= SHADOW * length
        for column in range(4):
            runs[kept, column] = runs[run, column]
        kept += length >= LONG_REPEAT or not shadowed
    return kept
