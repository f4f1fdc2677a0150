"""The stages survey, select, position and compare."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from storage import documents, matches, sweeps
from storage.records import Item, Sweep
from storage.store import Store
from textsweep import sweep as steps
from textsweep.comparison import Comparison, by_neighbourhood, compare_pairs
from workers.cache_keys import fingerprint_key
from workers.task import Items, StageResult, Task, each_document

if TYPE_CHECKING:
    from textsweep.detectors.scoring.language_model import ClassLanguageModel

Comparisons = list[tuple[tuple[int, int], Comparison]]


def survey(task: Task) -> StageResult["ClassLanguageModel"]:
    return StageResult(steps.survey(task.corpus(), task.load, task.templates(), task.sweep.method))


def queries(task: Task) -> Items:
    """The class's own documents, each with its number of fingerprints."""
    own = task.corpus().own
    with task.store.reading() as db:
        return each_document(documents.fingerprint_counts(db, own, fingerprint_key(task.sweep.method)))


def select(task: Task) -> StageResult[steps.Candidates]:
    def fingerprints(ids: Collection[int]) -> dict[int, bytes]:
        with task.store.reading() as db:
            return documents.fingerprints(db, ids, fingerprint_key(task.sweep.method))

    return StageResult(
        steps.select(task.corpus(), task.document_ids, fingerprints, task.templates(), task.sweep.method)
    )


def candidates(task: Task) -> Items:
    corpus = task.corpus()
    pairs = steps.candidate_pairs(corpus, task.outputs_of("select", steps.Candidates))
    return _each_pair(pairs, dict(zip(corpus.documents, corpus.lengths, strict=True)))


def position(task: Task) -> StageResult[None]:
    model = _language_model(task.store, task.sweep)
    found, exclusions = steps.position(task.items, task.load(), model, task.templates(), task.sweep.method)
    return StageResult(None, lambda db: matches.save(db, task.sweep.id, found, exclusions))


def listed_pairs(task: Task) -> Items:
    with task.store.reading() as db:
        listed = sweeps.scope_of(db, task.sweep.id).pairs
        lengths = {n: length for _, n, length in documents.text_digests(db, {n for pair in listed for n in pair})}
    return _each_pair([(a, b) for a, b in listed if a in lengths and b in lengths], lengths)


def compare(task: Task) -> StageResult[Comparisons]:
    """Position pairs outside any class."""
    texts = {number: document.text for number, document in task.load().items()}
    pairs = [(a, b) for a, b in task.items if a in texts and b in texts]
    return StageResult(list(zip(pairs, compare_pairs(pairs, texts.__getitem__, task.sweep.method), strict=True)))


def _each_pair(pairs: Sequence[tuple[int, int]], lengths: Mapping[int, int]) -> list[tuple[Item, int]]:
    return [((a, b), lengths[a] + lengths[b]) for a, b in by_neighbourhood(pairs)]


@lru_cache(maxsize=2)
def _language_model(store: Store, sweep: Sweep) -> "ClassLanguageModel":
    from textsweep.detectors.scoring.language_model import ClassLanguageModel

    (model,) = Task(store, sweep).outputs_of("survey", ClassLanguageModel)
    return model
