"""The word detector's candidates: documents that share a chain of grams, close together and in one order."""

import math

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.hash_arrays import run_starts
from textsweep.detectors.selection.candidates import Scored
from textsweep.detectors.selection.gram_index import Block, GramShape, Hits

# A gram with at most so many holders is rare. Members of a ring up to this size all meet each other.
RARE = 12
# A chain of grams lives in a cell of so many bytes of its query, and goes on from there or from the cell before.
CELL = 64
# A gram is worth the bits of its rarity among the documents, and these for its place. A small class says little about
# rarity, so it is reckoned to have some more documents.
PLACE_BITS, UNSEEN_DOCUMENTS = 3.0, 50
# The bits that a chain must reach, and what each doubling of the sweep adds, since it gives chance more tries.
BAR, BAR_A_DOUBLING = 10.0, 1.5


def gram_shape_for(documents: int) -> GramShape:
    """Longer grams for a larger sweep, so that most of them stay rare, and fewer of those that do not."""
    if documents > 30_000:
        return GramShape(width=6, stride=1, halved=True, stock_step=2)
    if documents > 3_000:
        return GramShape(width=5, stride=1, halved=False, stock_step=4)
    return GramShape(width=4, stride=1, halved=False)


class Chains:
    """Scores the best chain of shared grams that lie close together, in one order, in both documents."""

    def __init__(self, queries: Block, shape: GramShape, documents: int) -> None:
        self._width, self._documents = shape.width, documents + UNSEEN_DOCUMENTS
        self._bar = BAR + BAR_A_DOUBLING * math.log2(max(documents, 1))
        self._first_cells = np.cumsum(np.append(1, np.diff(queries.bounds) * 4 // CELL + 2))
        self._ends = np.full((self._first_cells[-1], 4), -1, np.int32)

    def score(self, hits: Hits) -> Scored:
        worth = ((np.log2(self._documents / hits.holders) + PLACE_BITS) / self._width).astype(np.float32)
        cells = self._first_cells[hits.queries] + hits.query_offsets // CELL
        scores = np.empty(len(cells), np.float32)
        _chain(hits.others, hits.other_offsets, cells, hits.query_offsets, worth, self._width, self._ends, scores)
        good = np.flatnonzero(scores >= self._bar)
        good = good[np.lexsort((-scores[good], hits.queries[good], hits.others[good]))]
        good = good[run_starts(hits.queries[good].astype(np.int64) << 32 | hits.others[good])]
        return hits.queries[good], hits.others[good], scores[good] / np.float32(2 * self._bar)


@kernel
def _chain(
    others: NDArray[np.int32],
    other_offsets: NDArray[np.int32],
    cells: NDArray[np.int64],
    query_offsets: NDArray[np.int32],
    worth: NDArray[np.float32],
    width: int,
    ends: NDArray[np.int32],
    scores: NDArray[np.float32],
) -> None:
    """Score the best chain that ends in each hit: new bytes earn their worth, and gaps and drift cost their logarithm.

    `ends` has the last hit of each cell: its document, its two offsets, and its score in sixteenths.
    """
    for n in range(len(cells)):
        best = worth[n] * width
        for cell in range(cells[n] - 1, cells[n] + 1):
            step, other_step = query_offsets[n] - ends[cell, 1], other_offsets[n] - ends[cell, 2]
            if ends[cell, 0] == others[n] and step > 0:
                drift = abs(step - other_step)
                cost = math.log2(1.0 + max(step - width, 0)) / 2 + 1.5 * math.log2(1.0 + drift)
                best = max(best, ends[cell, 3] / 16 + worth[n] * min(step, other_step, width) - cost)
        scores[n] = best
        cell = cells[n]
        ends[cell, 0], ends[cell, 1], ends[cell, 2] = others[n], query_offsets[n], other_offsets[n]
        ends[cell, 3] = int(best * 16)
