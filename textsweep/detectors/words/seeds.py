"""The word detector's seeds."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.points import HALF, LOW_HALF, Seeds
from textsweep.text.tokenized import TokenizedText
from textsweep.text.words import Script

# A seed joins content words up to this far apart, so it survives two words put between them.
SEED_SPAN = 3
# After this many stop words in a row the next ones count as content, so no long run goes without seeds.
MOST_SKIPPED = 8
_HAN = int(Script.HAN)


def word_seeds(text: TokenizedText) -> Seeds:
    """Unordered pairs of nearby content words' stems, which outlast inflection, insertion and reordering.

    A pair's place is the ordinal of the same one of its words in every text, so a point always joins equal stems.
    """
    words = text.words
    seeds = np.empty(SEED_SPAN * len(words), np.uint64)
    count = _pair_terms(words.stems, words.content, words.script, np.empty(len(words), np.uint64), seeds)
    return np.sort(seeds[:count])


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
        terms[i] = term << HALF | np.uint64(place)
        for j in range(max(0, i - SEED_SPAN), i):
            # The hashes add up, and the lower term gives the place.
            seeds[count] = min(terms[i], terms[j]) + (max(terms[i], terms[j]) & ~LOW_HALF)
            count += 1
        i += 1
    return count
