"""Select the few pairs of documents that are worth positioning."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.selection.gram_index import Block

# The paper's number of candidates for a document. A long one gets another for each two or three pages.
CANDIDATES = 50
HASHES_A_CANDIDATE = 400
# A weak candidate shares a stock phrase or, now and then, what is left of a reworded copy. A query gets only so many.
WEAK_CANDIDATES = 2

# The queries' places in their block, the others' numbers, and the scores, which are under 1 for weak candidates.
Scored = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]


def best_candidates(queries: Block, scored: Iterable[Scored]) -> NDArray[np.int32]:
    """Rows of (query, other) by rank, for the best few of each query."""
    best = _Best(queries)
    for part in scored:
        best.add(part)
    return best.rows()


class _Best:
    """The best candidates of each query so far."""

    def __init__(self, queries: Block) -> None:
        self._numbers = queries.numbers
        self._extra = np.diff(queries.bounds) // HASHES_A_CANDIDATE
        self._parts: list[Scored] = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
        self._room = self._full = int((CANDIDATES + self._extra).sum())

    def add(self, scored: Scored) -> None:
        self._parts.append(scored)
        self._room -= len(scored[0])
        if self._room < 0:
            self._prune()

    def rows(self) -> NDArray[np.int32]:
        queries, others, _ = self._prune()
        return np.column_stack((self._numbers[queries], others)).astype(np.int32)

    def _prune(self) -> Scored:
        queries, others, scores = (np.concatenate(column) for column in zip(*self._parts, strict=True))
        order = np.lexsort((others, -scores, queries))
        weak = scores[order] < 1
        groups = queries[order] * 2 + weak
        limits = np.where(weak, WEAK_CANDIDATES, CANDIDATES) + self._extra[queries[order]]
        kept = order[np.arange(len(order)) - groups.searchsorted(groups) < limits]
        self._parts, self._room = [(queries[kept], others[kept], scores[kept])], self._full
        return self._parts[0]
