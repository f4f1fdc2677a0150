"""A document with the per-word statistics that scoring a passage needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.scoring.language_model import ClassLanguageModel, WordStatistics, common_stretches
from textsweep.detectors.scoring.masks import word_sizes
from textsweep.model.passage import Excluded, Exclusion
from textsweep.text.tokenized import TokenizedText

# A word's reason is an index into this. Where the two sides of a match differ, the later reason wins.
REASONS = (None, Exclusion.COMMON, Exclusion.QUOTATION, Exclusion.BIBLIOGRAPHY, Exclusion.TEMPLATE)
OWN, COMMON, QUOTATION, BIBLIOGRAPHY, TEMPLATE = range(len(REASONS))

# No word earns more bits than this: a rare word may be the topic's, which two writers reach together.
HIGHEST_GAIN = 8.5
# While tracing none earns less, so that a trace runs on through familiar wording, edited or not.
LOWEST_GAIN = 4.0


@dataclass(frozen=True)
class ScoredDocument:
    """A document in its class. Each array has an entry for each word, and is computed at first use."""

    tokenized: TokenizedText
    excluded: tuple[Excluded, ...]
    language_model: ClassLanguageModel

    @cached_property
    def word_statistics(self) -> WordStatistics:
        return self.language_model.word_statistics(self.tokenized.words)

    @cached_property
    def gains(self) -> NDArray[np.float32]:
        return np.maximum(np.minimum(self.word_statistics.surprisals, HIGHEST_GAIN), LOWEST_GAIN)

    @cached_property
    def sizes(self) -> NDArray[np.float32]:
        return word_sizes(self.tokenized.words)

    @cached_property
    def exclusions(self) -> NDArray[np.int32]:
        """The place in `excluded` of the span that the word lies in, or -1."""
        places = np.full(len(self.tokenized.words), -1, np.int32)
        for place, excluded in enumerate(self.excluded):
            first, end = self.tokenized.words.starts.searchsorted((excluded.span.start, excluded.span.end))
            places[first:end] = place
        return places

    @cached_property
    def reasons(self) -> NDArray[np.int8]:
        reasons = np.array([*(REASONS.index(excluded.reason) for excluded in self.excluded), OWN], np.int8)
        return np.maximum(
            reasons[self.exclusions], common_stretches(self.word_statistics.common, self.sizes) * np.int8(COMMON)
        )
