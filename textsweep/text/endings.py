"""A trie that is read from a word's last letter backwards: suffixes for stems, abbreviations for sentences."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from textsweep.text.characters import TABLE, code_points

# One row a node, the root first. Column 0 is the node's value; the others give the next node for a letter, or 0.
Trie = NDArray[np.int16]

# Folded English and Russian letters differ in their low seven bits, none of which are all zero.
COLUMN_MASK = 127
# Digits come before it, and would share the columns of Russian letters.
FIRST_LETTER = ord("a")


def build_trie(values: Mapping[str, int]) -> Trie:
    """A trie of these endings. Those that fold alike get the union of their values' bits."""
    columns = (TABLE[code_points("".join(values)), 1] & COLUMN_MASK).tolist()
    trie = np.zeros((len(columns) + 1, COLUMN_MASK + 1), np.int16)
    nodes, end = 1, 0
    for ending, value in values.items():
        node, start, end = 0, end, end + len(ending)
        for column in reversed(columns[start:end]):
            if not trie[node, column]:
                trie[node, column] = nodes
                nodes += 1
            node = trie[node, column]
        trie[node, 0] |= value
    return trie[:nodes].copy()
