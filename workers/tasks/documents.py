"""The stages read, fingerprint and corpus."""

import msgspec

from storage import documents, matches, rereading, submissions, sweeps
from storage.store import Db
from textsweep import sweep as steps
from textsweep.digests import digest_of
from textsweep.model.corpus import Corpus
from workers.cache_keys import build, fingerprint_key, reader_key, style_key
from workers.task import Items, StageResult, Task, each_document


def unread(task: Task) -> Items:
    with task.store.reading() as db:
        return each_document(documents.unread(db, sweeps.documents_of(db, task.sweep.id)))


def read(task: Task) -> StageResult[None]:
    with task.store.reading() as db:
        uploads = documents.uploads(db, task.document_ids)
    found = steps.read(uploads)
    return StageResult(None, lambda db: rereading.save_readings(db, task.sweep.id, reader_key(), found))


def unfingerprinted(task: Task) -> Items:
    """The documents that are read but lack fingerprints. Unread ones come through the chain."""
    with task.store.reading() as db:
        ids = sweeps.documents_of(db, task.sweep.id)
        ids.difference_update(number for number, _ in documents.unread(db, ids))
        return each_document(documents.without_fingerprints(db, ids, fingerprint_key(task.sweep.method)))


def fingerprint(task: Task) -> StageResult[None]:
    hashes = steps.fingerprint(task.load(), task.sweep.method)
    return StageResult(None, lambda db: documents.save_fingerprints(db, fingerprint_key(task.sweep.method), hashes))


def gather_corpus(task: Task) -> StageResult[None]:
    """Fix which texts the sweep compares. If an earlier sweep compared the very same, take over its matches."""
    sweep = task.sweep
    with task.store.reading() as db:
        scope = sweeps.scope_of(db, sweep.id)
        current, sources = (submissions.documents_of(db, ids) for ids in (scope.current, scope.sources))
        texts = documents.text_digests(db, {*current, *sources})
        templates = [digest for digest, _, _ in documents.text_digests(db, sweeps.templates_of(db, sweep.id).values())]
        corpus = Corpus.of(texts, current, sources)
        matched = digest_of(build(), sweep.method, msgspec.msgpack.encode((corpus, texts)), *templates)
        earlier = sweeps.with_same_matches(db, sweep, matched)

    def save(db: Db) -> None:
        style = style_key(sweep.method, templates) if sweep.style else None
        sweeps.set_corpus(db, sweep.id, corpus, matched, style)
        if earlier:
            matches.copy(db, earlier, sweep.id)

    return StageResult(
        None, save, makes_needless=("survey", "select", "position") if earlier or not any(corpus.current) else ()
    )
