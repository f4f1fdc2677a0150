"""A text reduced to its letters and digits, so that case, spacing, punctuation and disguises make no difference."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.characters import LIGATURE, MOST_LETTERS, TABLE, Codes, code_points


@dataclass(frozen=True, slots=True)
class Folded:
    """The folded letters and digits, and the offset of the character that each came from."""

    codes: Codes
    offsets: NDArray[np.int32]


def fold(text: str) -> Folded:
    room = MOST_LETTERS * len(text) + 1
    codes, offsets = np.empty(room, np.uint32), np.empty(room, np.int32)
    count = _fold_letters(code_points(text), TABLE, codes, offsets)
    return Folded(codes[:count].copy(), offsets[:count].copy())


@kernel
def _fold_letters(codes: Codes, table: Codes, letters: Codes, offsets: NDArray[np.int32]) -> int:
    count = 0
    for i in range(len(codes)):
        code = codes[i]
        for column in range(1, 1 + MOST_LETTERS):
            # Writing always and counting only letters spares a branch that the processor cannot predict.
            letters[count] = table[code, column]
            offsets[count] = i
            count += table[code, column] != 0
            if not table[code, 0] & LIGATURE:
                break
    return count
