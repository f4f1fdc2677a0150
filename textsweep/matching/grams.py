"""An inverted index of the query documents' grams, past which a corpus of any size is streamed.

A gram is a few consecutive bytes of a sketch or, for the paper's method, one winnowed hash.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.matching.keys import KeyIndex, run_starts, sort_with

# A block is worked on in slices of about so many hashes, whose arrays stay in the processor's cache.
SLICE = 1 << 16
# The columns of a gram's tally: the document seen last, then how many current documents have it and the first of them,
# then the same two for sources.
SEEN, HOLDERS, FIRST = range(3)
# With so many bits for each gram of the queries, the filter passes few of the grams that they lack.
FILTER_BITS = 16


@dataclass(frozen=True, slots=True)
class Block:
    """The fingerprints of some documents, end to end: those of numbers[n] are hashes[bounds[n] : bounds[n + 1]]."""

    numbers: NDArray[np.int32]
    bounds: NDArray[np.int64]
    hashes: NDArray[np.uint32]

    def slices(self) -> Iterator["Block"]:
        cuts = [*run_starts(self.bounds[:-1] // SLICE).tolist(), len(self.numbers)]
        for first, last in pairwise(cuts):
            bounds = self.bounds[first : last + 1]
            yield Block(self.numbers[first:last], bounds - bounds[0], self.hashes[bounds[0] : bounds[-1]])


@dataclass(frozen=True, slots=True)
class Cut:
    """How fingerprints are cut into grams."""

    width: int  # in bytes, at most 8
    stride: int  # bytes from one gram to the next
    halved: bool  # whether only grams with an even key are used


@dataclass(frozen=True, slots=True)
class Hits:
    """Grams that a corpus document shares with a query, in the order of the corpus. Offsets count bytes."""

    others: NDArray[np.int32]  # the corpus document's number
    other_offsets: NDArray[np.int32]
    queries: NDArray[np.int32]  # the query's place in its block
    query_offsets: NDArray[np.int32]
    holders: NDArray[np.int32]  # how many documents of the corpus have the gram


class GramIndex:
    """Show it the whole corpus through `count`, then once more through `hits`."""

    def __init__(self, queries: Block, current: NDArray[np.bool_], cut: Cut, rare: int) -> None:
        self._cut, self._rare = cut, rare
        self._numbers = queries.numbers
        self._is_source = (~current).astype(np.int32)
        keys, rows, offsets = self._grams(queries, np.full(1, 0x55 if cut.halved else 0xFF, np.uint8))
        keys, order = sort_with(keys, np.arange(len(keys), dtype=np.int32))
        # A gram that a document repeats is listed once, so that repetition costs nothing.
        first = np.ones(len(keys), np.bool_)
        first[1:] = (keys[1:] != keys[:-1]) | (np.diff(rows[order]) != 0)
        keys, order = keys[first], order[first]
        self._rows, self._offsets = rows[order], offsets[order]
        self._postings = np.append(run_starts(keys), len(keys)).astype(np.int32)
        keys = keys[self._postings[:-1]]
        self._keys = KeyIndex(keys)
        passes = np.zeros(1 << (max(len(keys), 1) * FILTER_BITS // 2).bit_length(), np.bool_)
        passes[keys & np.uint32(len(passes) - 1)] = True
        self._filter = np.packbits(passes, bitorder="little")
        self._tallies = np.tile(np.array([-1, 0, len(current), 0, len(current)], np.int32), (len(keys), 1))

    def ignore(self, block: Block) -> None:
        """Let the block's grams bring documents together only where they are rare."""
        self._tallies[self._shared(block)[0], FIRST::2] = -1

    def count(self, block: Block) -> None:
        grams, documents, _ = self._shared(block)
        _tally(grams, documents, self._is_source, self._tallies)

    def hits(self, block: Block) -> Hits:
        """All holders of a rare gram meet. The holders of any other meet only the first of them, so work stays linear.

        Current documents and sources are counted apart: an archive cannot hide two students from each other.
        """
        grams, documents, offsets = self._shared(block)
        holders = np.zeros(len(grams), np.int32)
        _meetings(grams, documents, self._is_source, self._tallies, self._rare, holders)
        met = np.flatnonzero(holders > 1)
        starts = self._postings[grams[met]]
        sizes = self._postings[grams[met] + 1] - starts
        postings = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        met, rows = np.repeat(met, sizes), self._rows[postings]
        apart = np.flatnonzero(self._numbers[rows] != documents[met])
        met = met[apart]
        return Hits(documents[met], offsets[met], rows[apart], self._offsets[postings[apart]], holders[met])

    def _shared(self, block: Block) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
        """The block's grams that a query has: their places in the index, their documents and their offsets."""
        keys, rows, offsets = self._grams(block, self._filter)
        places = self._keys.find(keys)
        found = np.flatnonzero(places >= 0)
        return places[found], block.numbers[rows[found]].astype(np.int32, copy=False), offsets[found]

    def _grams(
        self, block: Block, wanted: NDArray[np.uint8]
    ) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int32]]:
        data = block.hashes.view(np.uint8).copy()
        keys = np.empty(len(data) // self._cut.stride + 1, np.uint32)
        rows, offsets = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
        size = _cut_grams(data, block.bounds * 4, self._cut.width, self._cut.stride, wanted, keys, rows, offsets)
        return keys[:size], rows[:size], offsets[:size]


@kernel
def _cut_grams(
    data: NDArray[np.uint8],
    bounds: NDArray[np.int64],
    width: int,
    stride: int,
    wanted: NDArray[np.uint8],
    keys: NDArray[np.uint32],
    rows: NDArray[np.int32],
    offsets: NDArray[np.int32],
) -> int:
    """Write the grams whose key has its bit set in `wanted`, and return how many there are."""
    size, bits = 0, np.uint64(len(wanted) * 8 - 1)
    for row in range(len(bounds) - 1):
        window, start = np.uint64(0), bounds[row]
        for offset in range(bounds[row + 1] - start):
            window = window << np.uint64(8) | np.uint64(data[np.uint64(start + offset)])
            if offset + 1 >= width and (offset + 1) & (stride - 1) == 0:
                gram = window << np.uint64(64 - 8 * width)
                key = (gram ^ gram >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
                keys[np.uint64(size)], rows[np.uint64(size)], offsets[np.uint64(size)] = key, row, offset
                size += int(np.int64(wanted[(key & bits) >> np.uint64(3)]) >> np.int64(key & np.uint64(7)) & 1)
    return size


@kernel
def _tally(
    grams: NDArray[np.int32], documents: NDArray[np.int32], is_source: NDArray[np.int32], tallies: NDArray[np.int32]
) -> None:
    for n in range(len(grams)):
        gram, document = grams[n], documents[n]
        side = 2 * is_source[document]
        tallies[gram, HOLDERS + side] += tallies[gram, SEEN] != document
        tallies[gram, FIRST + side] = min(tallies[gram, FIRST + side], document)
        tallies[gram, SEEN] = document


@kernel
def _meetings(
    grams: NDArray[np.int32],
    documents: NDArray[np.int32],
    is_source: NDArray[np.int32],
    tallies: NDArray[np.int32],
    rare: int,
    holders: NDArray[np.int32],
) -> None:
    """The number of holders where a gram meets the queries that have it, and 0 elsewhere."""
    for n in range(len(grams)):
        gram, document = grams[n], documents[n]
        side = 2 * is_source[document]
        seen = -2 - document  # unlike any mark that counting left
        meets = (tallies[gram, HOLDERS + side] <= rare) | (tallies[gram, FIRST + side] == document)
        holders[n] = (meets & (tallies[gram, SEEN] != seen)) * (tallies[gram, HOLDERS] + tallies[gram, HOLDERS + 2])
        tallies[gram, SEEN] = seen
