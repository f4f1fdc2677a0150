"""The first stage of the style check: a document's sentences as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.span import Span
from textsweep.style.habits import Habit, count_habits, habit_rates
from textsweep.style.heap import trim_heap
from textsweep.style.prose import STYLE_LANGUAGES, Prose, find_prose
from textsweep.style.tables import BUCKETS, Tables, load_tables
from textsweep.style.terms import FAMILY_SHIFT, Family, count_terms, find_cues, find_repeated

# Bands of frequency in the language: over once in 1,000 words, over once in 30,000, and rarer.
_BAND_LIMITS = (10, 15)
BANDS = len(_BAND_LIMITS) + 1
CHANNELS = len(Family) * BANDS  # a channel is one band of one family
_PART_LETTERS = 200_000  # counted at once; a letter takes some 300 bytes while its terms are sorted


@dataclass(frozen=True, slots=True)
class Features:
    language: str
    holes: NDArray[np.int32]  # start and end of each stretch that is not judged
    # For each judged sentence:
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    habits: NDArray[np.int32]
    bands: NDArray[np.int32]  # how many terms it has in each channel
    shared: NDArray[np.int32]  # how many of these another sentence has too
    vectors: NDArray[np.float32]
    joints: NDArray[np.float32]
    bounds: NDArray[np.int32]  # its part of `repeats`, with one more entry for the end
    # The terms that the text has more than once, in the order of their channels:
    repeats: NDArray[np.int32]  # their occurrences, sentence by sentence, as indices of the next two
    channels: NDArray[np.uint8]
    rarities: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def sizes(self) -> NDArray[np.int32]:
        """The number of words in each sentence."""
        return self.habits[:, Habit.WORDS]

    def measures(self, sentences: slice) -> NDArray[np.float64]:
        """Sentences x the paper's features: habits, then the share of each family's terms in each band of frequency."""
        bands, shared = self.bands[sentences], self.shared[sentences]
        totals = np.repeat(bands.reshape(-1, len(Family), BANDS).sum(axis=2), BANDS, axis=1) + 1
        return np.hstack([habit_rates(self.habits[sentences]), bands / totals, (bands - shared) / totals])


def describe(document: Document, skip: Sequence[Span], method: Method) -> Features:
    """The features of a document without `skip`, the text that is not the writer's own.

    Both methods choose from the same features, so `method` changes nothing at this stage.
    """
    prose = find_prose(document.text, [*skip, *document.block_quotes, *document.non_prose])
    # A text in another language gets no verdict, so any tables will do.
    return describe_prose(prose, load_tables(prose.language if prose.language in STYLE_LANGUAGES else "en"))


def describe_prose(prose: Prose, tables: Tables) -> Features:
    """The features of some prose. A long text is counted twice, in parts: for its repeated terms, then for the rest."""
    parts = list(prose.parts(_PART_LETTERS))
    only = [count_terms(prose)] if len(parts) == 1 else []
    repeated = find_repeated(only or map(count_terms, parts))
    if not only:
        trim_heap()
    rarities, channels = _classify(repeated.terms, tables)
    order = np.argsort(channels, kind="stable")
    numbers = np.empty(len(order), np.int32)
    numbers[order] = np.arange(len(order), dtype=np.int32)

    count = len(prose.starts)
    features = Features(
        language=prose.language,
        holes=np.array([(hole.start, hole.end) for hole in prose.holes], np.int32).reshape(-1, 2),
        starts=prose.starts,
        ends=prose.ends,
        habits=np.empty((count, len(Habit)), np.int32),
        bands=np.empty((count, CHANNELS), np.int32),
        shared=np.empty((count, CHANNELS), np.int32),
        vectors=np.empty((count, tables.directions.shape[1]), np.float32),
        joints=np.empty((count, tables.joints.shape[1]), np.float32),
        bounds=np.zeros(count + 1, np.int32),
        repeats=np.empty(repeated.occurrences, np.int32),
        channels=channels[order],
        rarities=rarities[order],
    )
    del order
    first = 0
    for part, terms in zip(parts, only or map(count_terms, parts), strict=True):
        size, filled = len(part.starts), features.bounds[first]
        own = slice(first, first + size)
        features.habits[own] = count_habits(part)
        features.vectors[own] = tables.embed(terms, part.sizes)
        features.joints[own] = tables.joints[find_cues(part)].sum(axis=1, dtype=np.float32)

        places = repeated.find(terms.distinct)[terms.numbers]
        again = np.flatnonzero(places >= 0)
        places = places[again]
        cells = terms.owners * CHANNELS + _classify(terms.distinct, tables)[1][terms.numbers]
        features.bands[own] = _tally(cells, size)
        features.shared[own] = _tally(cells[again[repeated.spread[places]]], size)

        keys = np.sort(terms.owners[again].astype(np.int64) << 32 | numbers[places])
        features.repeats[filled : filled + len(keys)] = keys.astype(np.int32)
        features.bounds[first : first + size + 1] = filled + np.searchsorted(keys, np.arange(size + 1) << 32)
        first += size
    return features


def _classify(terms: NDArray[np.uint32], tables: Tables) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Each term's rarity and channel."""
    rarities = tables.rarities[terms % BUCKETS]
    return rarities, ((terms >> FAMILY_SHIFT) * BANDS + np.searchsorted(_BAND_LIMITS, rarities)).astype(np.uint8)


def _tally(cells: NDArray[np.int32], sentences: int) -> NDArray[np.intp]:
    return np.bincount(cells, minlength=sentences * CHANNELS).reshape(sentences, CHANNELS)
