"""Yes-or-no arrays with an entry for each word, and the stretches that they mark."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from textsweep.model.span import Span
from textsweep.text.words import Script, Words

Mask = NDArray[np.bool_]

# A Chinese character, which is a word of `Words`, says about half as much as an English or Russian word.
HAN_SIZE = 0.5


def word_sizes(words: Words) -> NDArray[np.float32]:
    return np.where(words.script == Script.HAN, np.float32(HAN_SIZE), np.float32(1))


def words_within(words: Words, spans: Iterable[Span]) -> Mask:
    within = np.zeros(len(words), np.bool_)
    for span in spans:
        first, last = words.starts.searchsorted((span.start, span.end))
        within[first:last] = True
    return within


def whole_phrases(ends: Mask, length: int) -> Mask:
    """All words of the phrases of one length whose last words are marked."""
    covered = ends.copy()
    for back in range(1, length):
        covered[:-back] |= ends[back:]
    return covered


def long_stretches(marked: Mask, sizes: NDArray[np.float32], shortest: float, gap: int = 0) -> Mask:
    """The stretches of marked words, with at most `gap` others between any two, whose sizes reach `shortest`."""
    kept = np.zeros(len(marked), np.bool_)
    places = marked.nonzero()[0]
    if len(places) >= max(shortest, 1):
        cuts = np.concatenate(((0,), (places[1:] - places[:-1] > gap + 1).nonzero()[0] + 1, (len(places),)))
        for n in (np.add.reduceat(sizes[places], cuts[:-1]) >= shortest).nonzero()[0].tolist():
            kept[places[cuts[n]] : places[cuts[n + 1] - 1] + 1] = True
    return kept
