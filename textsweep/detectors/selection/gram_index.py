"""An inverted index of the query documents' grams, past which a corpus of any size is streamed.

A gram is a few consecutive bytes of a sketch or, for the paper's method, one winnowed hash.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.hash_arrays import KeyIndex, run_starts, sort_with
from textsweep.detectors.selection.neighbours import Neighbours

# A block is worked on in slices of about so many hashes, whose arrays stay in the processor's cache.
SLICE = 1 << 16
# The columns of a gram's tally: the document seen last, how many current documents and how many sources have it, and
# its number among the frequent grams.
SEEN, CURRENT, SOURCES, FREQUENT = range(4)
# In place of that number: a gram that needs none, and a template's.
UNLISTED, IGNORED = -1, -2
# Up to so many sources of a gram each meet some query, so that a ring's sources are all found. More could crowd a
# query's other candidates out.
ALL_SOURCES = 30
# A gram with more holders is a stock gram. Most are set phrases, and a ring so large shows in a sample of its grams.
STOCK = 30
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

    def reordered(self, rows: NDArray[np.intp]) -> "Block":
        parts = [self.hashes[self.bounds[row] : self.bounds[row + 1]] for row in rows.tolist()]
        return Block(self.numbers[rows], np.cumsum([0, *map(len, parts)]), np.concatenate([self.hashes[:0], *parts]))


@dataclass(frozen=True, slots=True)
class GramShape:
    """How fingerprints are cut into grams."""

    width: int  # in bytes, at most 8
    stride: int  # bytes from one gram to the next
    halved: bool  # whether only grams with an even key are used
    stock_step: int = 1  # one in so many of the stock grams is used


@dataclass(frozen=True, slots=True)
class Hits:
    """Grams that a corpus document shares with a query, in the order of the corpus. Offsets count bytes."""

    others: NDArray[np.int32]  # the corpus document's number
    other_offsets: NDArray[np.int32]
    queries: NDArray[np.int32]  # the query's place in its block
    query_offsets: NDArray[np.int32]
    holders: NDArray[np.int32]  # how many documents of the corpus have the gram


class GramIndex:
    """The grams of the queries, each with the queries that have it in the order of their numbers. For one use."""

    def __init__(self, queries: Block, current: NDArray[np.bool_], shape: GramShape, rare: int) -> None:
        self._shape, self._rare = shape, rare
        self._numbers = queries.numbers
        self._is_source = (~current).astype(np.int32)
        by_number = queries.numbers.argsort()
        wanted = np.full(1, 0x55 if shape.halved else 0xFF, np.uint8)
        keys, rows, offsets = self._grams(queries.reordered(by_number), wanted)
        rows = by_number.astype(np.int32)[rows]
        keys, order = sort_with(keys, np.arange(len(keys), dtype=np.int32))
        # A gram that a document repeats is listed once, so that repetition costs nothing.
        first = np.ones(len(keys), np.bool_)
        first[1:] = (keys[1:] != keys[:-1]) | (np.diff(rows[order]) != 0)
        keys, order = keys[first], order[first]
        self._rows, self._offsets = rows[order], offsets[order]
        self._postings = np.append(run_starts(keys), len(keys)).astype(np.int32)
        self._keys = keys[self._postings[:-1]]
        self._places = KeyIndex(self._keys)
        self._filter = _filter_for(self._keys)
        self._tallies = np.tile(np.array([-1, 0, 0, UNLISTED], np.int32), (len(self._keys), 1))

    def ignore(self, templates: Iterable[NDArray[np.uint32]]) -> None:
        """Mark the grams of these templates, so that they make hits only where they are rare."""
        for hashes in templates:
            block = Block(np.zeros(1, np.int32), np.array([0, len(hashes)], np.int64), hashes)
            self._tallies[self._shared(block)[0], FREQUENT] = IGNORED

    def hits(
        self, corpus: Callable[[], Iterable[Block]], common: Callable[[int], float] | None = None
    ) -> Iterator[Hits]:
        """Stream the hits. All holders of a rare gram hit each other; those of a frequent one, their neighbours.

        Current documents and sources are counted apart: an archive cannot hide two students from each other.
        The corpus is read three times: to count the holders, to find the neighbours, and for the hits.
        `common` says how many of so many documents make a text common, if any number does.
        """

        def slices() -> Iterator[Block]:
            return (part for block in corpus() for part in block.slices())

        for part in slices():
            grams, documents, _ = self._shared(part)
            _tally(grams, documents, self._is_source, self._tallies)
        is_common = self._find_common(common) if common else np.zeros(len(self._rows), np.bool_)
        neighbours = self._find_neighbours(slices())
        is_common = is_common[self._drop_unused()]
        return (self._hits_in(part, neighbours, is_common) for part in slices())

    def _find_neighbours(self, corpus: Iterable[Block]) -> Neighbours:
        tallies = self._tallies
        holders = np.maximum(tallies[:, CURRENT], tallies[:, SOURCES])
        frequent = np.flatnonzero(holders > self._rare)
        # The lowest bit of a key is left to `GramShape.halved`.
        sampled = (holders[frequent] <= STOCK) | ((self._keys[frequent] >> 1) % self._shape.stock_step == 0)
        frequent = frequent[sampled & (tallies[frequent, FREQUENT] != IGNORED)]
        tallies[frequent, FREQUENT] = np.arange(len(frequent))
        postings, bounds = self._postings_of(frequent)
        neighbours = Neighbours(self._numbers[self._rows[postings]].astype(np.int32), bounds, self._is_source)
        wanted, places = _filter_for(self._keys[frequent]), KeyIndex(self._keys[frequent])
        for block in corpus:
            keys, rows, _ = self._grams(block, wanted)
            grams = places.find(keys)
            found = np.flatnonzero(grams >= 0)
            neighbours.add(grams[found], block.numbers[rows[found]].astype(np.int32, copy=False))
        return neighbours

    def _drop_unused(self) -> NDArray[np.int32]:
        """Keep the few grams that bring documents together, for a faster last pass. Returns the postings kept."""
        current, sources = self._tallies[:, CURRENT], self._tallies[:, SOURCES]
        rare = ((current > 1) & (current <= self._rare)) | ((sources > 0) & (sources <= self._rare))
        used = np.flatnonzero(rare | (self._tallies[:, FREQUENT] >= 0))
        postings, self._postings = self._postings_of(used)
        self._rows, self._offsets = self._rows[postings], self._offsets[postings]
        self._keys, self._tallies = self._keys[used], self._tallies.take(used, axis=0)
        self._places, self._filter = KeyIndex(self._keys), _filter_for(self._keys)
        return postings

    def _postings_of(self, grams: NDArray[np.intp]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The grams' postings end to end, and the bounds between them."""
        starts = self._postings[grams]
        sizes = self._postings[grams + 1] - starts
        postings = np.empty(sizes.sum(), np.int32)
        _write_runs(starts, sizes, np.zeros_like(sizes), sizes, postings)
        return postings, np.append(0, sizes).cumsum(dtype=np.int32)

    def _find_common(self, common: Callable[[int], float]) -> NDArray[np.bool_]:
        """The postings of what a large part of the class has as the lesser part of their texts, such as a prompt.

        That will not count, so its holders need meet only the next one. An essay that most of the class copied counts.
        """
        current, sources = self._tallies[:, CURRENT], self._tallies[:, SOURCES]
        documents, students = len(self._is_source), int((self._is_source == 0).sum())
        wide = (current >= common(students)) | (current + sources >= common(documents))
        wide = np.repeat(wide, np.diff(self._postings))
        shared, whole = (np.bincount(rows, minlength=len(self._numbers)) for rows in (self._rows[wide], self._rows))
        wide[wide] = (2 * shared < whole)[self._rows[wide]]
        return wide

    def _hits_in(self, block: Block, neighbours: Neighbours, is_common: NDArray[np.bool_]) -> Hits:
        grams, documents, offsets = self._shared(block)
        holders, alike, numbers = (np.empty(len(grams), np.int32) for _ in range(3))
        _look_up(grams, documents, self._is_source, self._tallies, holders, alike, numbers)
        met = np.flatnonzero((holders > 1) & ((alike <= self._rare) | (numbers >= 0)))

        # Each document meets a run of the gram's queries, which is all of them if the gram is rare.
        starts = self._postings[grams[met]]
        sizes = self._postings[grams[met] + 1] - starts
        firsts, counts = np.zeros_like(sizes), sizes.copy()
        at = np.flatnonzero(alike[met] > self._rare)
        frequent = met[at]
        firsts[at], counts[at] = neighbours.meets(
            numbers[frequent], documents[frequent], alike[frequent] <= ALL_SOURCES
        )

        postings = np.empty(counts.sum(), np.int32)
        _write_runs(starts, sizes, firsts, counts, postings)
        met = np.repeat(met, counts)
        rows = self._rows[postings]
        wanted = self._numbers[rows] != documents[met]
        at = np.flatnonzero(is_common[postings] & (alike[met] > self._rare))
        places = postings[at] - self._postings[grams[met[at]]]
        wanted[at] = neighbours.is_next(numbers[met[at]], places, documents[met[at]])
        kept = np.flatnonzero(wanted)
        met = met[kept]
        return Hits(documents[met], offsets[met], rows[kept], self._offsets[postings[kept]], holders[met])

    def _shared(self, block: Block) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
        """The block's grams that a query has: their places in the index, their documents and their offsets."""
        keys, rows, offsets = self._grams(block, self._filter)
        places = self._places.find(keys)
        found = np.flatnonzero(places >= 0)
        return places[found], block.numbers[rows[found]].astype(np.int32, copy=False), offsets[found]

    def _grams(
        self, block: Block, wanted: NDArray[np.uint8]
    ) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int32]]:
        data = block.hashes.view(np.uint8).copy()
        keys = np.empty(len(data) // self._shape.stride + 1, np.uint32)
        rows, offsets = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
        size = _cut_grams(data, block.bounds * 4, self._shape.width, self._shape.stride, wanted, keys, rows, offsets)
        return keys[:size], rows[:size], offsets[:size]


def _filter_for(keys: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """A Bloom filter with one hash: the key's low bits."""
    passes = np.zeros(1 << (max(len(keys), 1) * FILTER_BITS // 2).bit_length(), np.bool_)
    passes[keys & np.uint32(len(passes) - 1)] = True
    return np.packbits(passes, bitorder="little")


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
        tallies[gram, CURRENT + is_source[document]] += tallies[gram, SEEN] != document
        tallies[gram, SEEN] = document


@kernel
def _look_up(
    grams: NDArray[np.int32],
    documents: NDArray[np.int32],
    is_source: NDArray[np.int32],
    tallies: NDArray[np.int32],
    holders: NDArray[np.int32],
    alike: NDArray[np.int32],
    numbers: NDArray[np.int32],
) -> None:
    """Each gram's holders (0 where a document repeats it), those on the document's side, and its frequent number."""
    for n in range(len(grams)):
        gram, seen = grams[n], -2 - documents[n]  # unlike any mark that counting left
        holders[n] = (tallies[gram, SEEN] != seen) * (tallies[gram, CURRENT] + tallies[gram, SOURCES])
        alike[n], numbers[n] = tallies[gram, CURRENT + is_source[documents[n]]], tallies[gram, FREQUENT]
        tallies[gram, SEEN] = seen


@kernel
def _write_runs(
    starts: NDArray[np.int32],
    sizes: NDArray[np.int32],
    firsts: NDArray[np.int32],
    counts: NDArray[np.int32],
    postings: NDArray[np.int32],
) -> None:
    """Write a run of each gram's postings. One whose first place is negative starts that far before their end."""
    written = 0
    for n in range(len(starts)):
        for place in range(firsts[n], firsts[n] + counts[n]):
            postings[written] = starts[n] + place + (place < 0) * sizes[n]
            written += 1
