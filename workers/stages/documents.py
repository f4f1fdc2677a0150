"""The chain read → fingerprint."""

from dataclasses import replace

from storage import documents, rereading
from textsweep.matching import fingerprints
from textsweep.reading.document import Document, Refusal, UnreadableError
from textsweep.reading.readers import read_document
from textsweep.text.disguises import find_disguises
from workers.recipes import fingerprint_recipe, reader_recipe
from workers.stages.task import Product, Task


def read(task: Task) -> Product:
    with task.store.reading() as db:
        uploads = documents.uploads(db, task.document_ids)
    outcomes = {number: _read(content, suffix) for number, suffix, content in uploads}
    return Product(lambda db: rereading.save_readings(db, task.sweep.id, reader_recipe(), outcomes))


def fingerprint(task: Task) -> Product:
    method = task.sweep.method
    hashes = {
        number: fingerprints.fingerprint(document.text, method).astype("<u4").tobytes()
        for number, document in task.load(task.document_ids).items()
    }
    return Product(lambda db: documents.save_fingerprints(db, fingerprint_recipe(method), hashes))


def _read(content: bytes, suffix: str) -> Document | Refusal:
    try:
        document = read_document(content, f"document{suffix}")
    except UnreadableError as error:
        return error.refusal
    disguises = find_disguises(document.text)
    return replace(document, flags=document.flags + disguises) if disguises else document
