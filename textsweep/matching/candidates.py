"""Select the few pairs of documents that are worth positioning."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.matching.background import common_holders
from textsweep.matching.fingerprints import fingerprint
from textsweep.matching.grams import Block, Cut, GramIndex, Hits
from textsweep.matching.keys import run_starts
from textsweep.method import Method

__all__ = ["QUERY_LIMIT", "Block", "select_candidates"]

# Hashes of the queries in one job: about 18,000 essays, whose index takes up to some 600 MB.
QUERY_LIMIT = 2_500_000
# The paper's number of candidates for a document. A long one gets another for each two or three pages.
CANDIDATES = 50
HASHES_A_CANDIDATE = 400
# A gram with at most so many holders is rare. Members of a ring up to this size all meet each other.
RARE = 12
# A chain of grams lives in a cell of so many bytes of its query, and goes on from there or from the cell before.
CELL = 64
# A gram is worth the bits of its rarity among the documents, and these for its place. A small class says little about
# rarity, so it is reckoned to have some more documents.
PLACE_BITS, UNSEEN_DOCUMENTS = 3.0, 50
# The bits that a chain must reach, and what each doubling of the sweep adds, since it gives chance more tries.
BAR, BAR_A_DOUBLING = 10.0, 1.5
# A chain under twice the bar is weak: a stock phrase, or now and then what is left of a reworded copy. Only a query's
# best few of those are taken.
WEAK_CANDIDATES = 2

# The queries' places in their block, the others' numbers, and the scores, which are under 1 for weak candidates.
Scored = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]


def select_candidates(
    queries: Block,
    corpus: Callable[[], Iterable[Block]],
    current: NDArray[np.bool_],
    method: Method,
    templates: Sequence[str] = (),
) -> NDArray[np.int32]:
    """Rows of (query, other) by document number. The corpus includes the queries, and is read three times.

    A query's rows depend neither on the other queries nor on the order of the corpus. A template's text that
    many documents have makes no candidates: it would make one of every document, to no end.
    """
    paper = method is Method.PAPER
    cut = Cut(4, 4, halved=False) if paper else _cut_for(len(current))
    index = GramIndex(queries, current, cut, CANDIDATES if paper else RARE)
    for hashes in (fingerprint(text, method) for text in templates):
        index.ignore(Block(np.zeros(1, np.int32), np.array([0, len(hashes)], np.int64), hashes))
    score = _count_shared if paper else _Chains(queries, cut, len(current)).score
    best = _Best(queries)
    for hits in index.hits(corpus, None if paper else common_holders):
        best.add(score(hits))
    return best.rows()


def _cut_for(documents: int) -> Cut:
    """Longer grams for a larger sweep, so that most of them stay rare, and fewer of those that do not."""
    if documents > 30_000:
        return Cut(width=6, stride=1, halved=True, stock_step=2)
    if documents > 3_000:
        return Cut(width=5, stride=1, halved=False, stock_step=4)
    return Cut(width=4, stride=1, halved=False)


def _count_shared(hits: Hits) -> Scored:
    """The paper's score: how many fingerprints two documents share. One alone is never a passage."""
    pairs, counts = np.unique(hits.queries.astype(np.int64) << 32 | hits.others, return_counts=True)
    pairs = pairs[counts > 1]
    return (pairs >> 32).astype(np.int32), pairs.astype(np.int32), counts[counts > 1].astype(np.float32)


class _Chains:
    """The default score: the best chain of shared grams that lie close together, in one order, in both documents."""

    def __init__(self, queries: Block, cut: Cut, documents: int) -> None:
        self._width, self._documents = cut.width, documents + UNSEEN_DOCUMENTS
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
