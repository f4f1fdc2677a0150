"""The jobs of each phase. Work whose result is already in the store is left out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from storage import documents, ledger, matches, submissions, sweeps
from storage.records import Batch, Corpus, Item, Kind, Phase, Queue, Stage, Sweep
from storage.store import Db
from textsweep.comparison import by_neighbourhood
from textsweep.matching.candidates import QUERY_LIMIT
from workers.batching import cut
from workers.recipes import build, fingerprint_recipe, style_recipe

# The most bytes or characters in a batch: about a second of work, against some milliseconds of overhead.
_BATCH_WEIGHT = {
    Stage.READ: 6_000_000,
    Stage.FINGERPRINT: 12_000_000,
    Stage.POSITION: 2_000_000,
    Stage.COMPARE: 12_000_000,
    Stage.FEATURES: 600_000,
}
_ITEM_WEIGHT = 1000  # what even the smallest item costs
_SPREAD = 6  # a small phase is still cut into about this many batches, so that all processes share it
_SMALLEST_BATCH = 6  # but a batch is not made smaller than about this part of the most
_SPLIT_SELECTION = 200_000  # fingerprints above which two selection jobs beat one, though each reads the whole corpus


@dataclass(frozen=True, slots=True)
class Plan:
    phase: Phase
    batches: Sequence[Batch] = ()
    save: Callable[[Db], None] | None = None


def read_and_fingerprint(db: Db, sweep: Sweep) -> Plan:
    ids = sweeps.documents_of(db, sweep.id)
    unread = documents.unread(db, ids)
    ids.difference_update(number for number, _ in unread)
    unfingerprinted = documents.without_fingerprints(db, ids, fingerprint_recipe(sweep.method))
    return Plan(
        Phase.READING,
        _of_documents(sweep, Stage.READ, unread) + _of_documents(sweep, Stage.FINGERPRINT, unfingerprinted),
    )


def select_candidates_and_check_style(db: Db, sweep: Sweep) -> Plan:
    corpus, corpus_digest = _gather_corpus(db, sweep)
    current = [number for number, is_current in zip(corpus.documents, corpus.current, strict=True) if is_current]
    templates = [digest for digest, _, _ in documents.text_digests(db, sweeps.templates_of(db, sweep.id).values())]
    matched = documents.digest_of(build(), sweep.method, corpus_digest, *templates)
    earlier = sweeps.with_same_matches(db, sweep, matched)
    recipe = style_recipe(sweep.method, templates) if sweep.style else None
    style = _of_documents(sweep, Stage.FEATURES, documents.without_style(db, current, recipe)) if recipe else []

    def save(db: Db) -> None:
        sweeps.set_corpus(db, sweep.id, corpus, matched, recipe)
        if earlier:
            matches.copy(db, earlier, sweep.id)

    if earlier or not current:
        return Plan(Phase.POSITIONING, style, save)
    selection = _selection(documents.fingerprint_counts(db, current, fingerprint_recipe(sweep.method)), corpus)
    return Plan(Phase.SELECTING, [Batch(Stage.SURVEY, Queue.MATCH), *selection, *style], save)


def position_pairs(db: Db, sweep: Sweep) -> Plan:
    if any(failure.stage is Stage.SURVEY for failure in ledger.failures(db, sweep.id)):
        return Plan(Phase.FAILED)
    corpus = sweeps.corpus_of(db, sweep.id)
    selected = np.frombuffer(b"".join(ledger.outputs(db, sweep.id, Stage.SELECT)), dtype="<i4").reshape(-1, 2)
    ranks = np.unique(np.sort(selected, axis=1), axis=0).tolist()
    pairs = [(corpus.documents[a], corpus.documents[b]) for a, b in ranks] + [(n, n) for n in corpus.repeated]
    return _of_pairs(sweep, Stage.POSITION, pairs, dict(zip(corpus.documents, corpus.lengths, strict=True)))


def compare_listed_pairs(db: Db, sweep: Sweep) -> Plan:
    listed = sweeps.scope_of(db, sweep.id).pairs
    lengths = {n: length for _, n, length in documents.text_digests(db, {n for pair in listed for n in pair})}
    return _of_pairs(sweep, Stage.COMPARE, [(a, b) for a, b in listed if a in lengths and b in lengths], lengths)


def weigh() -> Plan:
    return Plan(Phase.WEIGHING, [Batch(Stage.WEIGH, Queue.MATCH)])


def end(db: Db, sweep: Sweep) -> Plan:
    failed = any(failure.stage is Stage.WEIGH for failure in ledger.failures(db, sweep.id))
    return Plan(Phase.FAILED if failed else Phase.DONE)


def _gather_corpus(db: Db, sweep: Sweep) -> tuple[Corpus, str]:
    """The corpus, and a digest of it and its texts."""
    scope = sweeps.scope_of(db, sweep.id)
    current = Counter(submissions.documents_of(db, scope.current))
    sources = set(submissions.documents_of(db, scope.sources))
    rows = documents.text_digests(db, sources.union(current))
    corpus = Corpus(
        documents=tuple(number for _, number, _ in rows),
        lengths=tuple(length for _, _, length in rows),
        current=tuple(number in current for _, number, _ in rows),
        repeated=tuple(n for _, n, _ in rows if n in current and (current[n] > 1 or n in sources)),
    )
    return corpus, documents.digest_of(msgspec.msgpack.encode((corpus, rows)))


def _selection(counts: Sequence[tuple[int, int]], corpus: Corpus) -> list[Batch]:
    """Each job reads the whole corpus, so there are few: an even number, or one for a class beside a larger archive."""
    total = sum(count for _, count in counts)
    alone = total < (_SPLIT_SELECTION if 2 * len(counts) > len(corpus.documents) else QUERY_LIMIT)
    jobs = 1 if alone else 2 * -(-total // (2 * QUERY_LIMIT))
    hands = filter(None, (counts[hand::jobs] for hand in range(jobs)))  # dealt like cards, and so equally long
    return [Batch(Stage.SELECT, Queue.MATCH, tuple((number,) for number, _ in hand)) for hand in hands]


def _of_documents(sweep: Sweep, stage: Stage, weighed: Sequence[tuple[int, int]]) -> list[Batch]:
    return _batches(sweep, stage, [((number,), weight) for number, weight in weighed])


def _of_pairs(sweep: Sweep, stage: Stage, pairs: Sequence[tuple[int, int]], lengths: dict[int, int]) -> Plan:
    weighed = [((a, b), lengths[a] + lengths[b]) for a, b in by_neighbourhood(pairs)]
    return Plan(Phase.POSITIONING, _batches(sweep, stage, weighed))


def _batches(sweep: Sweep, stage: Stage, weighed: Sequence[tuple[Item, int]]) -> list[Batch]:
    queue = Queue.URGENT if sweep.kind is Kind.COMPARE else Queue.STYLE if stage is Stage.FEATURES else Queue.MATCH
    costs = [(item, weight + _ITEM_WEIGHT) for item, weight in weighed]
    most = _BATCH_WEIGHT[stage]
    total, heaviest = sum(cost for _, cost in costs), max((cost for _, cost in costs), default=0)
    parts = max(-(-total // most), min(_SPREAD, 1 + total * _SMALLEST_BATCH // most))
    # With room for one item more, so that no sliver is left over.
    return [Batch(stage, queue, tuple(items)) for items in cut(costs, min(most, total / parts + heaviest))]
