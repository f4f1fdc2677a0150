"""Text that is s p a c e d  o u t, with one space between letters and more between words."""

import numpy as np
from numpy.typing import NDArray

from textsweep.text.characters import (
    ALPHANUMERIC,
    APOSTROPHE,
    INVISIBLE,
    LETTER,
    MARK,
    SPACE,
    TABLE,
    ZERO_WIDTH_SPACE,
    Codes,
)

# Three one-letter words in a row are ordinary Russian: «а я и не знал».
SHORTEST_RUN = 4


def close_gaps(codes: Codes, starts: NDArray[np.int32], ends: NDArray[np.int32]) -> Codes:
    """The text with the spaces inside spaced-out words made invisible, given the places of its words as written."""
    traits = TABLE[codes, 0]

    def count(wanted: int, since: NDArray[np.int32], until: NDArray[np.int32]) -> NDArray[np.int32]:
        before = np.zeros(len(traits) + 1, np.int32)
        np.cumsum(traits & wanted != 0, out=before[1:])
        return before[until] - before[since]

    single = count(ALPHANUMERIC, starts, ends) == 1
    run = np.cumsum(~single)
    in_run = single & (np.bincount(run, single & (traits[starts] & LETTER != 0))[run] >= SHORTEST_RUN)

    since, until = ends[:-1], starts[1:]
    spaces, apostrophes = count(SPACE, since, until), count(APOSTROPHE, since, until)
    nothing_else = spaces + apostrophes + count(INVISIBLE | MARK, since, until) == until - since
    inside_word = in_run[:-1] & in_run[1:] & nothing_else & (spaces == apostrophes + 1)

    edges = np.zeros(len(codes), np.int8)
    edges[since[inside_word]] = 1
    edges[until[inside_word]] = -1
    closed = codes.copy()
    closed[np.cumsum(edges, dtype=np.int8).astype(np.bool_) & (traits & SPACE != 0)] = ZERO_WIDTH_SPACE
    closed.flags.writeable = False
    return closed
