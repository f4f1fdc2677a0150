"""Tricks that are meant to defeat a checker. Folding sees through them; this names the ones that look deliberate.

Honest files hold a little of each, so a trick is named only where its signs come close together.
"""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.characters import (
    CYRILLIC,
    HAN,
    HYPHEN,
    IMPOSTOR,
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

# For each disguise: how many signs must pile up, and after how many words one sign is forgotten.
_DISGUISES = {
    "look-alike letters": (8, 30),
    "invisible characters": (4, 50),
    "spaced-out text": (40, 1),  # more than an alphabet, or a few words spaced out for emphasis
    "full-width letters": (8, 6),  # an English title typed on a Chinese keyboard has fewer long words
}
_LOOK_ALIKE, _INVISIBLE, _SPACED_OUT, _FULL_WIDTH = range(4)
# Shorter words that mix alphabets or styles are mostly units, formulas and acronyms.
_SHORTEST_WORD = 4
_MEMORY = np.array([memory for _, memory in _DISGUISES.values()], np.float64)


def find_disguises(text: str) -> tuple[str, ...]:
    piles = np.zeros((3, len(_DISGUISES)))
    _pile_up_signs(code_points(text), TABLE, _MEMORY, piles)
    highest = zip(_DISGUISES.items(), piles[2].tolist(), strict=True)
    return tuple(name for (name, (needed, _)), height in highest if height >= needed)


@kernel
def _pile_up_signs(codes: Codes, table: Codes, memory: NDArray[np.float64], piles: NDArray[np.float64]) -> None:
    """The rows of `piles` are each disguise's height, the number of the word that last added to it, and its peak."""
    words = i = 0
    lone_end = len(codes)  # where the last one-letter word ended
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
        alphabets = seen & (LATIN | CYRILLIC | IMPOSTOR)
        if length >= _SHORTEST_WORD:
            if alphabets & (alphabets - 1):  # more than one
                signs |= 1 << _LOOK_ALIKE
            if seen & STYLED:
                signs |= 1 << _FULL_WIDTH
        elif length == 1 and first & (LATIN | CYRILLIC | HAN):
            # Capitals are spaced out in headings.
            if start == lone_end + 1 and table[codes[lone_end], 0] & SPACE and not first & UPPER:
                signs |= 1 << _SPACED_OUT
            lone_end = i
        if signs:
            for kind in range(len(memory)):
                if signs >> kind & 1:
                    left = piles[0, kind] - (words - piles[1, kind] - 1) / memory[kind]
                    piles[0, kind], piles[1, kind] = (left if left > 0 else 0) + 1, words
                    if piles[0, kind] > piles[2, kind]:
                        piles[2, kind] = piles[0, kind]
