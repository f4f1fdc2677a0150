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
    extra = np.diff(queries.bounds) // HASHES_A_CANDIDATE
    parts: list[Scored] = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
    room = full = int((CANDIDATES + extra).sum())
    for part in scored:
        parts.append(part)
        if (room := room - len(part[0])) < 0:
            parts, room = [_prune(parts, extra)], full
    places, others, _ = _prune(parts, extra)
    return np.column_stack((queries.numbers[places], others)).astype(np.int32)


def _prune(parts: list[Scored], extra: NDArray[np.int64]) -> Scored:
    queries, others, scores = (np.concatenate(column) for column in zip(*parts, strict=True))
    order = np.lexsort((others, -scores, queries))
    weak = scores[order] < 1
    groups = queries[order] * 2 + weak
    limits = np.where(weak, WEAK_CANDIDATES, CANDIDATES) + extra[queries[order]]
    kept = order[np.arange(len(order)) - groups.searchsorted(groups) < limits]
    return queries[kept], others[kept], scores[kept]
