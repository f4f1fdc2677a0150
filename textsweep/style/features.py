"""The first stage of the style check: a document's sentences as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from textsweep.method import Method
from textsweep.reading.document import Document
from textsweep.style.habits import Habit, count_habits, habit_rates
from textsweep.style.prose import Prose, find_prose
from textsweep.style.tables import BUCKETS, Tables, load_tables
from textsweep.style.terms import Family, count_terms, find_cues
from textsweep.text.span import Span

VERSION = 2

# Bands of frequency in the language: over once in 1,000 words, over once in 30,000, and rarer.
_BAND_LIMITS = (10, 15)
BANDS = len(_BAND_LIMITS) + 1
CHANNELS = len(Family) * BANDS  # a channel is one band of one family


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

    def to_bytes(self) -> bytes:
        arrays = [getattr(self, field.name) for field in fields(self)[1:]]
        # No integer here is negative, and in an essay most fit one or two bytes.
        narrow = [a.astype(np.min_scalar_type(a.max(initial=0))) if a.dtype.kind == "i" else a for a in arrays]
        packed = [(a.dtype.str, a.shape, n.dtype.str, n.tobytes()) for a, n in zip(arrays, narrow, strict=True)]
        return msgspec.msgpack.encode([self.language, packed])

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        language, packed = msgspec.msgpack.decode(data)
        arrays = (np.frombuffer(raw, narrow).astype(kind).reshape(shape) for kind, shape, narrow, raw in packed)
        return cls(language, *arrays)


def describe(document: Document, skip: Sequence[Span], method: Method) -> Features:
    """`skip` is text that is not the writer's own: template, quotations and bibliography.

    Both methods choose from the same features, so `method` changes nothing at this stage.
    """
    prose = find_prose(document.text, [*skip, *document.block_quotes, *document.non_prose])
    return describe_prose(prose, load_tables(prose.language))


def describe_prose(prose: Prose, tables: Tables) -> Features:
    terms, count = count_terms(prose), len(prose.starts)
    rarities = tables.rarities[terms.distinct % BUCKETS]
    channels = (terms.families * BANDS + np.searchsorted(_BAND_LIMITS, rarities)).astype(np.uint8)
    cells = terms.owners * CHANNELS + channels[terms.numbers]

    totals = np.bincount(terms.numbers, minlength=len(rarities))
    lasts = np.cumsum(totals) - 1
    spread = terms.owners[lasts] != terms.owners[lasts + 1 - totals]
    again = np.flatnonzero((totals > 1)[terms.numbers])
    repeated = np.flatnonzero(totals > 1)
    repeated = repeated[np.argsort(channels[repeated], kind="stable")]
    numbers = np.empty(len(totals), np.int64)
    numbers[repeated] = np.arange(len(repeated))
    keys = np.sort(terms.owners[again].astype(np.int64) << 32 | numbers[terms.numbers[again]])

    def tally(chosen: NDArray[np.int32]) -> NDArray[np.int32]:
        return np.bincount(chosen, minlength=count * CHANNELS).astype(np.int32).reshape(count, CHANNELS)

    return Features(
        language=prose.language,
        holes=np.array([(hole.start, hole.end) for hole in prose.holes], np.int32).reshape(-1, 2),
        starts=prose.starts,
        ends=prose.ends,
        habits=count_habits(prose),
        bands=tally(cells),
        shared=tally(cells[spread[terms.numbers]]),
        vectors=tables.embed(terms, prose.sizes),
        joints=tables.joints[find_cues(prose)].sum(axis=1, dtype=np.float32),
        bounds=np.searchsorted(keys, np.arange(count + 1) << 32).astype(np.int32),
        repeats=keys.astype(np.int32),
        channels=channels[repeated],
        rarities=rarities[repeated],
    )
