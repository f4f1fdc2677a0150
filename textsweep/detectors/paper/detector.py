"""The published method as a detector. It knows nothing of the class, so each of its passages counts."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.detector import Blocks, Detector
from textsweep.detectors.paper.positioning import grams_of, locate_published, shortest_in
from textsweep.detectors.paper.winnowing import winnow
from textsweep.detectors.points import Points, join
from textsweep.detectors.scoring.pieces import split_by_exclusion, trace_passage
from textsweep.detectors.scoring.scored_document import OWN, ScoredDocument
from textsweep.detectors.selection.candidates import CANDIDATES, Scored, best_candidates
from textsweep.detectors.selection.gram_index import Block, GramIndex, GramShape, Hits
from textsweep.model.passage import Passage
from textsweep.model.span import Span
from textsweep.text.folding import fold
from textsweep.text.tokenized import TokenizedText

# What exclusions leave of a passage counts from so many words on.
SHORTEST_REST = 15


class PaperDetector(Detector):
    def features(self, text: str) -> NDArray[np.uint32]:
        return winnow(fold(text).codes)[0]

    def candidates(
        self, queries: Block, corpus: Blocks, current: NDArray[np.bool_], templates: Sequence[str]
    ) -> NDArray[np.int32]:
        index = GramIndex(queries, current, GramShape(width=4, stride=4, halved=False), CANDIDATES)
        index.ignore(map(self.features, templates))
        return best_candidates(queries, map(_count_shared, index.hits(corpus)))

    def score(self, a: ScoredDocument, b: ScoredDocument) -> Iterator[Passage]:
        x, y = a.tokenized, b.tokenized
        # One text is one whole passage, which the method would blur or, if it is short, drop.
        for sides in [(x.span_of(0, len(x.words)),) * 2] if a is b and len(x.words) else self.locate(x, y):
            traced = trace_passage(a, b, *sides)
            own = traced.reasons == OWN
            counts = own.all() or a.sizes[traced.matched.a[own]].sum() >= SHORTEST_REST
            yield from split_by_exclusion(a, b, traced, counts=bool(counts))

    def locate(self, a: TokenizedText, b: TokenizedText) -> list[tuple[Span, Span]]:
        shortest = min(shortest_in(a.text), shortest_in(b.text))
        return sorted(locate_published(a.derived(grams_of), b.derived(grams_of), shortest))

    def points(self, a: TokenizedText, b: TokenizedText) -> Points:
        in_a, in_b = a.derived(grams_of), b.derived(grams_of)
        x, y = join(in_a.seeds, in_b.seeds).T
        return np.stack([in_a.starts[x], in_b.starts[y]], axis=1)


def _count_shared(hits: Hits) -> Scored:
    """The paper's score: how many fingerprints two documents share. One alone is never a passage."""
    pairs, counts = np.unique(hits.queries.astype(np.int64) << 32 | hits.others, return_counts=True)
    pairs = pairs[counts > 1]
    return (pairs >> 32).astype(np.int32), pairs.astype(np.int32), counts[counts > 1].astype(np.float32)
