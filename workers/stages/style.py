"""The chain features → SVM."""

import msgspec

from storage import documents, sweeps
from textsweep.homogeneity import describe_own_prose
from textsweep.matching.prepared import Prepared
from textsweep.style.features import Features
from textsweep.style.verdict import judge
from workers.stages.task import Product, Task


def features(task: Task) -> Product:
    method = task.sweep.method
    templates = [Prepared(text) for text in task.templates()]
    loaded = task.load(task.document_ids)
    described = {n: describe_own_prose(document, templates, method).to_bytes() for n, document in loaded.items()}
    return Product(carry=msgspec.msgpack.encode(described))


def svm(task: Task) -> Product:
    described = msgspec.msgpack.decode(task.job.carry or b"", type=dict[int, bytes])
    results = {number: judge(Features.from_bytes(data), task.sweep.method) for number, data in described.items()}
    return Product(lambda db: documents.save_styles(db, sweeps.style_recipe(db, task.sweep.id), results))
