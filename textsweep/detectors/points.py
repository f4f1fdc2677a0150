"""Matching points: where two texts share a seed, which is a small feature that a copy is likely to keep."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel

Seeds = NDArray[np.uint64]  # sorted; a hash in the high half and its place in the low half
Points = NDArray[np.int32]  # rows (x, y), sorted

# A seed that both texts have more often than this is not matched each with each, which would cost their product.
MOST_REPEATS = 4

HALF = np.uint64(32)
LOW_HALF = np.uint64(0xFFFFFFFF)


def index_seeds(hashes: NDArray[np.uint32]) -> Seeds:
    """Seeds whose places are their ordinals."""
    return np.sort(hashes.astype(np.uint64) << HALF | np.arange(len(hashes), dtype=np.uint64))


def join(a: Seeds, b: Seeds) -> Points:
    """A point for each match of equal seeds: at most MOST_REPEATS for each seed of the two texts."""
    matches = np.empty(MOST_REPEATS * (len(a) + len(b)), np.uint64)
    matches = matches[: _match_equal_hashes(a, b, matches)]
    matches.sort()
    return matches.view(np.int32).reshape(-1, 2)[:, ::-1].copy()


@kernel
def _match_equal_hashes(a: Seeds, b: Seeds, matches: Seeds) -> int:
    count = i = j = 0
    while i < len(a) and j < len(b):
        hash_a, hash_b = a[i] >> HALF, b[j] >> HALF
        if hash_a != hash_b:
            i += hash_a < hash_b
            j += hash_b < hash_a
            continue
        in_a = in_b = 1
        while i + in_a < len(a) and a[i + in_a] >> HALF == hash_a:
            in_a += 1
        while j + in_b < len(b) and b[j + in_b] >> HALF == hash_a:
            in_b += 1
        # Frequent seeds are matched in step, the text with fewer starting over, which still finds repeated text.
        in_step = min(in_a, in_b) > MOST_REPEATS
        for k in range(max(in_a, in_b) if in_step else in_a * in_b):
            x, y = a[i + k % in_a], b[j + (k % in_b if in_step else k // in_a)]
            matches[count] = x << HALF | y & LOW_HALF
            count += 1
        i += in_a
        j += in_b
    return count
