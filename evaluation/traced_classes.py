"""Planted classes whose passages are located and traced once, so that trying other constants costs only `strength`."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import NamedTuple
from unittest.mock import patch

from evaluation.classes import Detections, copies_found, innocents_flagged
from evaluation.planted_classes import PlantedClass, plant_classes
from textsweep import Document, Method, sweep
from textsweep.class_check import candidates, corpus_of
from textsweep.detectors.scoring.pieces import TracedPassage, trace_passage
from textsweep.detectors.scoring.scored_document import ScoredDocument
from textsweep.detectors.words import strength
from textsweep.detectors.words.detector import LOCATING_BAR, WordDetector, which_count
from textsweep.findings.exclusions import find_exclusions
from textsweep.text.tokenized import TokenizedText

Constants = Mapping[str, float]  # values for some constants of the module `strength`, by name


class TracedPair(NamedTuple):
    a: ScoredDocument
    b: ScoredDocument
    passages: list[TracedPassage]


@dataclass(frozen=True, slots=True)
class TracedClass:
    planted: PlantedClass
    pairs: dict[tuple[int, int], TracedPair]  # by their students

    def detections(self) -> Detections:
        """The passages that count, untrimmed."""
        found = {}
        for students, (a, b, passages) in self.pairs.items():
            counts = which_count([strength.strength(a, b, p.matched, p.reasons) for p in passages])
            if any(counts):
                found[students] = [(p.a, p.b) for p in compress(passages, counts)]
        return found


class Errors(NamedTuple):
    missed: list[bool]  # for each copier
    flagged: list[bool]  # for each innocent student


def trace_classes(sets: Mapping[str, Sequence[str]], counts: dict[int, int], seed: str) -> list[TracedClass]:
    """Plant and trace so many classes of each size, from each set of texts."""
    by_size = (classes for texts in sets.values() for classes in plant_classes(texts, counts, seed).values())
    return [trace_class(planted) for classes in by_size for planted in classes]


def trace_class(planted: PlantedClass) -> TracedClass:
    """Run a sweep up to the point where it would score the passages."""
    documents = dict(enumerate(map(Document, planted.texts)))
    corpus = corpus_of(documents, list(documents))
    model = sweep.survey(corpus, lambda _: documents, (), Method.DEFAULT)

    @cache
    def scored(student: int) -> ScoredDocument:
        tokenized = TokenizedText(planted.texts[student])
        return ScoredDocument(tokenized, find_exclusions(documents[student], [], tokenized), model)

    pairs = {}
    for students in candidates(corpus, documents, (), Method.DEFAULT):
        a, b = map(scored, students)
        if located := WordDetector().locate(a.tokenized, b.tokenized, LOCATING_BAR):
            pairs[students] = TracedPair(a, b, [trace_passage(a, b, *sides) for sides in located])
    return TracedClass(planted, pairs)


def errors_with(constants: Constants, classes: Iterable[TracedClass]) -> Errors:
    """The errors that `check` would make in these classes if `strength` had these constants."""
    errors = Errors([], [])
    with ExitStack() as patches:
        for name, value in constants.items():
            patches.enter_context(patch.object(strength, name, value))
        for traced in classes:
            detections = traced.detections()
            errors.missed.extend(not found for _, found in copies_found(traced.planted, detections))
            errors.flagged.extend(innocents_flagged(traced.planted, detections))
    return errors
