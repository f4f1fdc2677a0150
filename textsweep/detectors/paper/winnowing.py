"""Winnowed character n-grams (Schleimer, Wilkerson and Aiken, 2003), with the parameters of Zou et al. (2013)."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel

GRAM = 15
WINDOW = 20

_BASE = np.uint64(0x5851F42D4C957F2D)  # odd, so that the rolling hash loses no bits
_BASE_TO_GRAM = np.uint64(pow(int(_BASE), GRAM, 2**64))


def winnow(codes: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """The hashes of the chosen grams and their starts in `codes`, in the order of the text.

    Each window of grams gives its lowest hash, the last of equals. So two texts that share GRAM + WINDOW - 1 codes
    share a fingerprint. A text shorter than a window gives its lowest.
    """
    hashes = np.empty(max(0, len(codes) - GRAM + 1), np.uint32)
    starts = np.empty(len(hashes), np.int32)
    _hash_grams(codes, hashes)
    starts = starts[: _choose_lowest(hashes, starts)].copy()
    return hashes[starts], starts


@kernel
def _hash_grams(codes: NDArray[np.uint32], hashes: NDArray[np.uint32]) -> None:
    rolling = np.uint64(0)
    for end in range(len(codes)):
        rolling = (rolling + codes[end]) * _BASE
        if end >= GRAM - 1:
            hashes[end - GRAM + 1] = rolling >> np.uint64(32)  # the high bits are the well mixed ones
            rolling -= codes[end - GRAM + 1] * _BASE_TO_GRAM


@kernel
def _choose_lowest(hashes: NDArray[np.uint32], starts: NDArray[np.int32]) -> int:
    count, lowest = 0, -WINDOW - 1
    for end in range(max(1, min(WINDOW, len(hashes))), len(hashes) + 1):
        if lowest < end - WINDOW:
            lowest = max(0, end - WINDOW)
            for start in range(lowest + 1, end):
                if hashes[start] <= hashes[lowest]:
                    lowest = start
        elif hashes[end - 1] <= hashes[lowest]:
            lowest = end - 1
        else:
            continue
        starts[count] = lowest
        count += 1
    return count
