"""Keeping Redis supplied from the ledger. Sending new jobs and recovering lost ones are the same thing."""

from storage import ledger
from storage.records import Queue
from storage.store import Store
from workers.runners.celery.broker import Broker

QUEUE_DEPTH = 64  # messages: the backlog itself stays in SQL
_IN_TRANSIT_SECONDS = 3  # an unclaimed job whose queue is empty for this long has lost its message


def dispatch(store: Store, broker: Broker, lease: float) -> None:
    for queue in Queue:
        length = broker.length(queue)
        if length > QUEUE_DEPTH // 2:
            continue
        with store.reading() as db:
            jobs = ledger.unpublished(db, queue, lease if length else _IN_TRANSIT_SECONDS, QUEUE_DEPTH - length)
        if jobs:
            # Marked first: a message that is then not sent is a lost message, and comes up again.
            with store.writing() as db:
                ledger.mark_published(db, [job_id for job_id, _ in jobs])
            broker.publish(queue, jobs)
