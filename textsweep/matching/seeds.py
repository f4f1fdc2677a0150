"""Seeds: small features of a text that a copy is likely to keep, and the points at which two texts share one."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.words import Script, Words

Seeds = NDArray[np.uint64]  # sorted; a hash in the high half and its place in the low half
Points = NDArray[np.int32]  # rows (x, y), sorted

# A seed joins content words up to this far apart, so it survives two words put between them.
SEED_SPAN = 3
# After this many stop words in a row the next ones count as content, so no long run goes without seeds.
MOST_SKIPPED = 8
# A seed that both texts have more often than this is not matched each with each, which would cost their product.
MOST_REPEATS = 4

_HAN = int(Script.HAN)
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)


def index_seeds(hashes: NDArray[np.uint32]) -> Seeds:
    """Seeds whose places are their ordinals."""
    return np.sort(hashes.astype(np.uint64) << _HALF | np.arange(len(hashes), dtype=np.uint64))


def word_seeds(words: Words) -> Seeds:
    """Unordered pairs of nearby content words' stems, which outlast inflection, insertion and reordering.

    A pair's place is the ordinal of the same one of its words in every text, so a point always joins equal stems.
    """
    seeds = np.empty(SEED_SPAN * len(words), np.uint64)
    count = _pair_terms(words.stems, words.content, words.script, np.empty(len(words), np.uint64), seeds)
    return np.sort(seeds[:count])


def join(a: Seeds, b: Seeds) -> Points:
    """A point for each match of equal seeds: at most MOST_REPEATS for each seed of the two texts."""
    matches = np.empty(MOST_REPEATS * (len(a) + len(b)), np.uint64)
    matches = matches[: _match_equal_hashes(a, b, matches)]
    matches.sort()
    return matches.view(np.int32).reshape(-1, 2)[:, ::-1].copy()


@kernel
def _pair_terms(
    stems: NDArray[np.uint32], content: NDArray[np.bool_], script: NDArray[np.uint8], terms: Seeds, seeds: Seeds
) -> int:
    count = i = skipped = 0
    for place in range(len(stems)):
        skipped = 0 if content[place] else skipped + 1
        if 0 < skipped <= MOST_SKIPPED:
            continue
        term = np.uint64(stems[place])
        if script[place] == _HAN and place + 1 < len(stems):
            # One Chinese character says too little, and most words have two.
            term = term * np.uint64(0x9E3779B1) + stems[place + 1]
        terms[i] = term << _HALF | np.uint64(place)
        for j in range(max(0, i - SEED_SPAN), i):
            # The hashes add up, and the lower term gives the place.
            seeds[count] = min(terms[i], terms[j]) + (max(terms[i], terms[j]) & ~_LOW_HALF)
            count += 1
        i += 1
    return count


@kernel
def _match_equal_hashes(a: Seeds, b: Seeds, matches: Seeds) -> int:
    count = i = j = 0
    while i < len(a) and j < len(b):
        hash_a, hash_b = a[i] >> _HALF, b[j] >> _HALF
        if hash_a != hash_b:
            i += hash_a < hash_b
            j += hash_b < hash_a
            continue
        in_a = in_b = 1
        while i + in_a < len(a) and a[i + in_a] >> _HALF == hash_a:
            in_a += 1
        while j + in_b < len(b) and b[j + in_b] >> _HALF == hash_a:
            in_b += 1
        # Frequent seeds are matched in step, the text with fewer starting over, which still finds repeated text.
        in_step = min(in_a, in_b) > MOST_REPEATS
        for k in range(max(in_a, in_b) if in_step else in_a * in_b):
            x, y = a[i + k % in_a], b[j + (k % in_b if in_step else k // in_a)]
            matches[count] = x << _HALF | y & _LOW_HALF
            count += 1
        i += in_a
        j += in_b
    return count
