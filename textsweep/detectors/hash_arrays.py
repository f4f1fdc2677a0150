"""Arrays of hashes: making them for phrases, sorting them, and finding many in one at constant cost."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel


class KeyIndex:
    """Sorted, distinct, evenly spread keys, with a directory by their leading bits."""

    def __init__(self, keys: NDArray[np.uint32]) -> None:
        bits = max(len(keys).bit_length(), 1)
        self._keys = keys
        self._shift = 32 - bits
        self._directory = np.zeros((1 << bits) + 1, np.int32)
        np.cumsum(np.bincount(keys >> np.uint32(self._shift), minlength=1 << bits), out=self._directory[1:])

    def find(self, wanted: NDArray[np.uint32]) -> NDArray[np.int32]:
        """The place of each wanted key, or -1."""
        places = np.empty(len(wanted), np.int32)
        _find(self._keys, self._directory, self._shift, wanted, places)
        return places


def ngram_hashes(stems: NDArray[np.uint32], longest: int) -> NDArray[np.uint32]:
    """Hash the word n-grams. Row n has, for each word, a hash of it and the n words before it."""
    keys = np.empty((longest, len(stems)), np.uint32)
    keys[:] = stems
    for n in range(1, longest):
        keys[n, 1:] += keys[n - 1, :-1] * np.uint32(0x9E3779B1)
        keys[n] *= np.uint32(0x85EBCA6B)
    return keys


def run_starts(values: NDArray[np.integer]) -> NDArray[np.intp]:
    """Where each run of equal values begins."""
    fresh = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=fresh[1:])
    return np.flatnonzero(fresh)


def sort_with(keys: NDArray[np.uint32], values: NDArray[np.integer]) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """Sort both arrays by key, then by value. One packed sort is far faster than an argsort."""
    packed = keys.astype(np.uint64)
    packed <<= np.uint64(32)
    packed |= values.astype(np.uint32)
    packed.sort()
    return (packed >> np.uint64(32)).astype(np.uint32), packed.astype(np.int32)


@kernel
def _find(
    keys: NDArray[np.uint32],
    directory: NDArray[np.int32],
    shift: int,
    wanted: NDArray[np.uint32],
    places: NDArray[np.int32],
) -> None:
    # Two loops, because the first has no branch and so waits for many cache misses at once.
    for n in range(len(wanted)):
        places[n] = directory[wanted[n] >> shift]
    for n in range(len(wanted)):
        place = places[n]
        while place < len(keys) and keys[place] < wanted[n]:
            place += 1
        places[n] = place if place < len(keys) and keys[place] == wanted[n] else -1
