"""A text with what positioning derives from it alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from textsweep.matching.fitted.outline import Outline, draw_outline
from textsweep.matching.seeds import Seeds, index_seeds, word_seeds
from textsweep.matching.winnowing import GRAM, winnow
from textsweep.text.characters import CLOSER, OPENER, PAUSE, SILENT, STOP, TABLE
from textsweep.text.folding import fold
from textsweep.text.sentences import Sentences, split_sentences
from textsweep.text.span import Span
from textsweep.text.words import Words, split_words


@dataclass(frozen=True, slots=True)
class Grams:
    """The paper's fingerprints, and where each one starts and ends in the text."""

    seeds: Seeds
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


@dataclass(frozen=True)
class Prepared:
    """Each part is computed once, when a pair first needs it."""

    text: str

    @cached_property
    def words(self) -> Words:
        return split_words(self.text)

    @cached_property
    def sentences(self) -> Sentences:
        return split_sentences(self.text)

    @cached_property
    def seeds(self) -> Seeds:
        return word_seeds(self.words)

    @cached_property
    def outline(self) -> Outline:
        return draw_outline(self.text, self.words, self.sentences)

    @cached_property
    def grams(self) -> Grams:
        folded = fold(self.text)
        hashes, starts = winnow(folded.codes)
        return Grams(index_seeds(hashes), folded.offsets[starts], folded.offsets[starts + GRAM - 1] + 1)

    def forms_in(self, span: Span) -> NDArray[np.uint32]:
        """The forms of the words that start in the span."""
        first, last = self.words.starts.searchsorted(np.array([span.start, span.end], np.int32))
        return self.words.forms[first:last]

    def span_of(self, first: int, after: int) -> Span:
        """Where some words lie, with the punctuation that opens and closes them: at a sentence's edge, all of it."""
        words, sentences = self.words, self.sentences
        start, end = words.starts[first], words.ends[after - 1]
        opening = sentences.starts[sentences.starts.searchsorted(start, "right") - 1]
        closing = sentences.ends[sentences.ends.searchsorted(end)]
        if not first or words.ends[first - 1] <= opening:
            start = opening
        else:
            while start > words.ends[first - 1] + 1 and TABLE[ord(self.text[start - 1]), 0] & OPENER:
                start -= 1
        if after == len(words) or words.starts[after] >= closing:
            end = closing
        else:
            while end < words.starts[after] and TABLE[ord(self.text[end]), 0] & (CLOSER | PAUSE | STOP | SILENT):
                end += 1
        return Span(int(start), int(end))
