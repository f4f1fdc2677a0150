"""The chain read → fingerprint."""

from dataclasses import replace

from storage import documents, rereading
from textsweep.matching import fingerprints
from textsweep.reading.document import Document, Refusal
from textsweep.reading.readers import read_documents
from textsweep.text.disguises import find_disguises
from workers.recipes import fingerprint_recipe, reader_recipe
from workers.stages.task import Product, Task


def read(task: Task) -> Product:
    with task.store.reading() as db:
        uploads = documents.uploads(db, task.document_ids)
    found = read_documents((content, f"document{suffix}") for _, suffix, content in uploads)
    outcomes = {number: _flag_disguises(outcome) for (number, _, _), outcome in zip(uploads, found, strict=True)}
    return Product(lambda db: rereading.save_readings(db, task.sweep.id, reader_recipe(), outcomes))


def fingerprint(task: Task) -> Product:
    method = task.sweep.method
    hashes = {
        number: fingerprints.fingerprint(document.text, method).astype("<u4").tobytes()
        for number, document in task.load(task.document_ids).items()
    }
    return Product(lambda db: documents.save_fingerprints(db, fingerprint_recipe(method), hashes))


def _flag_disguises(outcome: Document | Refusal) -> Document | Refusal:
    if isinstance(outcome, Document) and (disguises := find_disguises(outcome.text)):
        return replace(outcome, flags=outcome.flags + disguises)
    return outcome
