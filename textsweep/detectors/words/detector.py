"""The default detector: sketches select candidates, fitted trees position them, and the class scores the passages."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.detector import Blocks, Detector
from textsweep.detectors.points import Points, join
from textsweep.detectors.scoring.language_model import ClassLanguageModel, common_holders, survey
from textsweep.detectors.scoring.pieces import split_by_exclusion, trace_passage, trimmed
from textsweep.detectors.scoring.scored_document import ScoredDocument
from textsweep.detectors.selection.candidates import best_candidates
from textsweep.detectors.selection.gram_index import Block, GramIndex
from textsweep.detectors.words.chains import RARE, Chains, gram_shape_for
from textsweep.detectors.words.fitted.search import PAIR_BAR, search
from textsweep.detectors.words.seeds import word_seeds
from textsweep.detectors.words.sketch import sketch
from textsweep.detectors.words.strength import Strength, strength
from textsweep.model.passage import Passage
from textsweep.model.span import Span
from textsweep.text.tokenized import TokenizedText

# Positioning may be this unsure of a passage, since the class has the last word.
LOCATING_BAR = 0.2
# Passages that are too weak alone count together for what each has above this strength.
SUPPORTING = 0.6


def which_count(strengths: Sequence[Strength]) -> list[bool]:
    """Whether each of a pair's passages counts, given the strengths of them all."""
    convincing = sum(max(each.value - SUPPORTING, 0) for each in strengths) >= 1 - SUPPORTING
    return [convincing and each.value > SUPPORTING for each in strengths]


class WordDetector(Detector):
    def features(self, text: str) -> NDArray[np.uint32]:
        return sketch(text)

    def candidates(
        self, queries: Block, corpus: Blocks, current: NDArray[np.bool_], templates: Sequence[str]
    ) -> NDArray[np.int32]:
        shape = gram_shape_for(len(current))
        index = GramIndex(queries, current, shape, RARE)
        index.ignore(map(sketch, templates))
        return best_candidates(
            queries, map(Chains(queries, shape, len(current)).score, index.hits(corpus, common_holders))
        )

    def survey(
        self, texts: Sequence[str], sources: Sequence[str], size: int, templates: Sequence[str]
    ) -> ClassLanguageModel:
        return survey(texts, sources, size, templates)

    def score(self, a: ScoredDocument, b: ScoredDocument) -> Iterator[Passage]:
        traced = [trace_passage(a, b, *sides) for sides in self.locate(a.tokenized, b.tokenized, LOCATING_BAR)]
        strengths = [strength(a, b, each.matched, each.reasons) for each in traced]
        for each, strong, counts in zip(traced, strengths, which_count(strengths), strict=True):
            yield from split_by_exclusion(
                a, b, trimmed(a, b, each, strong.carried_by) if counts else each, counts=counts
            )

    def locate(self, a: TokenizedText, b: TokenizedText, bar: float = PAIR_BAR) -> list[tuple[Span, Span]]:
        """`bar` is the score that the pair's best passage must reach."""
        if (len(a.text), a.text) > (len(b.text), b.text):
            # Ties are broken by axis, so a fixed order makes the result the same whichever text comes first.
            return sorted((x, y) for y, x in self.locate(b, a, bar))
        if len(a.words) == len(b.words) > 0 and np.array_equal(a.words.stems, b.words.stems):
            return [(a.span_of(0, len(a.words)), b.span_of(0, len(b.words)))]
        return sorted((a.span_of(*x), b.span_of(*y)) for x, y in search(a, b, bar))

    def points(self, a: TokenizedText, b: TokenizedText) -> Points:
        x, y = np.unique(join(a.derived(word_seeds), b.derived(word_seeds)), axis=0).T
        return np.stack([a.words.starts[x], b.words.starts[y]], axis=1)
