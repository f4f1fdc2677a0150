"""Detection of disguises: tricks that are meant to defeat a checker, and that folding undoes.

Honest files hold a little of each, so a trick is named only where its signs come close together.
"""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.characters import (
    CYRILLIC,
    HAN,
    HOMOGLYPH,
    HYPHEN,
    LATIN,
    LETTER,
    SILENT,
    SPACE,
    STYLED,
    TABLE,
    UPPER,
    ZERO_WIDTH,
    Codes,
    code_points,
)

# For each disguise: how many signs must accumulate, and after how many words one sign is forgotten.
DISGUISES = {
    "look-alike letters": (8, 30),
    "invisible characters": (4, 50),
    "spaced-out text": (40, 1),  # more than an alphabet, or a few words spaced out for emphasis
    "full-width letters": (8, 6),  # an English title typed on a Chinese keyboard has fewer long words
}
_LOOK_ALIKE, _INVISIBLE, _SPACED_OUT, _FULL_WIDTH = range(4)
# Shorter words that mix alphabets or styles are mostly units, formulas and acronyms.
_SHORTEST_WORD = 4
_MEMORY = np.array([memory for _, memory in DISGUISES.values()], np.float64)


def find_disguises(text: str) -> tuple[str, ...]:
    counters = np.zeros((3, len(DISGUISES)))
    _count_signs(code_points(text), TABLE, _MEMORY, counters)
    peaks = zip(DISGUISES.items(), counters[2].tolist(), strict=True)
    return tuple(name for (name, (needed, _)), peak in peaks if peak >= needed)


@kernel
def _count_signs(codes: Codes, table: Codes, memory: NDArray[np.float64], counters: NDArray[np.float64]) -> None:
    """Keep a leaky counter for each disguise. The rows are its level, the word that last raised it, and its peak."""
    words = i = 0
    single_end = len(codes)  # where the last one-letter word ended
    while i < len(codes):
        first = table[codes[i], 0]
        i += 1
        if not first & (LETTER | HAN):
            continue
        start = i - 1
        seen, length, hidden, signs = first, 1, 0, 0
        while i < len(codes):
            traits = table[codes[i], 0]
            if traits & SILENT:
                hidden |= traits
            elif not traits & first & (LETTER | HAN):
                break
            else:
                # Other scripts need their joiners, and no hyphenation cuts off one letter or cuts Chinese.
                if hidden and traits & (LATIN | CYRILLIC | HAN):
                    last = i + 1 == len(codes) or not table[codes[i + 1], 0] & (LETTER | SILENT)
                    if hidden & ZERO_WIDTH and (not hidden & HYPHEN or length == 1 or last):
                        signs |= 1 << _INVISIBLE
                if first & HAN:
                    break
                seen, length, hidden = seen | traits, length + 1, 0
            i += 1
        words += 1
        alphabets = seen & (LATIN | CYRILLIC | HOMOGLYPH)
        if length >= _SHORTEST_WORD:
            if alphabets & (alphabets - 1):  # more than one
                signs |= 1 << _LOOK_ALIKE
            if seen & STYLED:
                signs |= 1 << _FULL_WIDTH
        elif length == 1 and first & (LATIN | CYRILLIC | HAN):
            # Capitals are spaced out in headings.
            if start == single_end + 1 and table[codes[single_end], 0] & SPACE and not first & UPPER:
                signs |= 1 << _SPACED_OUT
            single_end = i
        if signs:
            for kind in range(len(memory)):
                if signs >> kind & 1:
                    left = counters[0, kind] - (words - counters[1, kind] - 1) / memory[kind]
                    counters[0, kind], counters[1, kind] = (left if left > 0 else 0) + 1, words
                    if counters[0, kind] > counters[2, kind]:
                        counters[2, kind] = counters[0, kind]
