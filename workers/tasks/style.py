"""The stages features and svm. They import the style check when they run, since a sweep may leave it out."""

from itertools import chain
from typing import TYPE_CHECKING

from storage import documents, sweeps
from textsweep import sweep as steps
from workers.task import Items, StageResult, Task, each_document

if TYPE_CHECKING:
    from textsweep.style.features import Features

# A longer document's features, of up to 40 bytes a character, would be copied several times on their way through the
# ledger. The second stage computes them itself.
_MOST_CHARACTERS = 1_000_000


def unjudged(task: Task) -> Items:
    with task.store.reading() as db:
        key = sweeps.style_key(db, task.sweep.id)
        return each_document(documents.without_style(db, sweeps.corpus_of(db, task.sweep.id).own, key)) if key else ()


def features(task: Task) -> StageResult[dict[int, "Features"]]:
    short = {n: document for n, document in task.load().items() if len(document.text) <= _MOST_CHARACTERS}
    return StageResult(dict(steps.describe_style(short, task.templates(), task.sweep.method)))


def svm(task: Task) -> StageResult[None]:
    from textsweep.style.features import Features

    short, method = task.input(dict[int, Features]), task.sweep.method
    long = steps.describe_style(task.load(task.document_ids - short.keys()), task.templates(), method)
    results = steps.judge_style(chain(short.items(), long), method)
    return StageResult(None, lambda db: documents.save_styles(db, sweeps.style_key(db, task.sweep.id), results))
