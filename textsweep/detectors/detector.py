"""What every detector gives: a document's features, its candidates, and a pair's passages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.changes import label_change
from textsweep.detectors.points import Points
from textsweep.detectors.scoring.language_model import ClassLanguageModel, survey
from textsweep.detectors.scoring.scored_document import ScoredDocument
from textsweep.detectors.selection.gram_index import Block
from textsweep.model.passage import Passage
from textsweep.model.span import Span
from textsweep.text.tokenized import TokenizedText

Blocks = Callable[[], Iterable[Block]]  # gives the features of the whole corpus, as often as it is called


class Detector(ABC):
    @abstractmethod
    def features(self, text: str) -> NDArray[np.uint32]:
        """A document's fingerprints, from which its candidates are selected."""

    @abstractmethod
    def candidates(
        self, queries: Block, corpus: Blocks, current: NDArray[np.bool_], templates: Sequence[str]
    ) -> NDArray[np.int32]:
        """Rows of (query, other) by rank: the pairs that are worth positioning. The corpus includes the queries.

        A query's rows depend neither on the other queries nor on the order of the corpus.
        """

    def survey(
        self, texts: Sequence[str], sources: Sequence[str], size: int, templates: Sequence[str]
    ) -> ClassLanguageModel:
        """What `score` needs to know of the class, from a sample of it. By default, nothing."""
        return survey([], size=size)

    @abstractmethod
    def score(self, a: ScoredDocument, b: ScoredDocument) -> Iterable[Passage]:
        """A candidate's counted and excluded passages. If `a` is `b`, two students have it."""

    @abstractmethod
    def locate(self, a: TokenizedText, b: TokenizedText) -> list[tuple[Span, Span]]:
        """The two sides of each passage that two texts share, outside any class, in the order of the first."""

    @abstractmethod
    def points(self, a: TokenizedText, b: TokenizedText) -> Points:
        """The matching points that `locate` clusters, as offsets in the texts."""

    def position(self, a: TokenizedText, b: TokenizedText) -> list[Passage]:
        """The located passages, each with how it was changed."""
        return [Passage(x, y, label_change(a.forms_in(x), b.forms_in(y))) for x, y in self.locate(a, b)]

    def sample_points(self, a: TokenizedText, b: TokenizedText, most: int) -> Points:
        """An even sample of the matching points, for a plot."""
        points = self.points(a, b)
        return points.take(np.linspace(0, len(points) - 1, min(most, len(points))).astype(int), axis=0)
