"""Taking files into the store."""

from collections.abc import Iterable
from functools import partial

from storage import documents, submissions
from storage.store import Store
from textsweep.batching import cut
from textsweep.model.document import Refusal, Upload
from textsweep.reading.members import Member
from textsweep.students.delivery import Delivery, Keep
from workers.cache_keys import reader_key

_TRANSACTION_BYTES = 32_000_000


def into(store: Store) -> Keep:
    return partial(_store_members, store)


def add(store: Store, assignment_id: int, delivery: Delivery, templates: dict[str, int]) -> submissions.Added:
    """Add a delivery to an assignment. Templates, if there are any, take the place of its earlier ones."""
    with store.writing() as db:
        if templates:
            submissions.set_templates(db, assignment_id, templates)
        if not delivery.submissions:
            return submissions.Added((), (), 0)
        return submissions.add(db, assignment_id, delivery.submissions, delivery.grouped, revive=True)


def _store_members(store: Store, members: Iterable[Member]) -> dict[str, int | Refusal]:
    """Few files are in memory at once."""
    stored: dict[str, int | Refusal] = {}
    sized = (((m.file, m.upload), m.size) for m in members)
    for batch in cut(sized, _TRANSACTION_BYTES):
        stored.update((file, found) for file, found in batch if isinstance(found, Refusal))
        uploads = {file: found for file, found in batch if isinstance(found, Upload)}
        with store.writing() as db:
            stored.update(zip(uploads, documents.put(db, list(uploads.values()), reader_key()), strict=True))
    return stored
