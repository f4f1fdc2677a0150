"""The steps of a sweep. The stages run them on batches from a store, and `textsweep.check` on a class in memory.

Documents are known by numbers. Each step imports its machinery when it is first called.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from textsweep.batching import cut
from textsweep.detectors import detector_for
from textsweep.findings.entries import Exclusions, Matches
from textsweep.model.corpus import Corpus
from textsweep.model.document import Document, Refusal, Upload
from textsweep.model.method import Method
from textsweep.style.result import StyleResult

if TYPE_CHECKING:
    from textsweep.detectors.scoring.language_model import ClassLanguageModel
    from textsweep.style.features import Features

T = TypeVar("T")
Fetch = Callable[[Collection[int]], Mapping[int, T]]  # leaves out the documents that are gone
Candidates = NDArray[np.int32]  # rows of two ranks in the corpus

QUERY_LIMIT = 2_500_000  # fingerprints in one selection job: about 18,000 essays, whose index takes some 600 MB
_SPLIT_SELECTION = 200_000  # fingerprints above which two selection jobs beat one, though each reads the whole corpus
_BLOCK_CHARACTERS = 8_000_000  # of text whose fingerprints are fetched at once
_KEPT_BLOCKS = 32  # about 70 MB that later passes need not fetch again; the rest of the corpus only streams by


def read(uploads: Mapping[int, Upload]) -> dict[int, Document | Refusal]:
    """Each file's text, with flags for its disguises, or why it has none."""
    from textsweep.reading.readers import read_documents
    from textsweep.text.disguises import find_disguises

    def flagged(found: Document | Refusal) -> Document | Refusal:
        if isinstance(found, Document) and (disguises := find_disguises(found.text)):
            return replace(found, flags=found.flags + disguises)
        return found

    outcomes = read_documents((each.content, f"document{each.suffix}") for each in uploads.values())
    return dict(zip(uploads, map(flagged, outcomes), strict=True))


def fingerprint(documents: Mapping[int, Document], method: Method) -> dict[int, bytes]:
    features = detector_for(method).features
    return {number: features(document.text).astype("<u4").tobytes() for number, document in documents.items()}


def survey(corpus: Corpus, load: Fetch[Document], templates: Sequence[str], method: Method) -> "ClassLanguageModel":
    """Learn which wording is ordinary in this class, from a sample of it that its sources top up."""
    from textsweep.detectors.scoring.language_model import SAMPLE

    own = corpus.own[:SAMPLE]
    sources = [n for n, is_own in zip(corpus.documents, corpus.current, strict=True) if not is_own][: SAMPLE - len(own)]
    loaded = load(own + sources)
    own_texts, source_texts = ([loaded[n].text for n in listed if n in loaded] for listed in (own, sources))
    return detector_for(method).survey(own_texts, source_texts, len(corpus.documents), templates)


def selection_jobs(queries: Sequence[tuple[T, int]], corpus: Corpus) -> list[list[T]]:
    """Divide the queries, each given with its number of fingerprints.

    Each job reads the whole corpus, so there are few: an even number, or one for a class beside a larger archive.
    """
    total = sum(count for _, count in queries)
    alone = total < (_SPLIT_SELECTION if 2 * len(queries) > len(corpus.documents) else QUERY_LIMIT)
    jobs = 1 if alone else 2 * -(-total // (2 * QUERY_LIMIT))
    return [[query for query, _ in queries[job::jobs]] for job in range(min(jobs, len(queries)))]  # dealt like cards


def select(
    corpus: Corpus, queries: Collection[int], fingerprints: Fetch[bytes], templates: Sequence[str], method: Method
) -> Candidates:
    """Find the candidates of some of the class's documents."""
    from textsweep.detectors.selection.gram_index import Block

    rank = {number: at for at, number in enumerate(corpus.documents)}

    def block_of(ids: list[int]) -> Block:
        hashes = fingerprints(ids)
        ranks = np.array([rank[number] for number in hashes], dtype=np.int32)
        bounds = np.cumsum([0, *map(len, hashes.values())], dtype=np.int64) // 4
        return Block(ranks, bounds, np.frombuffer(bytearray().join(hashes.values()), dtype="<u4"))

    def stream() -> Iterator[Block]:
        yield from kept
        yield from map(block_of, others[_KEPT_BLOCKS:])

    own, sizes = set(queries), zip(corpus.documents, corpus.lengths, strict=True)
    others = list(cut(sorted(entry for entry in sizes if entry[0] not in own), _BLOCK_CHARACTERS))
    kept = [block_of(sorted(own)), *map(block_of, others[:_KEPT_BLOCKS])]
    return detector_for(method).candidates(kept[0], stream, np.array(corpus.current, dtype=bool), templates)


def candidate_pairs(corpus: Corpus, selected: Iterable[Candidates]) -> list[tuple[int, int]]:
    """Each candidate once, with the lower rank first. A document that several submissions hold pairs with itself."""
    ranks = np.unique(np.sort(np.concatenate([np.empty((0, 2), np.int32), *selected]), axis=1), axis=0).tolist()
    return [(corpus.documents[a], corpus.documents[b]) for a, b in ranks] + [(n, n) for n in corpus.repeated]


def position(
    pairs: Iterable[Sequence[int]],
    documents: Mapping[int, Document],
    language_model: "ClassLanguageModel",
    templates: Sequence[str],
    method: Method,
) -> tuple[Matches, Exclusions]:
    """The passages of the pairs that have any, and the excluded text of their documents."""
    from textsweep.detectors.scoring.scored_document import ScoredDocument
    from textsweep.findings.exclusions import find_exclusions
    from textsweep.text.tokenized import TokenizedText

    detector, given = detector_for(method), [TokenizedText(text) for text in templates]

    @cache
    def scored(number: int) -> ScoredDocument:
        tokenized = TokenizedText(documents[number].text)
        return ScoredDocument(tokenized, find_exclusions(documents[number], given, tokenized), language_model)

    matches = {
        (a, b): tuple(passages)
        for a, b in pairs
        if a in documents and b in documents
        if (passages := sorted(detector.score(scored(a), scored(b)), key=lambda passage: (passage.a, passage.b)))
    }
    return matches, {number: scored(number).excluded for pair in matches for number in pair}


def describe_style(
    documents: Mapping[int, Document], templates: Sequence[str], method: Method
) -> Iterator[tuple[int, "Features"]]:
    """The style features of each document, without the text that is not its writer's own."""
    from textsweep.findings.exclusions import find_exclusions
    from textsweep.style.features import describe
    from textsweep.text.tokenized import TokenizedText

    given = [TokenizedText(text) for text in templates]
    for number, document in documents.items():
        yield number, describe(document, [excluded.span for excluded in find_exclusions(document, given)], method)


def judge_style(features: Iterable[tuple[int, "Features"]], method: Method) -> dict[int, StyleResult]:
    from textsweep.style.verdict import judge

    return {number: judge(each, method) for number, each in features}
