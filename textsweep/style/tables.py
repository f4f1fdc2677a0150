"""What is known of a language in advance: how rare each term is, and a learned distance between fragments."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.style.terms import Terms

WEIGHTS = Path(__file__).with_name("weights")
BUCKETS = 1 << 20  # terms are hashed into these, so the tables hold no words
UNSEEN = 22  # the rarity of a term that the background lacks: once in four million words
STYLE, TOPIC = slice(0, 24), slice(24, 48)  # the columns of a sentence's vector
# Added to a sentence's length before dividing by it, so that a sentence of two words does not outweigh the others.
SMOOTHING = 5


@dataclass(frozen=True)
class Tables:
    rarities: NDArray[np.uint8]  # by bucket: a term occurs once in 2 ** rarity words
    common: NDArray[np.int32]  # the buckets that have a row in `directions`
    directions: NDArray[np.int8]  # what one occurrence adds to a sentence's vector, in units of `scales`
    scales: NDArray[np.float32]
    centre: NDArray[np.float32]  # the vector of an average word
    joints: NDArray[np.float16]  # by cue: a vector for what follows the sentence, then one for what precedes it
    selected: NDArray[np.intp]  # the measures that FCBF chose for the SVM

    @cached_property
    def _rows(self) -> NDArray[np.int16]:
        rows = np.full(BUCKETS, -1, np.int16)
        rows[self.common] = np.arange(len(self.common))
        return rows

    def embed(self, terms: Terms, sizes: NDArray[np.intp]) -> NDArray[np.float32]:
        """A vector for each sentence. Those of one text point the same way; `sizes` are their numbers of words."""
        sums = np.zeros((len(sizes), self.directions.shape[1]), np.int32)
        _add_rows(self.directions, self._rows[terms.distinct % BUCKETS][terms.numbers], terms.owners, sums)
        vectors = (sums * self.scales - sizes[:, None] * self.centre) / np.sqrt(sizes + SMOOTHING)[:, None]
        return np.asarray(vectors, np.float32)


@cache
def load_tables(language: str) -> Tables:
    with np.load(WEIGHTS / f"{language}.npz") as arrays:
        return Tables(**arrays)


@kernel
def _add_rows(
    table: NDArray[np.int8], rows: NDArray[np.int16], owners: NDArray[np.int32], sums: NDArray[np.int32]
) -> None:
    for i in range(len(rows)):
        if rows[i] >= 0:
            row, total = table[rows[i]], sums[owners[i]]
            for column in range(len(row)):
                total[column] += row[column]
