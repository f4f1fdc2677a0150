"""The chain features → SVM."""

from collections.abc import Iterator

import msgspec

from storage import documents, sweeps
from textsweep.homogeneity import describe_own_prose
from textsweep.matching.prepared import Prepared
from textsweep.reading.document import Document
from textsweep.style.features import Features
from textsweep.style.verdict import judge
from workers.stages.task import Product, Task

# A longer document's features, of up to 40 bytes a character, would be copied several times on their way through the
# store. The second stage computes them itself.
_MOST_CARRIED_CHARACTERS = 1_000_000


def features(task: Task) -> Product:
    loaded = task.load(task.document_ids)
    short = {n: document for n, document in loaded.items() if len(document.text) <= _MOST_CARRIED_CHARACTERS}
    described = dict.fromkeys(loaded, b"") | {n: found.to_bytes() for n, found in _describe(task, short)}
    return Product(carry=msgspec.msgpack.encode(described))


def svm(task: Task) -> Product:
    described = msgspec.msgpack.decode(task.job.carry or b"", type=dict[int, bytes])
    results = {n: judge(Features.from_bytes(data), task.sweep.method) for n, data in described.items() if data}
    if long := [n for n, data in described.items() if not data]:
        results |= {n: judge(found, task.sweep.method) for n, found in _describe(task, task.load(long))}
    return Product(lambda db: documents.save_styles(db, sweeps.style_recipe(db, task.sweep.id), results))


def _describe(task: Task, loaded: dict[int, Document]) -> Iterator[tuple[int, Features]]:
    templates = [Prepared(text) for text in task.templates()]
    for number, document in loaded.items():
        yield number, describe_own_prose(document, templates, task.sweep.method)
